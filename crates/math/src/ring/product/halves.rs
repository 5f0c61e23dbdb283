//! One step of Karatsuba's method, in memory.

use codekem_arch::{Block, Lanes, Vector};

/// The blocks of `spare` that a step on `n` rows keeps for itself.
pub const fn spare_blocks(n: usize, width: usize) -> usize {
    2 * n.div_ceil(2) * width
}

/// Multiplies factors whose rows have `width` blocks, by three calls of `multiply_half`. Of an odd
/// number of rows, the low half has the more.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn multiply<L: Lanes>(
    l: L,
    width: usize,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
    multiply_half: impl Fn(&mut [Block], &[Block], &[Block], &mut [Block]),
) {
    let (n, half) = (a.len(), (a.len() / width).div_ceil(2) * width);
    let ((a0, a1), (b0, b1)) = (a.split_at(half), b[..n].split_at(half));
    let (low, high) = out[..2 * n].split_at_mut(2 * half);
    let (middle, spare) = spare.split_at_mut(2 * half);

    // The sums of the halves borrow the place of the low product.
    let (a_sum, b_sum) = low.split_at_mut(half);
    add(l, a_sum, a0, a1);
    add(l, b_sum, b0, b1);
    multiply_half(middle, a_sum, b_sum, spare);
    multiply_half(high, a1, b1, spare);
    multiply_half(low, a0, b0, spare);
    add_middle(l, low, high, middle);
}

#[cfg_attr(not(unoptimized), inline(always))]
fn add<L: Lanes>(l: L, sum: &mut [Block], long: &[Block], short: &[Block]) {
    let (sum, rest) = sum.split_at_mut(short.len());
    let (long, unmatched) = long.split_at(short.len());
    for i in 0..short.len() {
        sum[i] = (l.load(&long[i]) ^ l.load(&short[i])).block();
    }
    for (sum, long) in rest.iter_mut().zip(unmatched) {
        *sum = l.load(long).opaque().block();
    }
}

/// Adds the sum of all three products to the inner halves of `low` and `high`.
#[cfg_attr(not(unoptimized), inline(always))]
fn add_middle<L: Lanes>(l: L, low: &mut [Block], high: &mut [Block], middle: &[Block]) {
    let half = low.len() / 2;
    let ((low0, low1), (high0, high1)) = (low.split_at_mut(half), high.split_at_mut(half));
    let (middle0, middle1) = middle[..2 * half].split_at(half);
    for i in 0..half {
        let inner = l.load(&low1[i]) ^ l.load(&high0[i]);
        let top = if i < high1.len() { l.load(&high1[i]) } else { l.zero() };
        low1[i] = (inner ^ l.load(&low0[i]) ^ l.load(&middle0[i])).block();
        high0[i] = (inner ^ l.load(&middle1[i]) ^ top).block();
    }
}
