//! A random irreducible polynomial, as the minimal polynomial of a random element β of
//! GF(2^M)\[y\]/F(y).
//!
//! The constant terms of 1, β, β², … obey that polynomial as a recurrence, and no shorter one,
//! since it is irreducible. So Berlekamp-Massey finds it from 2t of them, with no elimination.

use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch, kernel};
use codekem_math::field::{Field, Multiplier, Packed, Sliced};
use codekem_math::recurrence::{MAX_DEGREE, minimal_polynomial};

/// The terms of a monic irreducible F(y) below y^t, as exponents and coefficients.
pub type Extension<'a> = &'a [(usize, u16)];

/// Classic McEliece's F(y), if one of its sets has this m and t.
pub const fn standard_extension(m: usize, t: usize) -> Option<Extension<'static>> {
    const Z: u16 = 2;
    match (m, t) {
        (12, 64) => Some(&[(3, 1), (1, 1), (0, Z)]),
        (13, 96) => Some(&[(10, 1), (9, 1), (6, 1), (0, 1)]),
        (13, 119) => Some(&[(8, 1), (0, 1)]),
        (13, 128) => Some(&[(7, 1), (2, 1), (1, 1), (0, 1)]),
        _ => None,
    }
}

/// The constant terms are found this many at a time, which takes 16 + t/8 products, not 2t.
const STRIDE: usize = 16;

/// An element of the extension field, in its first t places.
type Element = [u16; MAX_DEGREE];

/// The blocks of scratch that [`generate`] needs.
pub const fn scratch_blocks(t: usize) -> usize {
    Scratch::blocks_for::<Packed>(t * (t.div_ceil(Packed::LEN) + 1))
}

/// Writes the t + 1 coefficients of the monic minimal polynomial of `beta`, which has t.
/// Returns whether its degree is t; if not, `g` is of no use.
pub fn generate<L: Lanes, const M: usize>(
    l: L,
    extension: Extension,
    beta: &[u16],
    g: &mut [u16],
    mut scratch: Scratch,
) -> Mask {
    let t = beta.len();
    let columns = t.div_ceil(Packed::LEN);
    // Row r of `times` is y^r times an element. Place i of `probes[r]` is the constant term of y^r·β^i.
    let times: &mut [Packed] = scratch.take(t * columns);
    let probes: &mut [Packed] = scratch.take(t);
    let mut one: Element = [0; MAX_DEGREE];
    one[0] = 1;

    let mut power = one;
    fill_multiples::<M>(extension, beta, times);
    for i in 0..STRIDE {
        for_each_multiple::<M>(extension, &power[..t], |r, multiple| probes[r].set(i, multiple[0]));
        let factor = power;
        combine::<L, M>(l, &factor[..t], times, &mut power[..t]);
    }

    let mut sequence = [0; 2 * MAX_DEGREE];
    fill_multiples::<M>(extension, &power[..t], times);
    power = one;
    for terms in sequence[..2 * t].chunks_mut(STRIDE) {
        let factor = power;
        combine::<L, M>(l, &factor[..t], probes, terms);
        combine::<L, M>(l, &factor[..t], times, &mut power[..t]);
    }

    let degree = minimal_polynomial::<L, M>(l, &sequence[..2 * t], g);
    let mut scale = Sliced::<M>::splat(l, g[t]);
    scale.invert(l);
    for coefficients in g.chunks_mut(Block::BITS) {
        let mut sliced = Sliced::from_elements(l, coefficients);
        sliced.mul(l, &scale);
        sliced.write_elements(l, coefficients);
    }
    Mask::equal(degree, t as u64)
}

/// Calls `visit` with r and y^r·element, for each r below t.
fn for_each_multiple<const M: usize>(
    extension: Extension,
    element: &[u16],
    mut visit: impl FnMut(usize, &[u16]),
) {
    // Multiplying by y slides a window down, and folds in the coefficient that leaves it.
    let t = element.len();
    let mut buffer = [0; 2 * MAX_DEGREE];
    buffer[t..2 * t].copy_from_slice(element);
    for r in 0..t {
        visit(r, &buffer[t - r..2 * t - r]);
        let overflow = buffer[2 * t - r - 1];
        for &(exponent, coefficient) in extension {
            buffer[t - r - 1 + exponent] ^= Field::<M>::scale(overflow, coefficient);
        }
    }
}

/// Writes the matrix of multiplication by `element`.
fn fill_multiples<const M: usize>(extension: Extension, element: &[u16], rows: &mut [Packed]) {
    let columns = rows.len() / element.len();
    for_each_multiple::<M>(extension, element, |r, multiple| {
        for (packed, elements) in rows[r * columns..].iter_mut().zip(multiple.chunks(Packed::LEN)) {
            *packed = Packed::ZERO;
            elements.iter().enumerate().for_each(|(i, &element)| packed.set(i, element));
        }
    });
}

/// Writes the first places of the sum of `scalars[r]` times row r.
fn combine<L: Lanes, const M: usize>(l: L, scalars: &[u16], rows: &[Packed], out: &mut [u16]) {
    let mut sums = [Packed::ZERO; MAX_DEGREE / Packed::LEN];
    kernel!(l, {
        for (&scalar, row) in scalars.iter().zip(rows.chunks_exact(rows.len() / scalars.len())) {
            let scalar = Multiplier::<M>::new(l, scalar);
            for (sum, elements) in sums.iter_mut().zip(row) {
                let total = scalar.mul_add(l, l.load_all(&elements.0), l.load_all(&sum.0));
                l.store_all(&mut sum.0, &total);
            }
        }
    });
    for (i, element) in out.iter_mut().enumerate() {
        *element = sums[i / Packed::LEN].get(i % Packed::LEN);
    }
}
