//! Counting unsatisfied parity checks.
//!
//! If a circulant block of the parity-check matrix has ones at k₀, k₁, …, the counter of
//! position j is the sum of the syndrome's bits j + kᵢ. So all counters together are the sum,
//! as integers, of the syndrome's rotations. They are kept as bit planes.

use super::rotation::{MAX_ROWS, RUN, write_rows};
use super::{Rotation, Rotator};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch, Vector, dispatch, kernel};

/// Rotations are added this many at a time.
const GROUP: usize = 8;

/// The planes of counters up to `weight`. The adder tree writes three.
const fn planes(weight: usize) -> usize {
    (weight | 7).ilog2() as usize + 1
}

/// The rows that are counted at once, so that they stay in the first-level cache.
const fn tile(r: usize) -> usize {
    let rows = super::Ring::blocks_for(r);
    rows.div_ceil(rows.div_ceil(MAX_ROWS)).next_multiple_of(RUN)
}

impl Rotator<'_> {
    /// The scratch that [`count`](Self::count) needs for `weight` rotations.
    pub const fn counting_blocks(r: usize, weight: usize) -> usize {
        (GROUP + planes(weight)) * tile(r)
    }

    /// For each secret threshold, marks the positions at which at least that many of the
    /// element's `rotations` have a one.
    pub fn count(
        &mut self,
        rotations: &[Rotation],
        marks: &mut [(u64, &mut [Block])],
        mut scratch: Scratch,
    ) {
        let (ring, tile) = (self.ring, tile(self.ring.r));
        let rotated: &mut [Block] = scratch.take(GROUP * tile);
        let counters: &mut [Block] = scratch.take(planes(rotations.len()) * tile);
        for first in (0..ring.blocks()).step_by(tile) {
            let rows = first..ring.blocks().min(first + tile);
            counters.fill(Block::ZERO);
            dispatch!(ring.backend, |l| {
                for (i, group) in rotations.chunks(GROUP).enumerate() {
                    for (rotation, out) in group.iter().zip(rotated.chunks_mut(tile)) {
                        let runs = &mut out.as_chunks_mut().0[..rows.len().div_ceil(RUN)];
                        self.rotate(l, rotation, first, runs);
                    }
                    rotated[group.len() * tile..].fill(Block::ZERO);
                    add_group(
                        l,
                        rotated,
                        &mut counters[..planes(GROUP * i + group.len()) * tile],
                        tile,
                    );
                }
                for (threshold, marked) in marks.iter_mut() {
                    at_least(l, counters, *threshold, &mut rotated[..tile]);
                    write_rows(&rotated[..rows.len()], first, marked);
                }
            });
        }
        marks.iter_mut().for_each(|(_, marked)| ring.truncate(marked));
    }
}

/// Adds `a` and `b` to `sum`, and returns the carry.
#[inline(always)]
fn full_add<V: Vector>(sum: &mut V, a: V, b: V) -> V {
    let differ = a ^ b;
    let carry = (a & b) | (differ & *sum);
    *sum ^= differ;
    carry
}

/// Adds eight arrays of bits to the counters, by a tree of seven full adders. Uses `bits` up.
fn add_group<L: Lanes>(l: L, bits: &mut [Block], counters: &mut [Block], tile: usize) {
    kernel!(l, {
        let (low, high) = counters.split_at_mut(3 * tile);
        let (ones, low) = low.split_at_mut(tile);
        let (twos, fours) = low.split_at_mut(tile);
        let (carries, bits) = bits.split_at_mut(tile);
        let others = [0, 1, 2, 3, 4, 5, 6].map(|i| &bits[i * tile..][..tile]);
        for i in 0..tile {
            let (mut one, mut two, mut four) =
                (l.load(&ones[i]), l.load(&twos[i]), l.load(&fours[i]));
            let mut pairs = [full_add(&mut one, l.load(&carries[i]), l.load(&others[0][i])); 4];
            for k in 1..4 {
                pairs[k] =
                    full_add(&mut one, l.load(&others[2 * k - 1][i]), l.load(&others[2 * k][i]));
            }
            let quads =
                [full_add(&mut two, pairs[0], pairs[1]), full_add(&mut two, pairs[2], pairs[3])];
            carries[i] = full_add(&mut four, quads[0], quads[1]).block();
            (ones[i], twos[i], fours[i]) = (one.block(), two.block(), four.block());
        }
        for plane in high.chunks_mut(tile) {
            for (bit, carry) in plane.iter_mut().zip(&mut *carries) {
                let (a, b) = (l.load(bit), l.load(carry));
                (*bit, *carry) = ((a ^ b).block(), (a & b).block());
            }
        }
    })
}

/// Marks the counters from which `threshold` can be subtracted without a borrow.
fn at_least<L: Lanes>(l: L, counters: &[Block], mut threshold: u64, marks: &mut [Block]) {
    kernel!(l, {
        marks.fill(Block([0xff; 32]));
        for plane in counters.chunks(marks.len()) {
            let needed = l.splat(Mask::low_bit(threshold).word());
            for (mark, bit) in marks.iter_mut().zip(plane) {
                let (so_far, bit) = (l.load(mark), l.load(bit));
                *mark = ((so_far & bit) | (so_far | bit).and_not(needed)).block();
            }
            threshold >>= 1;
        }
        let too_high = l.splat(Mask::nonzero(threshold).word());
        for mark in marks {
            *mark = l.load(mark).and_not(too_high).block();
        }
    })
}
