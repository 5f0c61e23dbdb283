//! A random code from a seed: steps 1 to 6 of Classic McEliece's SeededKeyGen (ISO draft, §8.3),
//! with its subroutines FieldOrdering and Irreducible, for any parameters.

use crate::irreducible::{self, Extension};
use crate::mceliece::{Seed, read_elements, shake};
use codekem_arch::{Lanes, Scratch};
use codekem_math::permutation;
use shake::XofReader;

/// The byte before δ in the input of PRG (§9.1).
const PRG: u8 = 64;

/// σ₁ / 8 and σ₂ / 8: the bytes that give a coefficient of β, and a number to sort (§9.1).
const SIGMA_1_LEN: usize = 2;
const SIGMA_2_LEN: usize = 4;

/// The smallest field that the sorting network can order.
const SMALLEST_SORTED: usize = 6;

/// Where [`draw`] writes.
pub(crate) struct Drawn<'a> {
    /// The string s of implicit rejection, ⌈n/8⌉ bytes.
    pub s: &'a mut [u8],
    /// The permutation π of 2^M numbers. Each, with its M bits reversed, is a field element.
    pub order: &'a mut [u16],
    /// The first n of those elements.
    pub support: &'a mut [u16],
    /// The t + 1 coefficients of a monic irreducible polynomial.
    pub g: &'a mut [u16],
}

/// The blocks of scratch that [`draw`] needs.
pub(crate) const fn scratch_blocks(m: usize, t: usize) -> usize {
    let ordering = Scratch::blocks_for::<u32>(1 << m) + permutation::scratch_blocks(m);
    2 * Scratch::blocks_for::<u16>(t) + ordering + irreducible::scratch_blocks(t)
}

/// Draws the code of `delta`, and leaves the next seed there.
///
/// Whether and where this fails is public. The next attempt starts from a fresh output of
/// SHAKE256, so that says nothing about the code which is kept.
pub(crate) fn draw<L: Lanes, const M: usize>(
    l: L,
    extension: Extension,
    delta: &mut Seed,
    Drawn { s, order, support, g }: Drawn,
    mut scratch: Scratch,
) -> Option<()> {
    let t = g.len() - 1;

    // 1 to 3. E = PRG(δ) is s, the inputs of the two subroutines, and δ′.
    let ordering_bits: &mut [[u8; SIGMA_2_LEN]] = scratch.take(1 << M);
    let polynomial_bits: &mut [u8] = scratch.take(SIGMA_1_LEN * t);
    prg(delta, [s, ordering_bits.as_flattened_mut(), polynomial_bits]);

    // 4. α = FieldOrdering(…)
    field_ordering::<L, M>(l, ordering_bits, order, scratch.lend())?;

    // 5. g = Irreducible(…)
    irreducible::<L, M>(l, extension, polynomial_bits, g, scratch)?;

    // 6. The support is α₀ to αₙ₋₁, where αᵢ is π(i) with its M bits reversed (§8.2, step 4).
    for (alpha, index) in support.iter_mut().zip(order) {
        *alpha = index.reverse_bits() >> (u16::BITS as usize - M);
    }
    Some(())
}

/// PRG (§9.1): fills `parts`, and then `delta` itself, from SHAKE256 of `delta`.
fn prg(delta: &mut Seed, parts: [&mut [u8]; 3]) {
    let mut stream = shake(PRG, &[delta]);
    parts.into_iter().for_each(|part| stream.read(part));
    stream.read(delta);
}

/// FieldOrdering (§8.2), steps 1 to 3: writes the permutation π that sorts the numbers `a`, or
/// gives `None` for ⊥ if they are not distinct.
fn field_ordering<L: Lanes, const M: usize>(
    l: L,
    a: &[[u8; SIGMA_2_LEN]],
    pi: &mut [u16],
    scratch: Scratch,
) -> Option<()> {
    let are_distinct = if M < SMALLEST_SORTED {
        vartime_sorting_order(a, pi)
    } else {
        permutation::sorting_order(l, a, pi, scratch).declassify()
    };
    are_distinct.then_some(())
}

/// Irreducible (§8.1): writes g from the bits `d`, or gives `None` for ⊥.
fn irreducible<L: Lanes, const M: usize>(
    l: L,
    extension: Extension,
    d: &[u8],
    g: &mut [u16],
    mut scratch: Scratch,
) -> Option<()> {
    // 1 and 2. β = β₀ + β₁·y + …, modulo F(y).
    let beta = scratch.take(g.len() - 1);
    read_elements(M, d, beta);

    // 3 and 4. g is the minimal polynomial of β, if that has degree t.
    irreducible::generate::<L, M>(l, extension, beta, g, scratch).declassify().then_some(())
}

/// [`permutation::sorting_order`] for fields of up to 32 elements, which only research reaches.
fn vartime_sorting_order(keys: &[[u8; 4]], order: &mut [u16]) -> bool {
    let keys = keys.iter().map(|&key| u32::from_le_bytes(key));
    (0..).zip(keys.clone()).all(|(index, key)| {
        order[keys.clone().filter(|&other| other < key).count()] = index;
        keys.clone().filter(|&other| other == key).count() == 1
    })
}
