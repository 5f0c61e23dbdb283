//! Setting bits at secret positions.
//!
//! Every byte must be offered every position. To make that cheap, a position is split into a *tile*
//! of 256 bytes, a *column*, which is a byte of the tile, and a bit. Fifteen positions form a group,
//! and each has a *slot* in a table of sixteen bytes whose first is zero.
//!
//! - Once for the group, each column learns the last slot that falls in it, or else slot 0.
//! - For each tile, a slot holds its position's bit if that is in the tile, added to those of the
//!   earlier slots in the same column.
//!
//! Then one shuffle of the table offers fifteen positions to a block.

use codekem_arch::{Block, Lanes, Vector, kernel, unroll};

/// [`set_bits`] writes whole tiles of this many blocks.
pub const TILE: usize = 8;

/// The slots of a table, and the positions in a group.
const SLOTS: usize = 16;
const GROUP: usize = SLOTS - 1;

/// The most groups in one pass over the tiles.
const MAX_GROUPS: usize = 10;

/// The number of each column.
const COLUMNS: [Block; TILE] = {
    let (mut blocks, mut i) = ([Block::ZERO; TILE], 0);
    while i < 256 {
        blocks[i / 32].0[i % 32] = i as u8;
        i += 1;
    }
    blocks
};

/// From its byte `SLOTS - 1 - k` on, this fills the slots after slot k.
const LATER: [u8; 2 * SLOTS] = bytemuck::must_cast([[0; SLOTS], [0xffu8; SLOTS]]);

/// A group, described for all tiles. Each vector of slots has the same ones in both halves.
#[derive(Clone, Copy)]
struct Group<V> {
    /// For each column, its last slot.
    last_slots: [V; TILE],
    /// For each slot, those 1, 2, 4 and 8 before it in the same column, or else slot 0.
    earlier: [V; 4],
    /// For each slot, its tile and its bit.
    tiles: V,
    bits: V,
}

/// Makes `blocks` the sum of the unit vectors at `positions`, which are below 2¹⁹. Any past
/// the end count for nothing.
pub fn set_bits<L: Lanes>(l: L, positions: &[u32], blocks: &mut [Block]) {
    let (tiles, rest) = blocks.as_chunks_mut::<TILE>();
    assert!(rest.is_empty() && tiles.len() <= 256);
    tiles.as_flattened_mut().fill(Block::ZERO);
    for positions in positions.chunks(MAX_GROUPS * GROUP) {
        // The tile, column and bit of each slot. An empty slot has no bit.
        let mut fields = [[[0; SLOTS]; 3]; MAX_GROUPS];
        for (positions, [tiles, columns, bits]) in positions.chunks(GROUP).zip(&mut fields) {
            for (slot, &position) in (1..SLOTS).zip(positions) {
                [columns[slot], tiles[slot], ..] = (position >> 3).to_le_bytes();
                bits[slot] = position as u8 & 7 | 8;
            }
        }
        let fields = &fields[..positions.len().div_ceil(GROUP)];
        kernel!(l, {
            let mut groups = [Group {
                last_slots: [l.zero(); _],
                earlier: [l.zero(); _],
                tiles: l.zero(),
                bits: l.zero(),
            }; MAX_GROUPS];
            for (group, fields) in groups.iter_mut().zip(fields) {
                *group = describe(l, fields);
            }
            add_groups(l, &groups[..fields.len()], tiles);
        })
    }
}

#[inline(always)]
fn describe<L: Lanes>(l: L, [tiles, columns, bits]: &[[u8; SLOTS]; 3]) -> Group<L::V> {
    const BITS: [u8; SLOTS] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
    let (mut last_slots, mut previous) = ([l.zero(); TILE], l.zero());
    for slot in 1..SLOTS {
        let (column, number) = (l.splat8(columns[slot]), l.splat8(COLUMNS[0][slot]));
        for i in 0..TILE {
            last_slots[i] = column.eq8(l.load(&COLUMNS[i])).select(number, last_slots[i]);
        }
        let is_later = twice(l, &LATER[SLOTS - 1 - slot..].as_chunks().0[0]);
        previous = (column.eq8(twice(l, columns)) & is_later).select(number, previous);
    }
    let mut earlier = [previous; 4];
    for i in 1..4 {
        earlier[i] = earlier[i - 1].shuffle8(earlier[i - 1]);
    }
    Group {
        last_slots,
        earlier,
        tiles: twice(l, tiles),
        bits: twice(l, &BITS).shuffle8(twice(l, bits)),
    }
}

#[inline(always)]
fn add_groups<L: Lanes>(l: L, groups: &[Group<L::V>], tiles: &mut [[Block; TILE]]) {
    let mut tables = [Block::ZERO; MAX_GROUPS];
    for (pair, tiles) in tiles.chunks_mut(2).enumerate() {
        // A block holds the tables of two tiles.
        let numbers = l.splat8(2 * pair as u8) | l.load_halves(&[0; _], &[1; _]);
        for (tables, group) in tables.iter_mut().zip(groups) {
            let mut slots = group.tiles.eq8(numbers) & group.bits;
            unroll!(i in [0 1 2 3] {
                slots ^= slots.shuffle8(group.earlier[i]);
            });
            *tables = slots.block();
        }
        for (half, tile) in tiles.iter_mut().enumerate() {
            let mut sums = l.load_all(tile);
            for (tables, group) in tables.iter().zip(groups) {
                let table = twice(l, &tables.as_chunks().0[half % 2]);
                for i in 0..TILE {
                    sums[i] ^= table.shuffle8(group.last_slots[i]);
                }
            }
            l.store_all(tile, &sums);
        }
    }
}

#[inline(always)]
fn twice<L: Lanes>(l: L, half: &[u8; SLOTS]) -> L::V {
    l.load_halves(half, half)
}
