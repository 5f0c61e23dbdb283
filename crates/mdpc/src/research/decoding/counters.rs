//! Counting unsatisfied checks, 256 positions at a time, in bit planes that stay in registers.
//!
//! A counter starts at 256 less the threshold, so that it overflows exactly if it gets there.
//! The adders take and give bits in pairs, which costs 4.5 operations a bit instead of 5
//! (Demenkov, Kojevnikov, Kulikov and Yaroslavtsev's MDFA).

use super::checks::{Checks, GROUP};
use super::word::{Word, split};
use codekem_arch::{Block, Lanes, Vector, kernel};
use codekem_math::ring::Ring;

/// Eight planes of a counter, then whether it has overflowed.
type Planes<V> = [V; 9];

/// Two bits of equal weight: one of them, and whether they differ.
type Pair<V> = (V, V);

impl Checks {
    /// Marks the positions whose counter is at least `threshold`. With `sort`, those that pass it
    /// by the given margin go to the other word instead. Needs the syndrome spread.
    pub fn mark<L: Lanes>(
        &self,
        l: L,
        threshold: u32,
        marks: &mut Word,
        mut sort: Option<(u32, &mut Word)>,
    ) {
        kernel!(l, {
            let start = start(l, threshold);
            for block in 0..self.params.n0() {
                for (tile, mark) in marks.element(block).iter_mut().enumerate() {
                    let planes = self.count(l, block, tile, &start);
                    let mut marked = planes[8];
                    if let Some((margin, others)) = &mut sort {
                        let beyond = at_least(&planes, *margin);
                        others.element(block)[tile] = beyond.block();
                        marked ^= beyond;
                    }
                    *mark = marked.block();
                }
            }
        })
    }

    /// The largest counter. Needs the syndrome spread.
    pub fn largest_counter<L: Lanes>(&self, l: L) -> u32 {
        kernel!(l, {
            let (mut largest, mut above) = (0, start(l, 1));
            for block in 0..self.params.n0() {
                for tile in 0..Ring::blocks_for(self.params.r()) {
                    let planes = self.count(l, block, tile, &above);
                    if any(planes[8]) {
                        largest += 1 + greatest(&planes);
                        above = start(l, largest + 1);
                    }
                }
            }
            largest
        })
    }

    /// One position's counter. Needs the syndrome spread.
    #[inline(always)]
    pub fn counter(&self, position: u32) -> u32 {
        let (block, j) = split(self.params, position);
        let (bytes, mut sum) = (&self.copies()[j / 8..], 0u32);
        for offsets in self.offsets::<true>(block).as_chunks::<GROUP>().0 {
            for &offset in offsets {
                sum = sum.wrapping_add(u32::from(bytes[offset as usize]) & 1 << (j % 8));
            }
        }
        sum >> (j % 8)
    }

    /// A pass in which each flip changes the syndrome before the next position is counted.
    pub fn flip_directly<L: Lanes>(
        &mut self,
        l: L,
        threshold: u32,
        until_zero: bool,
        candidate: &mut Word,
    ) {
        kernel!(l, {
            let (r, start) = (self.params.r(), start(l, threshold));
            for block in 0..self.params.n0() {
                // The 256 positions from j on, of which only the first hit can be trusted.
                let mut j = 0;
                while j < r {
                    let (bytes, offsets) = (self.copies(), self.offsets::<false>(block));
                    let rotations = Unaligned { l, bytes, j };
                    let hit = first_one(add_all(rotations, offsets, &start)[8].block());
                    j += hit;
                    if hit < Block::BITS && j < r {
                        candidate.flip((block * r + j) as u32);
                        self.add_column(block, j);
                        if until_zero && self.are_satisfied() {
                            return;
                        }
                        j += 1;
                    }
                }
            }
        })
    }

    /// The counters of a tile of positions. Those from r on never overflow.
    #[inline(always)]
    fn count<L: Lanes>(
        &self,
        l: L,
        block: usize,
        tile: usize,
        start: &Planes<L::V>,
    ) -> Planes<L::V> {
        let rotations = Aligned { l, bytes: &self.copies()[32 * tile..] };
        let mut planes = add_all(rotations, self.offsets::<true>(block), start);
        let left = self.params.r() - Block::BITS * tile;
        if left < Block::BITS {
            let mut kept = Block::ZERO;
            kept[..left / 8].fill(0xff);
            kept[left / 8] = !(0xff << (left % 8));
            planes[8] = planes[8] & l.load(&kept);
        }
        planes
    }
}

/// A way to read 256 bits of a rotation of the syndrome.
trait Rotations<V>: Copy {
    fn at(self, offset: u32) -> V;
}

/// Reads the shifted copies, at offsets in bytes.
#[derive(Clone, Copy)]
struct Aligned<'a, L> {
    l: L,
    bytes: &'a [u8],
}

