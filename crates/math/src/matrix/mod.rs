//! Matrices over GF(2).

mod combination;
mod parity;
mod reduce;

pub use parity::{add_row_parities, parity};

use codekem_arch::{Block, Scratch};
use combination::TILE;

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

    /// Writes `count` entries of `row` from `column` on, and zeros to the end of their last byte.
    pub fn write_row(&self, row: usize, column: usize, count: usize, out: &mut [u8]) {
        assert_eq!(out.len(), count.div_ceil(8));
        let (words, rest) = out.as_chunks_mut();
        for (i, word) in words.iter_mut().enumerate() {
            *word = self.bits(row, column + 64 * i).to_le_bytes();
        }
        rest.copy_from_slice(
            &self.bits(row, column + 64 * words.len()).to_le_bytes()[..rest.len()],
        );
        out[out.len() - 1] &= 0xff >> (8 * out.len() - count);
    }

    #[inline(always)]
    fn word(&self, row: usize, i: usize) -> u64 {
        self.blocks.get(i / 4 * height(self.rows) + row).map_or(0, |block| block.word(i % 4))
    }
}
