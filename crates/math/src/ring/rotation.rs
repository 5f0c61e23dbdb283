//! Rotation by a secret amount.
//!
//! The element is cut into eight segments, one to a 32-bit lane, and each runs on into the next.
//! A rotation then has three parts, none of which moves bits between lanes but the last:
//!
//! 1. a barrel shifter moves whole rows, in two passes: by eights, and then by ones;
//! 2. a funnel shift moves bits within each lane;
//! 3. one permutation turns the lanes.
//!
//! Eight segments are a little longer than r. Lanes that wrap around make up for it with a
//! longer shift, so each lane has an amount of its own.

use super::Ring;
use bytemuck::{Pod, Zeroable};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch, Vector, kernel, unroll};

/// Where a lane of a [`Rotation`] keeps the lane that it is taken from.
const SOURCE_BIT: usize = 24;

/// A secret amount, worked out for one ring.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Rotation([u8; 32]);

impl Rotation {
    /// Moves coefficient j + `amount` to j, for `amount` ≤ r: a product with x^−amount.
    pub fn down(ring: Ring, amount: u32) -> Self {
        let (amount, segment) = (u64::from(amount), 32 * ring.blocks() as u64);
        let turns = (1..8)
            .fold(0u64, |turns, i| turns.wrapping_sub((!Mask::less(amount, i * segment)).word()));
        let (rest, excess) = (amount - turns * segment, 8 * segment - ring.r as u64);
        let mut lanes = Block::ZERO;
        for i in 0..8 {
            let shift = rest + (excess & Mask::less(i, turns).word());
            lanes.set_lane(i as usize, (((i + turns) % 8) << SOURCE_BIT | shift) as u32);
        }
        Self(lanes.0)
    }
}

/// A pass of the barrel shifter makes one of eight choices for each row of a short column.
const CHOICES: usize = 8;

/// The rows that the second pass finishes at once. Each needs the one after it too.
pub(super) const RUN: usize = CHOICES - 1;

/// The rows between the passes. Longer shifts than this are made by reading further on.
const SPAN: usize = CHOICES * CHOICES;

/// The most rows of one call of [`Rotator::rotate`].
pub(super) const MAX_ROWS: usize = SPAN - CHOICES;

/// A lane's amount has this many bits for the shift within it, and then those for whole rows.
const FUNNEL_BITS: usize = 5;

/// An element, laid out for many rotations.
pub struct Rotator<'a> {
    pub(super) ring: Ring,
    /// Lane i of row ρ is the 32 bits from i·blocks + ρ on, cyclically.
    rows: &'a [Block],
    /// For each number of whole spans but 0, the lanes that shift by that many.
    by_spans: &'a mut [Block],
    between: &'a mut [Block; SPAN],
}

/// The numbers of whole spans in a shift, which is less than blocks + 8 rows.
const fn spans(r: usize) -> usize {
    (Ring::blocks_for(r) + 8).div_ceil(SPAN)
}

const fn source_rows(r: usize) -> usize {
    Ring::blocks_for(r) + (spans(r) + 1) * SPAN
}

/// No rotation takes a bit from the later rows, though a pass may read them.
const fn used_rows(r: usize) -> usize {
    2 * Ring::blocks_for(r) + 9
}

impl<'a> Rotator<'a> {
    /// The scratch that a rotator takes.
    pub const fn blocks(r: usize) -> usize {
        source_rows(r) + spans(r) + Self::spare_blocks(r)
    }

    /// These hold the repeated element at first, and later the rows between the passes.
    const fn spare_blocks(r: usize) -> usize {
        let repeated = (7 * Ring::blocks_for(r) + used_rows(r)).div_ceil(8);
        if repeated > SPAN { repeated } else { SPAN }
    }

    /// Lays out `element`.
    pub fn new(ring: Ring, element: &[Block], scratch: &mut Scratch<'a>) -> Self {
        let rows: &mut [Block] = scratch.take(source_rows(ring.r));
        let (by_spans, spare) =
            (scratch.take(spans(ring.r) - 1), scratch.take(Self::spare_blocks(ring.r)));
        ring.repeat(element, spare);
        let words: &[[u8; 4]] = bytemuck::cast_slice(spare);
        for lane in 0..8 {
            for (row, word) in
                rows[..used_rows(ring.r)].iter_mut().zip(&words[lane * ring.blocks()..])
            {
                row.set_lane(lane, u32::from_le_bytes(*word));
            }
        }
        Self { ring, rows, by_spans, between: &mut spare.as_chunks_mut().0[0] }
    }

