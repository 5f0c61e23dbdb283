//! An element that knows its ring, for the formulas of a specification.

use super::Ring;
use codekem_arch::{Block, Scratch};

/// A polynomial modulo x^r − 1, in scratch memory. No operation's time depends on its bits.
pub struct Element<'a> {
    ring: Ring,
    blocks: &'a mut [Block],
}

impl<'a> Element<'a> {
    /// The polynomial 0.
    pub fn zero(ring: Ring, scratch: &mut Scratch<'a>) -> Self {
        Self { ring, blocks: ring.zero(scratch) }
    }

    /// Reads up to ⌈r/8⌉ bytes, lowest coefficient first. Bits from r on are dropped.
    pub fn from_bytes(ring: Ring, bytes: &[u8], scratch: &mut Scratch<'a>) -> Self {
        Self { ring, blocks: ring.read(bytes, scratch) }
    }

    /// The polynomial whose ones are at these secret positions.
    pub fn from_support(ring: Ring, positions: &[u32], scratch: &mut Scratch<'a>) -> Self {
        Self { ring, blocks: ring.sparse(positions, scratch) }
    }

    /// Takes [`Ring::blocks`] blocks whose bits from r on are zero.
    pub fn from_blocks(ring: Ring, blocks: &'a mut [Block]) -> Self {
        Self { ring, blocks }
    }

    /// `self += other`.
    pub fn add(&mut self, other: &Element) {
        self.ring.add(self.blocks, other.blocks)
    }

    /// `self += a·b`.
    pub fn add_product(&mut self, a: &Element, b: &Element, scratch: Scratch) {
        self.ring.add_product(self.blocks, a.blocks, b.blocks, scratch)
    }

    /// The number of ones.
    pub fn weight(&self) -> u64 {
        self.ring.weight(self.blocks)
    }

    /// The ⌈r/8⌉ bytes, lowest coefficient first.
    pub fn as_bytes(&self) -> &[u8] {
        self.ring.bytes(self.blocks)
    }

    /// The form that kernels read.
    pub fn blocks(&self) -> &[Block] {
        self.blocks
    }

    /// The form that kernels write. They must leave the bits from r on zero.
    pub fn blocks_mut(&mut self) -> &mut [Block] {
        self.blocks
    }
}
