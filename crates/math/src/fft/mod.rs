//! The additive FFT of Gao and Mateer, and its transpose.
//!
//! Values are an array with a *position* for every field element, in [`Sliced`] blocks. Bits 0
//! to 7 of a position pick a lane and the higher bits a block. Bits of the index are called
//! *slots*.
//!
//! The recursion is flattened. The module `radix` takes the polynomial apart, so that slot d of a
//! constant's index says whether it came from f₀ or f₁ at depth d. Butterflies then go from
//! the deepest level up, and each turns one such slot into a coordinate of the point. A level
//! whose slot lies within a block first trades it for slot 8, so that every butterfly works on
//! two whole blocks. The trades are never undone: the basis is ordered to end up in place.

mod plan;
mod radix;

use crate::field::{MAX_DEGREE, Sliced, product};
use crate::transpose::{exchange_all, with_slot};
use codekem_arch::{Block, Lanes, Vector, kernel};

const MAX_LEVELS: usize = 10;
const MAX_POLYNOMIAL_BLOCKS: usize = MAX_COEFFICIENTS / Block::BITS;

/// The most coefficients that a polynomial may have. The field's size is a limit too.
pub const MAX_COEFFICIENTS: usize = 1 << MAX_LEVELS;

/// The most blocks that a field's values fill.
pub const MAX_BLOCKS: usize = blocks(MAX_DEGREE);

/// The number of bits in a position. Fields below 2⁹ repeat their elements to fill two blocks.
pub const fn dimension(m: usize) -> usize {
    if m < 9 { 9 } else { m }
}

/// The number of blocks that the values of GF(2^m) fill.
pub const fn blocks(m: usize) -> usize {
    (1 << dimension(m)) / Block::BITS
}

/// The element at `position`. For M ≥ 9 that is the position with its M bits reversed, as in
/// Classic McEliece's field ordering.
#[inline(always)]
pub const fn element_at<const M: usize>(position: usize) -> u16 {
    let used =
        if M < 9 { position & ((1 << (M - 1)) - 1) | position >> 8 << (M - 1) } else { position };
    (used as u16).reverse_bits() >> (16 - M)
}

/// The slot in which the coordinate of the `j`-th basis vector ends up.
const fn basis_slot(j: usize) -> usize {
    match j {
        0 => 8,
        1..=8 => j - 1,
        _ => j,
    }
}

/// How many blocks apart the two sides of a butterfly are at `depth`.
const fn stride(depth: usize) -> usize {
    1 << depth.saturating_sub(8)
}

/// The lower block of the `pair`-th butterfly at `depth`.
const fn first_of_pair(pair: usize, depth: usize) -> usize {
    pair + (pair & !(stride(depth) - 1))
}

/// The number of levels for `count` coefficients, and the blocks that those coefficients fill.
fn shape<const M: usize>(count: usize) -> (usize, usize) {
    assert!(count <= MAX_COEFFICIENTS.min(1 << M));
    let levels = count.max(2).next_power_of_two().ilog2() as usize;
    (levels, (1usize << levels).div_ceil(Block::BITS))
}

/// Evaluates a polynomial, constant term first, at every position. `values` has [`blocks`] blocks.
pub fn evaluate<L: Lanes, const M: usize>(l: L, polynomial: &[u16], values: &mut [Sliced<M>]) {
    assert_eq!(values.len(), blocks(M));
    let (levels, filled) = shape::<M>(polynomial.len());
    for (i, block) in values[..filled].iter_mut().enumerate() {
        *block = Sliced::from_elements(l, polynomial.get(i * Block::BITS..).unwrap_or(&[]));
    }
    radix::split(l, &mut values[..filled], levels);

    // A constant has the same value at every point. For slot 8 the copy is all it takes.
    for slot in levels..9 {
        values[1] = values[0];
        exchange(l, &mut values[..2], slot);
    }

    // The deepest level evaluates a + b·x. Do the first blocks, and the others by adding.
    let (deepest, filled) = (levels - 1, filled.max(2));
    exchange(l, &mut values[..filled], deepest);
    butterflies::<L, M, false>(l, &mut values[..filled], deepest);
    extend_lines(l, values, filled, deepest);

    for depth in (0..deepest).rev() {
        exchange(l, values, depth);
        butterflies::<L, M, false>(l, values, depth);
    }
}

