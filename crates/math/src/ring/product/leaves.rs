//! The shortest products side by side, in registers.

use super::side_by_side::width;
use codekem_arch::{Block, Carryless, Words, kernel, unroll};

/// The most rows in a factor.
pub const MAX_ROWS: usize = 9;

/// Writes the rows of the products, from factors of at least four.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn multiply<C: Carryless>(unit: C, out: &mut [Block], a: &[Block], b: &[Block]) {
    match a.len() / width::<C>() {
        4 => leaf::<C, 4>(unit, out, a, b),
        5 => leaf::<C, 5>(unit, out, a, b),
        6 => leaf::<C, 6>(unit, out, a, b),
        7 => leaf::<C, 7>(unit, out, a, b),
        8 => leaf::<C, 8>(unit, out, a, b),
        9 => leaf::<C, 9>(unit, out, a, b),
        _ => unreachable!("no stage splits a factor further"),
    }
}

/// Writes the 2n rows of a product from the first n of each factor, for some n of its own. The last
/// argument is the distance between the rows of all three.
trait Step<W>: Fn(&mut [W], &[W], &[W], usize) {}
impl<W, F: Fn(&mut [W], &[W], &[W], usize)> Step<W> for F {}

/// The step for some number of rows, which says how those are split.
macro_rules! step {
    (1) => { #[inline(always)] |out, a, b, s| [out[0], out[s]] = a[0].multiply(b[0]) };
    (2) => { step!(halves 1 1) };
    (3) => { step!(thirds 1) };
    (4) => { step!(halves 2 2) };
    (5) => { step!(halves 3 2) };
    (6) => { step!(halves 3 3) };
    (7) => { step!(halves 4 3) };
    (8) => { step!(halves 4 4) };
    (9) => { step!(thirds 3) };
    (halves $low:tt $high:tt) => {
        #[inline(always)]
        |out, a, b, s| by_halves::<_, $low, $high>(out, a, b, s, step!($low), step!($high))
    };
    (thirds $rows:tt) => {
        #[inline(always)]
        |out, a, b, s| by_thirds::<_, $rows>(out, a, b, s, step!($rows))
    };
}

#[inline]
fn leaf<C: Carryless, const N: usize>(unit: C, out: &mut [Block], a: &[Block], b: &[Block]) {
    macro_rules! by_rows {
        ($($rows:tt)*) => {$(
            if const { N == $rows } {
                kernel!(unit, by_columns::<C, N>(unit, out, a, b, step!($rows)))
            }
        )*};
    }
    by_rows!(4 5 6 7 8 9);
}

/// Runs `step` on each column of registers.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_columns<C: Carryless, const N: usize>(
    unit: C,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    step: impl Step<C::W>,
) {
    let columns = width::<C>() * size_of::<Block>() / size_of::<C::W>();
    let out = &mut unit.registers_mut(out)[..2 * N * columns];
    let (a, b) = (&unit.registers(a)[..N * columns], &unit.registers(b)[..N * columns]);
    for column in 0..columns {
        step(&mut out[column..], &a[column..], &b[column..], columns);
    }
}

// The steps write each row as early as they can, which frees its register.

/// Three products, as [`halves`](super::halves) makes them.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_halves<W: Words, const LOW: usize, const HIGH: usize>(
    out: &mut [W],
    a: &[W],
    b: &[W],
    stride: usize,
    low_step: impl Step<W>,
    high_step: impl Step<W>,
) {
    // Row k of part i.
    let at = |i: usize, k: usize| (i * LOW + k) * stride;
    let low = product::<W, LOW>(&low_step, part(a, stride, 0), part(b, stride, 0));
    for k in 0..LOW {
        out[at(0, k)] = low[0][k];
    }
    let high = product::<W, HIGH>(&high_step, part(a, stride, LOW), part(b, stride, LOW));
    let high = high.as_flattened();
    for k in 0..LOW {
        let inner = low[1][k] ^ high[k];
        out[at(1, k)] = inner ^ out[at(0, k)];
        out[at(2, k)] = inner;
        if LOW + k < 2 * HIGH {
            out[at(2, k)] = inner ^ high[LOW + k];
            out[at(3, k)] = high[LOW + k];
        }
    }
    let a_sum = sum::<W, LOW, HIGH>(part(a, stride, 0), part(a, stride, LOW));
    let b_sum = sum::<W, LOW, HIGH>(part(b, stride, 0), part(b, stride, LOW));
    add_to(&mut out[at(1, 0)..], stride, product(&low_step, a_sum, b_sum));
}