    /// Writes whole runs of the rotated element's rows, from the `first` on.
    #[inline(always)]
    pub(super) fn rotate<L: Lanes>(
        &mut self,
        l: L,
        rotation: &Rotation,
        first: usize,
        out: &mut [[Block; RUN]],
    ) {
        let (source, by_spans, between) =
            (&self.rows[first..], &mut *self.by_spans, &mut *self.between);
        kernel!(l, {
            let lanes = l.load(&rotation.0);
            let amounts = lanes & l.splat32((1 << SOURCE_BIT) - 1);
            let whole_spans = amounts.and_not(l.splat32((SPAN << FUNNEL_BITS) as u32 - 1));
            for (spans, mask) in (1..).zip(&mut *by_spans) {
                *mask = whole_spans.eq32(l.splat32(spans * (SPAN << FUNNEL_BITS) as u32)).block();
            }

            let by_eights = Pass::new(lanes, FUNNEL_BITS + 3);
            for start in 0..CHOICES {
                let mut column = read_column(l, &source[start..], CHOICES);
                for (spans, mask) in (1..).zip(&*by_spans) {
                    let further = read_column(l, &source[start + spans * SPAN..], CHOICES);
                    for i in 0..column.len() {
                        column[i] = l.load(mask).select(further[i], column[i]);
                    }
                }
                let shifted = by_eights.shift(column);
                for i in 0..CHOICES {
                    between[start + i * CHOICES] = shifted[i].block();
                }
            }

            let by_ones = Pass::new(lanes, FUNNEL_BITS);
            let (counts, sources) = (lanes & l.splat32(31), lanes.shr(SOURCE_BIT));
            for (run, out) in out.iter_mut().enumerate() {
                let shifted = by_ones.shift(read_column(l, &between[run * RUN..], 1));
                for i in 0..RUN {
                    out[i] = shifted[i].funnel32(shifted[i + 1], counts).rotate32(sources).block();
                }
            }
        })
    }
}

/// Some rows, one stride apart, that just fit the registers.
type Column<V> = [V; 2 * CHOICES - 1];

#[inline(always)]
fn read_column<L: Lanes>(l: L, rows: &[Block], stride: usize) -> Column<L::V> {
    let mut column: Column<L::V> = [l.zero(); _];
    let rows = &rows[..=(column.len() - 1) * stride];
    for i in 0..column.len() {
        column[i] = l.load(&rows[i * stride]);
    }
    column
}

/// Three stages of the barrel shifter: the lanes that move by 1, by 2 and by 4.
struct Pass<V>([V; 3]);

impl<V: Vector> Pass<V> {
    #[inline(always)]
    fn new(lanes: V, bit: usize) -> Self {
        Self([
            lanes.spread_bit(bit).opaque(),
            lanes.spread_bit(bit + 1).opaque(),
            lanes.spread_bit(bit + 2).opaque(),
        ])
    }

    /// Only the first [`CHOICES`] rows of the result count.
    #[inline(always)]
    fn shift(&self, mut column: Column<V>) -> Column<V> {
        unroll!(stage in [2 1 0] {
            let distance = 1 << stage;
            for i in 0..CHOICES + distance - 1 {
                column[i] = self.0[stage].select(column[i + distance], column[i]);
            }
        });
        column
    }
}

/// Puts rows, from row `first` on, in their places in an element.
pub(super) fn write_rows(rows: &[Block], first: usize, element: &mut [Block]) {
    let n = element.len();
    for (lane, words) in
        bytemuck::cast_slice_mut::<_, [u8; 4]>(element).chunks_exact_mut(n).enumerate().take(8)
    {
        for (word, row) in words[first..].iter_mut().zip(rows) {
            *word = row.lane(lane).to_le_bytes();
        }
    }
}
