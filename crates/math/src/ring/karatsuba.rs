//! Products of polynomials over GF(2), by Karatsuba's method on blocks.

use codekem_arch::{Block, Carryless, Lanes, Vector, kernel, unroll};

/// The blocks of `spare` that factors of `n` blocks need.
pub(super) const fn scratch_blocks(n: usize) -> usize {
    if n <= 5 { 0 } else { 2 * n.div_ceil(2) + scratch_blocks(n.div_ceil(2)) }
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
        4 => kernel!(unit, by_pairs::<C, 4>(unit, out, a, b)),
        5 => kernel!(unit, by_pairs::<C, 5>(unit, out, a, b)),
        // With its length known, a step unrolls.
        6 => kernel!(unit, by_halves(unit, out, &a[..6], b, spare)),
        7 => kernel!(unit, by_halves(unit, out, &a[..7], b, spare)),
        8 => kernel!(unit, by_halves(unit, out, &a[..8], b, spare)),
        9 => kernel!(unit, by_halves(unit, out, &a[..9], b, spare)),
        _ => by_halves(unit, out, a, b, spare),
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
    add_halves(l, [a_sum, b_sum], [a0, b0], [a1, b1]);
    multiply(unit, middle, a_sum, b_sum, spare);
    multiply(unit, low, a0, b0, spare);
    multiply(unit, high, a1, b1, spare);

    add_middle(l, low, high, middle);
}

// The two passes are kernels of their own, which keeps the frames of the recursion small.

#[inline]
fn add_halves<L: Lanes>(
    l: L,
    [a_sum, b_sum]: [&mut [Block]; 2],
    [a0, b0]: [&[Block]; 2],
    [a1, b1]: [&[Block]; 2],
) {
    kernel!(l, {
        let (last, shorter) = (a0.len() - 1, a1.len());
        (a_sum[last], b_sum[last]) = (a0[last], b0[last]);
        let (a_sum, b_sum) = (&mut a_sum[..shorter], &mut b_sum[..shorter]);
        let (a0, b0, b1) = (&a0[..shorter], &b0[..shorter], &b1[..shorter]);
        for i in 0..shorter {
            a_sum[i] = (l.load(&a0[i]) ^ l.load(&a1[i])).block();
            b_sum[i] = (l.load(&b0[i]) ^ l.load(&b1[i])).block();
        }
    })
}

#[inline]
fn add_middle<L: Lanes>(l: L, low: &mut [Block], high: &mut [Block], middle: &[Block]) {
    kernel!(l, {
        let half = low.len() / 2;
        let ((low0, low1), (high0, high1)) = (low.split_at_mut(half), high.split_at_mut(half));
        let (middle0, middle1) = middle[..2 * half].split_at(half);
        for i in 0..half {
            let both = l.load(&low1[i]) ^ l.load(&high0[i]);
            let top = l.load(high1.get(i).unwrap_or(&Block::ZERO));
            low1[i] = (both ^ l.load(&low0[i]) ^ l.load(&middle0[i])).block();
            high0[i] = (both ^ l.load(&middle1[i]) ^ top).block();
        }
    })
}

/// N(N + 1)/2 products of blocks, from aᵢbⱼ + aⱼbᵢ = (aᵢ + aⱼ)(bᵢ + bⱼ) + aᵢbᵢ + aⱼbⱼ.
#[inline(always)]
fn by_pairs<C: Carryless, const N: usize>(unit: C, out: &mut [Block], a: &[Block], b: &[Block]) {
    /// The i and j of each product, as digits. Those for N come before those for N + 1.
    const PAIRS: [usize; 15] = [0, 1, 11, 2, 12, 22, 3, 13, 23, 33, 4, 14, 24, 34, 44];
    let (l, out, a, b) = (unit.lanes(), &mut out[..2 * N], &a[..N], &b[..N]);
    let count = N * (N + 1) / 2;

    // The products of sums, and apart from them each aᵢbᵢ.
    let (mut sums, mut diagonal) = ([l.zero(); 10], [l.zero(); 10]);
    unroll!(k in [0 2 4 6 8 10 12 14] {
        if k < count {
            let (first, second) = (PAIRS[k], PAIRS[(k + 1).min(count - 1)]);
            let (x, y) = ([factor(l, a, first), factor(l, a, second)], [factor(l, b, first), factor(l, b, second)]);
            let products = if k + 1 < count { unit.multiply_two(x, y) } else { [unit.multiply(x[0], y[0]); 2] };
            for half in 0..2.min(count - k) {
                let (i, j) = (PAIRS[k + half] / 10, PAIRS[k + half] % 10);
                let (terms, place) = if i == j { (&mut diagonal, i) } else { (&mut sums, i + j) };
                terms[place] ^= products[half][0];
                terms[place + 1] ^= products[half][1];
            }
        }
    });

    // Each aᵢbᵢ goes to the N places from i on.
    let mut running = l.zero();
    for i in 0..2 * N {
        running ^= if i < N { diagonal[i] } else { diagonal[i] ^ diagonal[i - N] };
        out[i] = (sums[i] ^ running).block();
    }
}

/// aᵢ + aⱼ, or aᵢ alone if the two digits of `pair` are the same.
#[inline(always)]
fn factor<L: Lanes>(l: L, a: &[Block], pair: usize) -> L::V {
    let (i, j) = (pair / 10, pair % 10);
    if i == j { l.load(&a[i]) } else { l.load(&a[i]) ^ l.load(&a[j]) }
}