/// Six products of M rows: a·b = (1 + y + y²)·Σᵢ aᵢbᵢ·yⁱ + Σᵢ<ⱼ (aᵢ + aⱼ)(bᵢ + bⱼ)·yⁱ⁺ʲ.
#[cfg_attr(not(unoptimized), inline(always))]
fn by_thirds<W: Words, const M: usize>(
    out: &mut [W],
    a: &[W],
    b: &[W],
    stride: usize,
    step: impl Step<W>,
) {
    // Row k of part i.
    let at = |i: usize, k: usize| (i * M + k) * stride;
    let first = product::<W, M>(&step, part(a, stride, 0), part(b, stride, 0));
    for k in 0..M {
        out[at(0, k)] = first[0][k];
    }
    let second = product::<W, M>(&step, part(a, stride, M), part(b, stride, M));
    let lower = sum(first[1], second[0]);
    let third = product::<W, M>(&step, part(a, stride, 2 * M), part(b, stride, 2 * M));
    let upper = sum(second[1], third[0]);

    // Σᵢ aᵢbᵢ·yⁱ has the parts first[0], lower, upper and third[1].
    for k in 0..M {
        let (low_two, high_two) = (out[at(0, k)] ^ lower[k], upper[k] ^ third[1][k]);
        out[at(1, k)] = low_two;
        out[at(2, k)] = low_two ^ upper[k];
        out[at(3, k)] = lower[k] ^ high_two;
        out[at(4, k)] = high_two;
        out[at(5, k)] = third[1][k];
    }
    unroll!(pair in [0 1 2] {
        let (i, j) = [(0, 1), (0, 2), (1, 2)][pair];
        let a_sum = sum::<W, M, M>(part(a, stride, i * M), part(a, stride, j * M));
        let b_sum = sum::<W, M, M>(part(b, stride, i * M), part(b, stride, j * M));
        add_to(&mut out[at(i + j, 0)..], stride, product(&step, a_sum, b_sum));
    });
}

/// M rows of a factor.
#[cfg_attr(not(unoptimized), inline(always))]
fn part<W: Words, const M: usize>(factor: &[W], stride: usize, first: usize) -> [W; M] {
    let mut part = [factor[first * stride]; M];
    for k in 1..M {
        part[k] = factor[(first + k) * stride];
    }
    part
}

#[cfg_attr(not(unoptimized), inline(always))]
fn sum<W: Words, const M: usize, const N: usize>(mut long: [W; M], short: [W; N]) -> [W; M] {
    for k in 0..N {
        long[k] = long[k] ^ short[k];
    }
    long
}

/// The low and the high part of a product.
#[cfg_attr(not(unoptimized), inline(always))]
fn product<W: Words, const M: usize>(step: &impl Step<W>, a: [W; M], b: [W; M]) -> [[W; M]; 2] {
    let mut product = [a; 2];
    step(product.as_flattened_mut(), &a, &b, 1);
    product
}

#[cfg_attr(not(unoptimized), inline(always))]
fn add_to<W: Words, const M: usize>(rows: &mut [W], stride: usize, product: [[W; M]; 2]) {
    for k in 0..2 * M {
        rows[k * stride] = rows[k * stride] ^ product[k / M][k % M];
    }
}
