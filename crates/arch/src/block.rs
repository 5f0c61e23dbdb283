//! The unit of memory that kernels work on.

use bytemuck::{Pod, Zeroable};
use core::ops::{Deref, DerefMut};

/// 256 bits, aligned for vector loads. Bit `i` is bit `i % 8` of byte `i / 8` on every machine.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Block(pub [u8; 32]);

impl Block {
    /// The number of bits in a block.
    pub const BITS: usize = 256;

    /// All bits clear.
    pub const ZERO: Self = Self([0; 32]);

    /// The `i`-th of the four 64-bit words.
    #[inline(always)]
    pub fn word(&self, i: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[i])
    }

    /// Replaces the `i`-th 64-bit word.
    #[inline(always)]
    pub fn set_word(&mut self, i: usize, word: u64) {
        self.0.as_chunks_mut().0[i] = word.to_le_bytes();
    }

    /// The `i`-th of the eight 32-bit lanes.
    #[inline(always)]
    pub fn lane(&self, i: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[i])
    }

    /// Replaces the `i`-th 32-bit lane.
    #[inline(always)]
    pub fn set_lane(&mut self, i: usize, lane: u32) {
        self.0.as_chunks_mut().0[i] = lane.to_le_bytes();
    }
}

impl Deref for Block {
    type Target = [u8; 32];

    #[inline(always)]
    fn deref(&self) -> &[u8; 32] {
        &self.0
    }
}

impl DerefMut for Block {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8; 32] {
        &mut self.0
    }
}
