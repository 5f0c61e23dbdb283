//! Matrices over GF(2).

mod combination;
mod parity;
mod reduce;
mod selection;

pub use parity::{add_row_parities, parity};
pub use selection::{add_selected, selection_blocks};

use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};
use combination::TILE;

/// The most columns that a matrix may have.
pub const MAX_COLUMNS: usize = 1 << 14;

/// A matrix stored in strips of 256 columns. A strip has one block for each row.
pub struct BitMatrix<'a> {
    blocks: &'a mut [Block],
    rows: usize,
}

/// The blocks in a strip. The spare rows let a tile start at any real one.
const fn height(rows: usize) -> usize {
    rows + TILE
}

impl<'a> BitMatrix<'a> {
    /// The blocks of scratch that a matrix takes.
    pub const fn blocks(rows: usize, columns: usize) -> usize {
        height(rows) * columns.div_ceil(Block::BITS)
    }

    /// A matrix with arbitrary entries.
    pub fn new(scratch: &mut Scratch<'a>, rows: usize, columns: usize) -> Self {
        assert!(columns <= MAX_COLUMNS);
        Self { blocks: scratch.take(Self::blocks(rows, columns)), rows }
    }

    /// The strips, from left to right.
    pub fn strips(&mut self) -> impl Iterator<Item = &mut [Block]> {
        self.blocks.chunks_exact_mut(height(self.rows)).map(|strip| &mut strip[..self.rows])
    }

    /// The 64 entries of `row` from `column` on. Those past the last strip are zero.
    #[inline(always)]
    pub fn bits(&self, row: usize, column: usize) -> u64 {
        let (i, shift) = (column / 64, column % 64);
        self.word(row, i) >> shift | self.word(row, i + 1) << 1 << (63 - shift)
    }

    /// Adds `bits` to the 64 entries of `row` from `column` on.
    #[inline(always)]
    pub fn add_bits(&mut self, row: usize, column: usize, bits: u64) {
        let (i, shift) = (column / 64, column % 64);
        for (i, part) in [(i, bits << shift), (i + 1, bits >> 1 >> (63 - shift))] {
            if let Some(block) = self.blocks.get_mut(i / 4 * height(self.rows) + row) {
                block.set_word(i % 4, block.word(i % 4) ^ part);
            }
        }
    }

    /// Writes the `count` columns from `column` on, row by row. Each row ends with zeros to the
    /// end of its last byte.
    pub fn write_columns<L: Lanes>(&self, l: L, column: usize, count: usize, out: &mut [u8]) {
        let len = count.div_ceil(8);
        assert_eq!(out.len(), self.rows * len);
        kernel!(l, {
            let mut blocks = [Block::ZERO; MAX_COLUMNS / Block::BITS + 2];
            for (row, out) in out.chunks_exact_mut(len).enumerate() {
                for strip in column / Block::BITS..(column + count).div_ceil(Block::BITS) {
                    blocks[strip] = self.blocks[strip * height(self.rows) + row];
                }
                let bytes = bytemuck::cast_slice(&blocks);
                let (whole, rest) = out.as_chunks_mut();
                for (i, chunk) in whole.iter_mut().enumerate() {
                    *chunk = l.load_bits(bytes, column + 256 * i).block().0;
                }
                rest.copy_from_slice(
                    &l.load_bits(bytes, column + 256 * whole.len()).block()[..rest.len()],
                );
                out[len - 1] &= 0xff >> (8 * len - count);
            }
        })
    }

    #[inline(always)]
    fn word(&self, row: usize, i: usize) -> u64 {
        self.blocks.get(i / 4 * height(self.rows) + row).map_or(0, |block| block.word(i % 4))
    }
}
