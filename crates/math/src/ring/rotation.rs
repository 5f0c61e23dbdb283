//! Rotation by a secret amount.
//!
//! The element is cut into eight segments, one to a 32-bit lane, and each runs on into the next.
//! A rotation then has three parts, none of which moves bits between lanes but the last:
//!
//! 1. a barrel shifter moves whole rows, two bits of the amount to a pass;
//! 2. a funnel shift moves bits within each lane;
//! 3. one permutation turns the lanes.
//!
//! Eight segments are a little longer than r. Lanes that wrap around make up for it with a
//! longer shift, so each lane has an amount of its own.

use super::Ring;
use bytemuck::{Pod, Zeroable};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};
use core::cell::Cell;
use core::ops::Range;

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

/// An element, laid out for many rotations.
pub struct Rotator<'a> {
    pub(super) ring: Ring,
    /// Lane i of row ρ is the 32 bits from i·blocks + ρ on, cyclically.
    rows: &'a [Block],
    spare: &'a mut [Block],
}

/// The bits in a shift by whole rows, which is at most blocks + 8.
const fn row_bits(r: usize) -> usize {
    (Ring::blocks_for(r) + 8).ilog2() as usize + 1
}

const fn source_rows(r: usize) -> usize {
    Ring::blocks_for(r) + (1 << row_bits(r))
}

/// Holds the repeated element at first, and later the rows between passes.
const fn spare_rows(r: usize) -> usize {
    Ring::blocks_for(r) + (1 << (row_bits(r) - 1))
}

impl<'a> Rotator<'a> {
    /// The scratch that a rotator takes.
    pub const fn blocks(r: usize) -> usize {
        source_rows(r) + spare_rows(r)
    }

    /// Lays out `element`.
    pub fn new(ring: Ring, element: &[Block], scratch: &mut Scratch<'a>) -> Self {
        let n = ring.blocks();
        let (rows, spare): (&mut [Block], &mut [Block]) =
            (scratch.take(source_rows(ring.r)), scratch.take(spare_rows(ring.r)));
        // No rotation takes a bit from the later rows, though a pass may read them.
        let used = 2 * n + 9;
        let repeated = &mut spare[..(7 * n + used).div_ceil(8)];
        ring.repeat(element, repeated);
        let words: &[[u8; 4]] = bytemuck::cast_slice(repeated);
        for lane in 0..8 {
            for (row, word) in rows[..used].iter_mut().zip(&words[lane * n..]) {
                row.set_lane(lane, u32::from_le_bytes(*word));
            }
        }
        Self { ring, rows, spare }
    }

    /// Writes some rows of the rotated element.
    #[inline(always)]
    pub(super) fn rotate<L: Lanes>(
        &mut self,
        l: L,
        rotation: &Rotation,
        rows: Range<usize>,
        out: &mut [Block],
    ) {
        let (source, spare, len) = (&self.rows[rows.start..], &mut *self.spare, rows.len());
        let mut bit = row_bits(self.ring.r);
        kernel!(l, {
            let lanes = l.load(&rotation.0);
            if bit % 2 == 1 {
                bit -= 1;
                let (mask, stride) = (lanes.spread_bit(5 + bit).opaque(), 1 << bit);
                for ((out, near), far) in
                    spare[..len + stride].iter_mut().zip(source).zip(&source[stride..])
                {
                    *out = mask.select(l.load(far), l.load(near)).block();
                }
            } else {
                bit -= 2;
                let (pass, stride) = (Pass::new(lanes, bit), 1 << bit);
                let (out, count) = (&mut spare[..len + stride], len + stride);
                let from = [0, 1, 2, 3].map(|i| &source[i * stride..][..count]);
                for i in 0..count {
                    out[i] = pass
                        .pick([
                            l.load(&from[0][i]),
                            l.load(&from[1][i]),
                            l.load(&from[2][i]),
                            l.load(&from[3][i]),
                        ])
                        .block();
                }
            }
            while bit > 2 {
                bit -= 2;
                slide_in_place(l, Pass::new(lanes, bit), &mut spare[..len + (4 << bit)], 1 << bit);
            }

            let (counts, sources) = (lanes & l.splat32(31), lanes.shr(SOURCE_BIT));
            let (first, rest) = spare[..len + 4].split_at(3);
            let mut window = Window::new(
                Pass::new(lanes, 0),
                [l.load(&first[0]), l.load(&first[1]), l.load(&first[2])],
            );
            let mut row = window.push(l.load(&rest[0]));
            for (out, ahead) in out[..len].iter_mut().zip(&rest[1..]) {
                let next = window.push(l.load(ahead));
                *out = row.funnel32(next, counts).rotate32(sources).block();
                row = next;
            }
        })
    }
}

/// Two stages of the barrel shifter.
#[derive(Clone, Copy)]
struct Pass<V> {
    one: V,
    two: V,
}

impl<V: Vector> Pass<V> {
    #[inline(always)]
    fn new(lanes: V, bit: usize) -> Self {
        Self { one: lanes.spread_bit(5 + bit).opaque(), two: lanes.spread_bit(6 + bit).opaque() }
    }

    #[inline(always)]
    fn pick(self, [a, b, c, d]: [V; 4]) -> V {
        self.two.select(self.one.select(d, c), self.one.select(b, a))
    }
}

/// A pass along rows one stride apart, which loads each once and shares the first stage.
struct Window<V> {
    pass: Pass<V>,
    last: V,
    shifted: [V; 2],
}

impl<V: Vector> Window<V> {
    #[inline(always)]
    fn new(pass: Pass<V>, [a, b, c]: [V; 3]) -> Self {
        Self { pass, last: c, shifted: [pass.one.select(b, a), pass.one.select(c, b)] }
    }

    /// Takes the next row, and gives the result for the row three before it.
    #[inline(always)]
    fn push(&mut self, row: V) -> V {
        let [oldest, older] = self.shifted;
        let newest = self.pass.one.select(row, self.last);
        (self.last, self.shifted) = (row, [older, newest]);
        self.pass.two.select(newest, oldest)
    }
}

/// Leaves a pass's results in all but the last three strides of `rows`.
#[inline(always)]
fn slide_in_place<L: Lanes>(l: L, pass: Pass<L::V>, rows: &mut [Block], stride: usize) {
    let (rows, ahead) = (Cell::from_mut(rows).as_slice_of_cells(), 3 * stride);
    let (targets, sources) = (&rows[..rows.len() - ahead], &rows[ahead..]);
    for start in 0..stride {
        let first = [
            l.load(&rows[start].get()),
            l.load(&rows[start + stride].get()),
            l.load(&rows[start + 2 * stride].get()),
        ];
        let (mut window, mut i) = (Window::new(pass, first), start);
        while i < targets.len().min(sources.len()) {
            targets[i].set(window.push(l.load(&sources[i].get())).block());
            i += stride;
        }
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
