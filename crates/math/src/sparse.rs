//! From the secret positions of a vector's ones to the vector, and back.

use crate::transpose::transpose_bits;
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};

/// [`set_bits`] writes whole tiles of this many blocks.
pub const TILE: usize = 8;

/// The number of ones.
#[inline(always)]
pub fn weight(blocks: &[Block]) -> u64 {
    let words = bytemuck::cast_slice::<_, u64>(blocks).iter();
    words.fold(0, |weight: u64, word| weight.wrapping_add(word.count_ones().into()))
}

/// Writes the positions of the first ones of `blocks`, in order. There must be as many.
///
/// It needs one block of scratch for every four.
pub fn find_bits<L: Lanes>(l: L, blocks: &[Block], positions: &mut [u32], mut scratch: Scratch) {
    let ones_before: &mut [u64] = scratch.take(blocks.len());
    kernel!(l, {
        let mut total = 0;
        for (before, block) in ones_before.iter_mut().zip(blocks.chunks(1)) {
            (*before, total) = (total, total + weight(block));
        }
        for (rank, position) in (0..).zip(positions) {
            // The last block with at most `rank` ones before it holds this one.
            let (mut found, mut start, mut skipped) = (l.zero(), 0, 0);
            for (i, (block, &before)) in (0..).zip(blocks.iter().zip(&*ones_before)) {
                let take = Mask::less(before, rank + 1);
                found = l.splat(take.word()).select(l.load(block), found);
                (start, skipped) = (take.select(256 * i, start), take.select(before, skipped));
            }
            *position = (start + select_bit(&found.block(), rank.wrapping_sub(skipped))) as u32;
        }
    })
}

/// The position of the one that has `rank` others before it, by halving.
#[inline(always)]
fn select_bit(block: &Block, mut rank: u64) -> u64 {
    let (mut word, mut position) = (block.word(0), 0);
    let mut skip = |bits: u64, lower: u64, upper: u64| {
        let ones = lower.count_ones().into();
        let beyond = !Mask::less(rank, ones);
        (rank, position) =
            (rank.wrapping_sub(ones & beyond.word()), position + (bits & beyond.word()));
        beyond.select(upper, lower)
    };
    for i in 1..4 {
        word = skip(64, word, block.word(i));
    }
    for bits in [32, 16, 8, 4, 2, 1] {
        word = skip(bits, word & ((1 << bits) - 1), word >> bits);
    }
    position
}

/// Makes `blocks` the sum of the unit vectors at `positions`, which are below 2²⁴. Any past
/// the end count for nothing.
///
/// Every block must be offered every position. As in a matrix product by the Four Russians, one
/// table look-up offers four positions to eight blocks.
pub fn set_bits<L: Lanes>(l: L, positions: &[u32], blocks: &mut [Block]) {
    let (tiles, rest) = blocks.as_chunks_mut::<TILE>();
    assert!(rest.is_empty());
    kernel!(l, {
        tiles.as_flattened_mut().fill(Block::ZERO);
        // A tile stays in registers while it is offered as many groups as there is room for.
        let mut room = [[Block::ZERO; TILE]; MAX_GROUPS];
        let columns: &mut [[L::Nibbles; TILE]] = bytemuck::cast_slice_mut(&mut room);
        let mut rows = [[Row { tile: l.zero(), entries: l.zero() }; GROUP]; MAX_GROUPS];
        let passes = positions.len().div_ceil(GROUP * columns.len()).max(1);
        for positions in positions.chunks(positions.len().div_ceil(GROUP * passes).max(1) * GROUP) {
            let count = positions.len().div_ceil(GROUP);
            for i in 0..count {
                describe(l, &positions[GROUP * i..], &mut columns[i], &mut rows[i]);
            }
            add_groups(l, &columns[..count], &rows[..count], tiles);
        }
        for tile in tiles {
            let mut rows = l.load_all(tile);
            transpose_bits(&mut rows);
            l.store_all(tile, &rows);
        }
    })
}

/// The positions in one look-up.
const GROUP: usize = 4;

/// The most groups in one pass over the tiles.
const MAX_GROUPS: usize = 8;

/// 32 bytes whose `i`-th 16 bits are `value`.
macro_rules! halves {
    (|$i:ident| $value:expr) => {
        const {
            let (mut block, mut $i) = (Block::ZERO, 0);
            while $i < 16 {
                [block.0[2 * $i], block.0[2 * $i + 1]] = ($value as u16).to_le_bytes();
                $i += 1;
            }
            block.0
        }
    };
}

/// A position's share of its group's tables.
#[derive(Clone, Copy)]
struct Row<V> {
    /// The number of its tile, in every 16 bits.
    tile: V,
    /// What it adds to the table of that tile, in both halves.
    entries: V,
}

/// Describes the first four positions, or fewer, for transposed tiles. In those, bit r of byte y of
/// vector b is bit 8y + b of the tile's block r.
///
/// Position j sets bit j of its byte y in the nibbles of its vector b. In its tile's table, the
/// entries whose number has bit j get its bit r.
#[inline(always)]
fn describe<L: Lanes>(
    l: L,
    positions: &[u32],
    columns: &mut [L::Nibbles; TILE],
    rows: &mut [Row<L::V>; GROUP],
) {
    // In both halves, the entries of a table whose number has bit j.
    const ENTRIES: [[u8; 32]; GROUP] = [
        halves!(|i| 0xff00),
        halves!(|i| 0xffff * (i & 1)),
        halves!(|i| 0xffff * (i >> 1 & 1)),
        halves!(|i| 0xffff * (i >> 2 & 1)),
    ];
    let (mut bytes, mut vectors) = (l.zero(), 0);
    for j in 0..GROUP {
        let position = positions.get(j).map_or(!0, |&position| position);
        let pair = l.splat16(position as u16 >> 4 & 15).eq16(l.load(&halves!(|i| i)));
        bytes ^= pair & l.splat16((ct::one_hot(position & 8) << j) as u16);
        vectors |= ct::one_hot_word(8 * (position & 7)) << j;
        rows[j].tile = l.splat16((position >> 11) as u16);
        rows[j].entries = l.splat8(ct::one_hot(position >> 8 & 7) as u8) & l.load(&ENTRIES[j]);
    }
    for (nibbles, mask) in columns.iter_mut().zip(core::hint::black_box(&vectors.to_le_bytes())) {
        *nibbles = l.nibbles(bytes & l.splat8(*mask));
    }
}

/// Adds the ones of some groups to transposed tiles.
#[inline(always)]
fn add_groups<L: Lanes>(
    l: L,
    columns: &[[L::Nibbles; TILE]],
    rows: &[[Row<L::V>; GROUP]],
    tiles: &mut [[Block; TILE]],
) {
    let mut tables = [Block::ZERO; MAX_GROUPS];
    for (pair, tiles) in tiles.chunks_mut(2).enumerate() {
        // A block holds the tables of two tiles.
        let numbers = l.splat16(2 * pair as u16) | l.load(&halves!(|i| i / 8));
        for (tables, rows) in tables.iter_mut().zip(rows) {
            let mut sum = l.zero();
            for row in rows {
                sum ^= row.tile.eq16(numbers) & row.entries;
            }
            *tables = sum.block();
        }
        for (half, tile) in tiles.iter_mut().enumerate() {
            let mut sums = l.load_all(tile);
            for (tables, columns) in tables.iter().zip(columns) {
                let table = l.load_table(&tables.as_chunks().0[half % 2]);
                for b in 0..TILE {
                    sums[b] ^= l.lookup(&columns[b], table);
                }
            }
            l.store_all(tile, &sums);
        }
    }
}