/// The transpose of [`evaluate`]: sets `sums[k]` to the sum of value · element^k over all
/// positions. It uses `values` up.
pub fn power_sums<L: Lanes, const M: usize>(l: L, values: &mut [Sliced<M>], sums: &mut [u16]) {
    assert_eq!(values.len(), blocks(M));
    let (levels, filled) = shape::<M>(sums.len());
    let deepest = levels - 1;
    for depth in 0..deepest {
        butterflies::<L, M, true>(l, values, depth);
        exchange(l, values, depth);
    }

    fold_lines(l, values, filled.max(2), deepest);
    butterflies::<L, M, true>(l, &mut values[..filled.max(2)], deepest);
    exchange(l, &mut values[..filled.max(2)], deepest);

    for slot in (levels..9).rev() {
        exchange(l, &mut values[..2], slot);
        let upper = core::mem::replace(&mut values[1], Sliced::ZERO);
        kernel!(l, values[0].add(l, &upper));
    }

    radix::join(l, &mut values[..filled], levels);
    for (block, sums) in values.iter().zip(sums.chunks_mut(Block::BITS)) {
        block.write_elements(l, sums);
    }
}

/// Trades `slot` for slot 8, if it lies within a block.
fn exchange<L: Lanes, const M: usize>(l: L, values: &mut [Sliced<M>], slot: usize) {
    if slot < 8 {
        with_slot!(slot, kernel!(l, exchange_pairs(l, values, slot)))
    }
}

#[inline(always)]
fn exchange_pairs<L: Lanes, const M: usize>(l: L, values: &mut [Sliced<M>], slot: usize) {
    for [a, b] in values.as_chunks_mut().0 {
        exchange_all(l, &mut a.0, &mut b.0, slot);
    }
}

/// Turns f₀ and f₁ at x² + x into f at x and at x + 1: `a += x·b`, then `b += a`.
fn butterflies<L: Lanes, const M: usize, const TRANSPOSED: bool>(
    l: L,
    values: &mut [Sliced<M>],
    depth: usize,
) {
    let level = &plan::levels::<M>()[depth];
    kernel!(l, {
        for (pair, offset) in level.offsets[..values.len() / 2].iter().enumerate() {
            let first = first_of_pair(pair, depth);
            let (low, high) = values.split_at_mut(first + stride(depth));
            let (mut a, mut b) = (&mut low[first], &mut high[0]);
            if TRANSPOSED {
                a.add(l, b);
                (a, b) = (b, a);
            }
            let term = product(
                l,
                b,
                #[inline(always)]
                |j| l.load(&level.points.0[j]) ^ l.splat32(offset[j]),
            );
            for i in 0..M {
                let sum = l.load(&a.0[i]) ^ term[i];
                a.0[i] = sum.block();
                if !TRANSPOSED {
                    b.0[i] = (l.load(&b.0[i]) ^ sum).block();
                }
            }
        }
    })
}

/// Given the lines a + b·x on the first `filled` blocks, fills in the rest: one more slot moves
/// x by a constant, and so adds the same multiple of b everywhere.
fn extend_lines<L: Lanes, const M: usize>(
    l: L,
    values: &mut [Sliced<M>],
    filled: usize,
    depth: usize,
) {
    kernel!(l, {
        for pair in 0..filled / 2 {
            let first = first_of_pair(pair, depth);
            let mut slope = values[first];
            slope.add(l, &values[first + stride(depth)]);
            for bit in filled.ilog2()..values.len().ilog2() {
                let mut rise = Sliced::splat(l, plan::levels::<M>()[depth].steps[8 + bit as usize]);
                rise.mul(l, &slope);
                let (known, new) = values.split_at_mut(1 << bit);
                for start in (first..1 << bit).step_by(filled) {
                    for i in [start, start + stride(depth)] {
                        new[i] = known[i];
                        new[i].add(l, &rise);
                    }
                }
            }
        }
    })
}

/// The transpose of [`extend_lines`].
fn fold_lines<L: Lanes, const M: usize>(
    l: L,
    values: &mut [Sliced<M>],
    filled: usize,
    depth: usize,
) {
    kernel!(l, {
        for pair in 0..filled / 2 {
            let first = first_of_pair(pair, depth);
            let mut slope = Sliced::ZERO;
            for bit in (filled.ilog2()..values.len().ilog2()).rev() {
                let mut rise = Sliced::ZERO;
                let (kept, folded) = values.split_at_mut(1 << bit);
                for start in (first..1 << bit).step_by(filled) {
                    for i in [start, start + stride(depth)] {
                        kept[i].add(l, &folded[i]);
                        rise.add(l, &folded[i]);
                    }
                }
                rise.mul(l, &Sliced::splat(l, plan::levels::<M>()[depth].steps[8 + bit as usize]));
                slope.add(l, &rise);
            }
            values[first].add(l, &slope);
            values[first + stride(depth)].add(l, &slope);
        }
    })
}
