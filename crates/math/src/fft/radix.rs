//! The first half of the FFT: twists and radix conversions, down to constants.
//!
//! At each depth, every polynomial f is rewritten as f₀(x² + x) + x·f₁(x² + x), in place: f₀
//! takes the even coefficients and f₁ the odd ones.

use super::plan;
use crate::field::Sliced;
use codekem_arch::{Lanes, SLOT_CLEAR, Vector, kernel};

/// Splits a polynomial of 2^levels coefficients into as many constants.
pub(super) fn split<L: Lanes, const M: usize>(l: L, blocks: &mut [Sliced<M>], levels: usize) {
    for depth in 0..levels {
        twist(l, blocks, depth);
        for bit in (depth..levels - 1).rev() {
            add_quarters::<L, M, false>(l, blocks, bit);
        }
    }
}

/// The transpose of [`split`].
pub(super) fn join<L: Lanes, const M: usize>(l: L, blocks: &mut [Sliced<M>], levels: usize) {
    for depth in (0..levels).rev() {
        for bit in depth..levels - 1 {
            add_quarters::<L, M, true>(l, blocks, bit);
        }
        twist(l, blocks, depth);
    }
}

fn twist<L: Lanes, const M: usize>(l: L, blocks: &mut [Sliced<M>], depth: usize) {
    for (block, twist) in blocks.iter_mut().zip(&plan::levels::<M>()[depth].twist) {
        block.mul(l, twist);
    }
}

/// Divides by (x² + x)^n = x^2n + x^n for n = 2^bit: in each run of 4n coefficients, adds the
/// fourth quarter to the third, then the third to the second. The transpose goes the other way.
fn add_quarters<L: Lanes, const M: usize, const TRANSPOSED: bool>(
    l: L,
    blocks: &mut [Sliced<M>],
    bit: usize,
) {
    let moves = if TRANSPOSED { [(1, 2), (2, 3)] } else { [(3, 2), (2, 1)] };
    kernel!(l, {
        if bit < 5 {
            let first_quarter = SLOT_CLEAR[bit] & SLOT_CLEAR[bit + 1];
            for plane in blocks.iter_mut().flat_map(|block| &mut block.0) {
                let mut v = l.load(plane);
                for (from, _) in moves {
                    let moved = v & l.splat(first_quarter << (from << bit));
                    v ^= if TRANSPOSED { moved.shl(1 << bit) } else { moved.shr(1 << bit) };
                }
                *plane = v.block();
            }
            return;
        }
        // Quarters are whole 32-bit lanes.
        let quarter = 1 << (bit - 5);
        for run in (0..8 * blocks.len()).step_by(4 * quarter) {
            for (from, to) in moves {
                for lane in run..run + quarter {
                    let (from, to) = (lane + from * quarter, lane + to * quarter);
                    for i in 0..M {
                        let sum =
                            blocks[to / 8].0[i].lane(to % 8) ^ blocks[from / 8].0[i].lane(from % 8);
                        blocks[to / 8].0[i].set_lane(to % 8, sum);
                    }
                }
            }
        }
    })
}
