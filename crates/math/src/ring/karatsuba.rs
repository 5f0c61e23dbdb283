//! Products of polynomials over GF(2), by Karatsuba's method on blocks.

use codekem_arch::{Block, Carryless, Lanes, Vector, kernel, unroll};

/// The blocks of `spare` that factors of `n` blocks need.
pub(super) const fn scratch_blocks(n: usize) -> usize {
    if n <= 3 { 0 } else { 2 * n.div_ceil(2) + scratch_blocks(n.div_ceil(2)) }
}

/// Writes the product of `a` and `b`, which have the same length.
pub(super) fn multiply<C: Carryless>(
    unit: C,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
) {
    match a.len() {
        1 => kernel!(unit, by_pairs::<C, 1>(unit, out, a, b)),
        2 => kernel!(unit, by_pairs::<C, 2>(unit, out, a, b)),
        3 => kernel!(unit, by_pairs::<C, 3>(unit, out, a, b)),
        5 => kernel!(unit, by_pairs::<C, 5>(unit, out, a, b)),
        // With its length known, a step unrolls.
        4 => kernel!(unit, by_halves(unit, out, &a[..4], b, spare)),
        6 => kernel!(unit, by_halves(unit, out, &a[..6], b, spare)),
        7 => kernel!(unit, by_halves(unit, out, &a[..7], b, spare)),
        8 => kernel!(unit, by_halves(unit, out, &a[..8], b, spare)),
        9 => kernel!(unit, by_halves(unit, out, &a[..9], b, spare)),
        _ => kernel!(unit, by_halves(unit, out, a, b, spare)),
    }
}

/// Three products of half the length.
#[inline(always)]
fn by_halves<C: Carryless>(
    unit: C,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
) {
    let (l, n, half) = (unit.lanes(), a.len(), a.len().div_ceil(2));
    let ((a0, a1), (b0, b1)) = (a.split_at(half), b[..n].split_at(half));
    let (low, high) = out[..2 * n].split_at_mut(2 * half);
    let (middle, spare) = spare.split_at_mut(2 * half);

    // The sums of the halves borrow the place of the low product.
    let (a_sum, b_sum) = low.split_at_mut(half);
    (a_sum[half - 1], b_sum[half - 1]) = (a0[half - 1], b0[half - 1]);
    for i in 0..n - half {
        a_sum[i] = (l.load(&a0[i]) ^ l.load(&a1[i])).block();
        b_sum[i] = (l.load(&b0[i]) ^ l.load(&b1[i])).block();
    }
    part(unit, middle, a_sum, b_sum, spare);
    part(unit, low, a0, b0, spare);
    part(unit, high, a1, b1, spare);

    let ((low0, low1), (high0, high1)) = (low.split_at_mut(half), high.split_at_mut(half));
    let (middle0, middle1) = middle.split_at(half);
    for i in 0..half {
        let both = l.load(&low1[i]) ^ l.load(&high0[i]);
        low1[i] = (both ^ l.load(&low0[i]) ^ l.load(&middle0[i])).block();
        high0[i] =
            (both ^ l.load(&middle1[i]) ^ l.load(high1.get(i).unwrap_or(&Block::ZERO))).block();
    }
}

/// As [`multiply`], without a call for the shortest factors.
#[inline(always)]
fn part<C: Carryless>(unit: C, out: &mut [Block], a: &[Block], b: &[Block], spare: &mut [Block]) {
    if a.len() == 2 && codekem_arch::OPTIMIZED {
        by_pairs::<C, 2>(unit, out, a, b)
    } else {
        multiply(unit, out, a, b, spare)
    }
}

/// N(N + 1)/2 products of blocks, from aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ.
#[inline(always)]
fn by_pairs<C: Carryless, const N: usize>(unit: C, out: &mut [Block], a: &[Block], b: &[Block]) {
    let (l, out, a, b) = (unit.lanes(), &mut out[..2 * N], &a[..N], &b[..N]);

    // Each aᵢbᵢ goes to the N places from i on, so those places hold running sums.
    let mut sums = [l.zero(); 10];
    let (mut running, mut carry) = (l.zero(), l.zero());
    unroll!(i in [0 1 2 3 4] {
        if i < N {
            let [low, high] = unit.multiply(l.load(&a[i]), l.load(&b[i]));
            running ^= low ^ carry;
            (sums[i], carry) = (running, high);
        }
    });
    running ^= carry;
    for i in 0..N {
        sums[N + i] = running ^ sums[i];
    }

    unroll!(pair in [0x01 0x02 0x03 0x12 0x04 0x13 0x14 0x23 0x24 0x34] {
        let (i, j) = (pair >> 4, pair & 15);
        if j < N {
            let [low, high] = unit.multiply(l.load(&a[i]) ^ l.load(&a[j]), l.load(&b[i]) ^ l.load(&b[j]));
            sums[i + j] ^= low;
            sums[i + j + 1] ^= high;
        }
    });
    for i in 0..2 * N {
        out[i] = sums[i].block();
    }
}
