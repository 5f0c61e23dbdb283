//! Adding secret combinations of some rows to others: a matrix product over GF(2).
//!
//! This is the method of the Four Russians, with its tables in registers so that no address is
//! secret. A table maps four bits of a column of the sources to what they add to eight target
//! rows. One [`Lanes::lookup`] applies it to 32 columns, and so does the work of four masked
//! row additions.

use crate::transpose::{transpose_bits, transpose_bytes};
use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};

/// The most source rows in a combination.
pub(super) const MAX_SOURCES: usize = 128;

/// Rows are handled in tiles of this many.
pub(super) const TILE: usize = 8;

/// The most scratch that [`Sources`] takes on any back end.
pub(super) const SOURCES_BLOCKS: usize = 2 * MAX_SOURCES * 4;

const MAX_SOURCE_TILES: usize = MAX_SOURCES / TILE;

/// For each of some target rows, which source rows to add to it.
pub(super) struct Combination<'a> {
    /// For each tile of targets and each tile of sources, the tables of its two nibbles.
    tables: &'a mut [[Block; MAX_SOURCE_TILES]],
}

/// A copy of up to [`MAX_SOURCES`] rows of one strip, as nibbles to look up.
pub(super) struct Sources<'a, L: Lanes> {
    nibbles: &'a mut [[[L::Nibbles; TILE]; 2]],
    tiles: usize,
}

impl<'a> Combination<'a> {
    /// The scratch that a combination with `targets` rows takes.
    pub const fn blocks(targets: usize) -> usize {
        targets.div_ceil(TILE) * MAX_SOURCE_TILES
    }

    /// Bit j of `choice(i)` says whether target i gets source j.
    pub fn new<L: Lanes>(
        l: L,
        scratch: &mut Scratch<'a>,
        targets: usize,
        choice: impl Fn(usize) -> u128,
    ) -> Self {
        let tables = scratch.take(targets.div_ceil(TILE));
        kernel!(l, {
            for (tile, tables) in tables.iter_mut().enumerate() {
                let mut rows = [Block::ZERO; TILE];
                for (row, target) in rows.iter_mut().zip(tile * TILE..targets) {
                    let choice = choice(target);
                    row[..16].copy_from_slice(&choice.to_le_bytes());
                    row[16..].copy_from_slice(&(choice >> 4).to_le_bytes());
                }
                let mut columns = l.load_all(&rows);
                transpose_bits(&mut columns);
                let mut entries = [l.zero(); 16];
                for i in 1..16 {
                    entries[i] = entries[i & (i - 1)] ^ columns[i.trailing_zeros() as usize];
                }
                transpose_bytes(&mut entries);
                l.store_all(tables, &entries);
            }
        });
        Self { tables }
    }

    /// Adds the chosen `sources` to the first rows of `targets`, which must cover whole tiles.
    pub fn add<L: Lanes>(&self, l: L, sources: &Sources<L>, targets: &mut [Block]) {
        let nibbles = &sources.nibbles[..sources.tiles];
        let targets = &mut targets.as_chunks_mut::<TILE>().0[..self.tables.len()];
        kernel!(l, {
            for (rows, tables) in targets.iter_mut().zip(&*self.tables) {
                let mut sums = [l.zero(); TILE];
                for (nibbles, tables) in nibbles.iter().zip(tables) {
                    for (nibbles, table) in nibbles.iter().zip(tables.as_chunks().0) {
                        let table = l.load_table(table);
                        for i in 0..TILE {
                            sums[i] ^= l.lookup(&nibbles[i], table);
                        }
                    }
                }
                transpose_bits(&mut sums);
                for i in 0..TILE {
                    rows[i] = (l.load(&rows[i]) ^ sums[i]).block();
                }
            }
        })
    }
}

impl<'a, L: Lanes> Sources<'a, L> {
    pub fn new(scratch: &mut Scratch<'a>) -> Self {
        Self { nibbles: scratch.take(MAX_SOURCE_TILES), tiles: 0 }
    }

    /// Copies the first `count` of `rows`, rounded up to whole tiles.
    pub fn load(&mut self, l: L, rows: &[Block], count: usize) {
        self.tiles = count.div_ceil(TILE);
        let rows = &rows.as_chunks::<TILE>().0[..self.tiles];
        kernel!(l, {
            let nibble = l.splat(0x0f0f_0f0f_0f0f_0f0f);
            for ([low, high], rows) in self.nibbles.iter_mut().zip(rows) {
                let mut columns = l.load_all(rows);
                transpose_bits(&mut columns);
                for i in 0..TILE {
                    low[i] = l.nibbles(columns[i] & nibble);
                    high[i] = l.nibbles(columns[i].shr(4) & nibble);
                }
            }
        })
    }
}
