//! From the secret positions of a vector's ones to the vector.
//!
//! Every block must be offered every position. As in a matrix product by the Four Russians, one
//! table look-up offers four positions to eight blocks.

use crate::transpose::transpose_bits;
use codekem_arch::{Block, Lanes, Vector, ct, kernel};

/// [`set_bits`] writes whole tiles of this many blocks.
pub const TILE: usize = 8;

/// Makes `blocks` the sum of the unit vectors at `positions`, which are below 2²⁴. Any past
/// the end count for nothing.
pub fn set_bits<L: Lanes>(l: L, positions: &[u32], blocks: &mut [Block]) {
    let (tiles, rest) = blocks.as_chunks_mut::<TILE>();
    assert!(rest.is_empty());
    kernel!(l, {
        tiles.as_flattened_mut().fill(Block::ZERO);
        let (groups, rest) = positions.as_chunks();
        for group in groups {
            add_four(l, group, tiles);
        }
        if !rest.is_empty() {
            let mut group = [!0; 4];
            group[..rest.len()].copy_from_slice(rest);
            add_four(l, &group, tiles);
        }
        for tile in tiles {
            let mut rows = l.load_all(tile);
            transpose_bits(&mut rows);
            l.store_all(tile, &rows);
        }
    })
}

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

/// Adds four ones to transposed tiles. In those, bit r of byte y of vector b is bit 8y + b of
/// the tile's block r.
#[inline(always)]
fn add_four<L: Lanes>(l: L, positions: &[u32; 4], tiles: &mut [[Block; TILE]]) {
    // In both halves, the entries of a table whose number has bit j.
    const ENTRIES: [[u8; 32]; 4] = [
        halves!(|i| 0xff00),
        halves!(|i| 0xffff * (i & 1)),
        halves!(|i| 0xffff * (i >> 1 & 1)),
        halves!(|i| 0xffff * (i >> 2 & 1)),
    ];

    // Position j sets bit j of its byte y in `bytes`, and of its vector's byte b in `vectors`.
    let (mut bytes, mut vectors) = (l.zero(), 0);
    let (mut tile_numbers, mut entries) = ([l.zero(); 4], [l.zero(); 4]);
    for (j, &position) in positions.iter().enumerate() {
        let pair = l.splat16(position as u16 >> 4 & 15).eq16(l.load(&halves!(|i| i)));
        bytes ^= pair & l.splat16((ct::one_hot(position & 8) << j) as u16);
        vectors |= ct::one_hot_word(8 * (position & 7)) << j;
        tile_numbers[j] = l.splat16((position >> 11) as u16);
        entries[j] = l.splat8(ct::one_hot(position >> 8 & 7) as u8) & l.load(&ENTRIES[j]);
    }
    let mut nibbles = [l.nibbles(l.zero()); TILE];
    for (nibbles, mask) in nibbles.iter_mut().zip(core::hint::black_box(&vectors.to_le_bytes())) {
        *nibbles = l.nibbles(bytes & l.splat8(*mask));
    }

    for (pair, tiles) in tiles.chunks_mut(2).enumerate() {
        let numbers = l.splat16(2 * pair as u16) | l.load(&halves!(|i| i / 8));
        let mut tables = l.zero();
        for j in 0..4 {
            tables ^= tile_numbers[j].eq16(numbers) & entries[j];
        }
        for (tile, table) in tiles.iter_mut().zip(tables.block().as_chunks().0) {
            let table = l.load_table(table);
            for b in 0..TILE {
                tile[b] = (l.load(&tile[b]) ^ l.lookup(&nibbles[b], table)).block();
            }
        }
    }
}
