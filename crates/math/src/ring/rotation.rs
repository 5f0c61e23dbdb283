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
//! longer shift, so each lane has an amount of its own. A register that holds two vectors makes two
//! rotations at once.

use super::Ring;
use bytemuck::{Pod, Zeroable};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Bundle, Lanes, Scratch, Vector, WIDEST, Wide, kernel, unroll};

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
    by_spans: &'a mut [[Block; WIDEST]],
    between: &'a mut [Block; SPAN * WIDEST],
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
        source_rows(r) + spans(r) * WIDEST + Self::spare_blocks(r)
    }

    /// These hold the repeated element at first, and later the rows between the passes.
    const fn spare_blocks(r: usize) -> usize {
        let repeated = (7 * Ring::blocks_for(r) + used_rows(r)).div_ceil(8);
        if repeated > SPAN * WIDEST { repeated } else { SPAN * WIDEST }
    }

    /// Lays out `element`.
    pub fn new(ring: Ring, element: &[Block], scratch: &mut Scratch<'a>) -> Self {
        let rows: &mut [Block] = scratch.take(source_rows(ring.r));
        let (by_spans, spare) =
            (scratch.take(spans(ring.r) - 1), scratch.take_lines(Self::spare_blocks(ring.r)));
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

    /// Makes one or two rotations, as the back end can. Each gets `runs` of its rows, from the
    /// `first` on, at the start of an equal part of `out`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn rotate<W: Wide>(
        &mut self,
        w: W,
        rotations: &[Rotation],
        (first, runs): (usize, usize),
        out: &mut [Block],
    ) {
        let (source, by_spans, between) =
            (&self.rows[first..], &mut *self.by_spans, &mut *self.between);
        kernel!(w, {
            let l = w.narrow();
            let lanes = [l.load(&rotations[0].0), l.load(&rotations[rotations.len() - 1].0)];
            let whole_spans = l.splat32((1 << SOURCE_BIT) - (SPAN << FUNNEL_BITS) as u32);
            for (spans, mask) in (1..).zip(&mut *by_spans) {
                let amount = l.splat32(spans * (SPAN << FUNNEL_BITS) as u32);
                for i in 0..W::WIDTH {
                    mask[i] = (lanes[i] & whole_spans).eq32(amount).block();
                }
            }

            let by_eights = Pass::new(w, lanes, FUNNEL_BITS + 3);
            for start in 0..CHOICES {
                let mut column = read_column(w, &source[start..]);
                for (spans, mask) in (1..).zip(&*by_spans) {
                    let further = read_column(w, &source[start + spans * SPAN..]);
                    for i in 0..column.len() {
                        column[i] = w.load_bundle(mask).choose(further[i], column[i]);
                    }
                }
                let shifted = by_eights.shift(column);
                for i in 0..CHOICES {
                    shifted[i].store(&mut between[(start + i * CHOICES) * W::WIDTH..]);
                }
            }

            let by_ones = Pass::new(w, lanes, FUNNEL_BITS);
            let counts = w.bundle([lanes[0] & l.splat32(31), lanes[1] & l.splat32(31)]);
            let sources = w.bundle([lanes[0].shr(SOURCE_BIT), lanes[1].shr(SOURCE_BIT)]);
            let part_len = out.len() / W::WIDTH;
            for run in 0..runs {
                let mut column: Column<W::B> = [counts; _];
                let rows = &between[run * RUN * W::WIDTH..][..column.len() * W::WIDTH];
                for i in 0..column.len() {
                    column[i] = w.load_bundle(&rows[i * W::WIDTH..]);
                }
                let mut rows = by_ones.shift(column);
                for i in 0..RUN {
                    rows[i] = rows[i].funnel(rows[i + 1], counts).turn(sources);
                }
                for part in 0..W::WIDTH {
                    let out = &mut out[part * part_len + run * RUN..][..RUN];
                    for i in 0..RUN {
                        out[i] = rows[i].part(part);
                    }
                }
            }
        })
    }
}

/// Some rows that just fit the registers.
type Column<B> = [B; 2 * CHOICES - 1];

/// Every eighth row of the source, for each rotation.
#[cfg_attr(not(unoptimized), inline(always))]
fn read_column<W: Wide>(w: W, rows: &[Block]) -> Column<W::B> {
    let mut column: Column<W::B> = [w.repeat(&Block::ZERO); _];
    let rows = &rows[..=(column.len() - 1) * CHOICES];
    for i in 0..column.len() {
        column[i] = w.repeat(&rows[i * CHOICES]);
    }
    column
}

/// Three stages of the barrel shifter: the lanes that move by 1, by 2 and by 4.
struct Pass<W: Wide>([W::B; 3]);

impl<W: Wide> Pass<W> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new(w: W, lanes: [<W::Narrow as Lanes>::V; WIDEST], bit: usize) -> Self {
        let mut stages = [w.bundle(lanes); 3];
        unroll!(stage in [0 1 2] {
            let mut masks = lanes;
            for i in 0..W::WIDTH {
                masks[i] = lanes[i].spread_bit(bit + stage).opaque();
            }
            stages[stage] = w.bundle(masks);
        });
        Self(stages)
    }

    /// Only the first [`CHOICES`] rows of the result count.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn shift(&self, mut column: Column<W::B>) -> Column<W::B> {
        unroll!(stage in [2 1 0] {
            let distance = 1 << stage;
            for i in 0..CHOICES + distance - 1 {
                column[i] = self.0[stage].choose(column[i + distance], column[i]);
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
