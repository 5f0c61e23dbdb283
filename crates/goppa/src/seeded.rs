//! A random code from a seed: steps 1 to 6 of Classic McEliece's SeededKeyGen (ISO draft, §8.3),
//! for any parameters.

use crate::irreducible::{self, Extension};
use crate::mceliece::{Seed, read_elements, shake};
use codekem_arch::{Lanes, Scratch};
use codekem_math::permutation;
use shake::XofReader;

/// The smallest field that the sorting network can order.
const SMALLEST_SORTED: usize = 6;

/// Where [`draw`] writes.
pub(crate) struct Drawn<'a> {
    /// The string s of implicit rejection, ⌈n/8⌉ bytes.
    pub s: &'a mut [u8],
    /// A permutation of 2^M numbers. Each, with its M bits reversed, is a field element.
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
    let (beta_bytes, beta) = (scratch.take(2 * t), scratch.take(t));

    // Steps 1 to 4: expand the seed, and order the field.
    let keys: &mut [[u8; 4]] = scratch.take(1 << M);
    expand(delta, [s, keys.as_flattened_mut(), beta_bytes]);
    let distinct = if M < SMALLEST_SORTED {
        vartime_sorting_order(keys, order)
    } else {
        permutation::sorting_order(l, keys, order, scratch.lend()).declassify()
    };
    distinct.then_some(())?;

    // Step 5: the Goppa polynomial.
    read_elements(M, beta_bytes, beta);
    irreducible::generate::<L, M>(l, extension, beta, g, scratch).declassify().then_some(())?;

    // Step 6: the support.
    for (alpha, index) in support.iter_mut().zip(order) {
        *alpha = index.reverse_bits() >> (16 - M);
    }
    Some(())
}

/// Fills `parts`, and then `delta` itself, from SHAKE256 of `delta`.
fn expand(delta: &mut Seed, parts: [&mut [u8]; 3]) {
    let mut stream = shake(64, &[delta]);
    parts.into_iter().for_each(|part| stream.read(part));
    stream.read(delta);
}

/// [`permutation::sorting_order`] for fields of up to 32 elements, which only research reaches.
fn vartime_sorting_order(keys: &[[u8; 4]], order: &mut [u16]) -> bool {
    let keys = keys.iter().map(|&key| u32::from_le_bytes(key));
    (0..).zip(keys.clone()).all(|(index, key)| {
        order[keys.clone().filter(|&other| other < key).count()] = index;
        keys.clone().filter(|&other| other == key).count() == 1
    })
}