impl<L: Lanes> Rotations<L::V> for Aligned<'_, L> {
    #[inline(always)]
    fn at(self, offset: u32) -> L::V {
        let offset = offset as usize;
        self.l.load_at(&self.bytes[offset..offset + 32], 0)
    }
}

/// Reads the doubled syndrome alone, at offsets in bits from `j`.
#[derive(Clone, Copy)]
struct Unaligned<'a, L> {
    l: L,
    bytes: &'a [u8],
    j: usize,
}

impl<L: Lanes> Rotations<L::V> for Unaligned<'_, L> {
    #[inline(always)]
    fn at(self, offset: u32) -> L::V {
        self.l.load_bits(self.bytes, self.j + offset as usize)
    }
}

/// Counters that overflow after `threshold` ones.
#[inline(always)]
fn start<L: Lanes>(l: L, threshold: u32) -> Planes<L::V> {
    let (value, mut planes) = (256u32.saturating_sub(threshold), [l.zero(); 9]);
    for i in 0..9 {
        planes[i] = l.splat(u64::from(value >> i & 1).wrapping_neg());
    }
    planes
}

/// Adds the rotations at `offsets` to `start`.
#[inline(always)]
fn add_all<V: Vector>(
    rotations: impl Rotations<V>,
    offsets: &[u32],
    start: &Planes<V>,
) -> Planes<V> {
    let mut planes = *start;
    let (twos, odd) = offsets.as_chunks::<GROUP>().0.as_chunks::<2>();
    if let [group] = odd {
        let fours = add_group(rotations, group, &mut planes);
        add_pair::<V, 2>(&mut planes, fours);
    }
    for [a, b] in twos {
        let fours = [add_group(rotations, a, &mut planes), add_group(rotations, b, &mut planes)];
        let eights = add_pairs(&mut planes[2], fours);
        add_pair::<V, 3>(&mut planes, eights);
    }
    planes
}

/// Adds eight rotations to the two lowest planes, and returns their carries.
#[inline(always)]
fn add_group<V: Vector>(
    rotations: impl Rotations<V>,
    offsets: &[u32; GROUP],
    planes: &mut Planes<V>,
) -> Pair<V> {
    let mut twos = [(planes[0], planes[0]); 2];
    for i in 0..2 {
        let (a, b) = (rotations.at(offsets[4 * i]), rotations.at(offsets[4 * i + 1]));
        let (c, d) = (rotations.at(offsets[4 * i + 2]), rotations.at(offsets[4 * i + 3]));
        twos[i] = add_pairs(&mut planes[0], [(a, a ^ b), (c, c ^ d)]);
    }
    add_pairs(&mut planes[1], twos)
}

/// Adds four bits to `sum`, and returns the two carries.
#[inline(always)]
fn add_pairs<V: Vector>(sum: &mut V, [(a, a_differs), (b, b_differs)]: [Pair<V>; 2]) -> Pair<V> {
    let halfway = *sum ^ a_differs;
    // Each carry, XORed with `halfway`.
    let (first, second) = (a_differs | (a ^ *sum), (b ^ halfway).and_not(b_differs));
    *sum = halfway ^ b_differs;
    (first ^ halfway, first ^ second)
}

/// Adds two bits to plane `AT`, and carries to the top.
#[inline(always)]
fn add_pair<V: Vector, const AT: usize>(planes: &mut Planes<V>, (bit, differs): Pair<V>) {
    let sum = planes[AT] ^ differs;
    let mut carry = sum ^ (differs | (bit ^ planes[AT]));
    planes[AT] = sum;
    for i in AT + 1..8 {
        (planes[i], carry) = (planes[i] ^ carry, planes[i] & carry);
    }
    planes[8] ^= carry;
}

/// Marks the counters that have overflowed by at least `margin`, which is below 256.
#[inline(always)]
fn at_least<V: Vector>(planes: &Planes<V>, margin: u32) -> V {
    let mut marks = planes[8];
    for i in 0..8 {
        marks = if margin >> i & 1 == 1 { marks & planes[i] } else { marks | planes[i] };
    }
    marks & planes[8]
}

/// The most by which a counter has overflowed.
#[inline(always)]
fn greatest<V: Vector>(planes: &Planes<V>) -> u32 {
    let (mut leaders, mut value) = (planes[8], 0);
    for i in (0..8).rev() {
        if any(leaders & planes[i]) {
            (leaders, value) = (leaders & planes[i], value | 1 << i);
        }
    }
    value
}

#[inline(always)]
fn any<V: Vector>(marks: V) -> bool {
    let block = marks.block();
    block.word(0) | block.word(1) | block.word(2) | block.word(3) != 0
}

/// The place of the lowest one, or 256.
#[inline(always)]
fn first_one(block: Block) -> usize {
    (0..4).rev().fold(0, |above, i| match block.word(i) {
        0 => 64 + above,
        word => word.trailing_zeros() as usize,
    })
}
