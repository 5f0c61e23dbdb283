//! Counting unsatisfied parity checks.
//!
//! If a circulant block of the parity-check matrix has ones at k₀, k₁, …, the counter of
//! position j is the sum of the syndrome's bits j + kᵢ. So all counters together are the sum,
//! as integers, of the syndrome's rotations. They are kept as bit planes.

use super::rotation::{MAX_ROWS, RUN, write_rows};
use super::{Rotation, Rotator};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Bundle, Lanes, Scratch, Vector, WIDEST, Wide, dispatch_wide, kernel};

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

/// From one array of a tile to the next, in whole bundles.
const fn stride(r: usize) -> usize {
    tile(r).next_multiple_of(WIDEST)
}

impl Rotator<'_> {
    /// The scratch that [`count`](Self::count) needs for `weight` rotations.
    pub const fn counting_blocks(r: usize, weight: usize) -> usize {
        (GROUP + planes(weight)) * stride(r) + 1
    }

    /// For each secret threshold, marks the positions at which at least that many of the
    /// element's `rotations` have a one.
    pub fn count(
        &mut self,
        rotations: &[Rotation],
        marks: &mut [(u64, &mut [Block])],
        mut scratch: Scratch,
    ) {
        let (ring, tile, stride) = (self.ring, tile(self.ring.r), stride(self.ring.r));
        let arrays = scratch.take_lines((GROUP + planes(rotations.len())) * stride);
        let (rotated, counters) = arrays.split_at_mut(GROUP * stride);
        for first in (0..ring.blocks()).step_by(tile) {
            let rows = first..ring.blocks().min(first + tile);
            counters.fill(Block::ZERO);
            dispatch_wide!(ring.backend, |w| {
                for (i, group) in rotations.chunks(GROUP).enumerate() {
                    self.rotate_group(w, group, (first, rows.len().div_ceil(RUN)), rotated);
                    let in_use = planes(GROUP * i + group.len()) * stride;
                    add_group(w, rotated, &mut counters[..in_use]);
                }
                for (threshold, marked) in marks.iter_mut() {
                    at_least(w.narrow(), counters, *threshold, &mut rotated[..stride]);
                    write_rows(&rotated[..rows.len()], first, marked);
                }
            });
        }
        marks.iter_mut().for_each(|(_, marked)| ring.truncate(marked));
    }

    /// Fills [`GROUP`] arrays with some runs of each rotation, and with zeros if there are fewer.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn rotate_group<W: Wide>(
        &mut self,
        w: W,
        group: &[Rotation],
        runs: (usize, usize),
        arrays: &mut [Block],
    ) {
        let stride = arrays.len() / GROUP;
        for (rotations, out) in group.chunks(W::WIDTH).zip(arrays.chunks_mut(W::WIDTH * stride)) {
            self.rotate(w, rotations, runs, out);
        }
        arrays[group.len() * stride..].fill(Block::ZERO);
    }
}

/// Adds `a` and `b` to `sum`, and returns the carry.
#[cfg_attr(not(unoptimized), inline(always))]
fn full_add<B: Bundle>(sum: &mut B, a: B, b: B) -> B {
    let differ = a ^ b;
    let carry = (a & b) | (differ & *sum);
    *sum ^= differ;
    carry
}

/// Adds eight arrays of bits to the counters, by a tree of seven full adders. Uses `bits` up.
fn add_group<W: Wide>(w: W, bits: &mut [Block], counters: &mut [Block]) {
    kernel!(w, {
        let count = bits.len() / GROUP / W::WIDTH;
        let stride = count * W::WIDTH;
        let (low, high) = counters.split_at_mut(3 * stride);
        let (ones, low) = low.split_at_mut(stride);
        let (twos, fours) = low.split_at_mut(stride);
        let (carries, bits) = bits.split_at_mut(stride);
        let others = [0, 1, 2, 3, 4, 5, 6].map(|i| &bits[i * stride..][..stride]);
        for i in 0..count {
            macro_rules! at {
                ($array:expr) => {
                    w.load_bundle(&$array[i * W::WIDTH..])
                };
            }
            let (mut one, mut two, mut four) = (at!(ones), at!(twos), at!(fours));
            let mut pairs = [full_add(&mut one, at!(carries), at!(others[0])); 4];
            for k in 1..4 {
                pairs[k] = full_add(&mut one, at!(others[2 * k - 1]), at!(others[2 * k]));
            }
            let quads =
                [full_add(&mut two, pairs[0], pairs[1]), full_add(&mut two, pairs[2], pairs[3])];
            full_add(&mut four, quads[0], quads[1]).store(&mut carries[i * W::WIDTH..]);
            one.store(&mut ones[i * W::WIDTH..]);
            two.store(&mut twos[i * W::WIDTH..]);
            four.store(&mut fours[i * W::WIDTH..]);
        }
        for plane in high.chunks_mut(stride) {
            for (bit, carry) in
                plane.chunks_exact_mut(W::WIDTH).zip(carries.chunks_exact_mut(W::WIDTH))
            {
                let (a, b) = (w.load_bundle(bit), w.load_bundle(carry));
                (a ^ b).store(bit);
                (a & b).store(carry);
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
