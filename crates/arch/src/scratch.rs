//! Working memory lent by the caller.

use crate::Block;
use bytemuck::Pod;

/// Aligned memory from which an algorithm cuts its arrays. Their first contents are arbitrary.
pub struct Scratch<'a>(&'a mut [Block]);

impl<'a> Scratch<'a> {
    /// How many bytes hold `blocks` blocks, wherever they start.
    pub const fn bytes_for(blocks: usize) -> usize {
        (blocks + 1) * size_of::<Block>()
    }

    /// How many blocks [`take`](Self::take) uses for `count` items.
    pub const fn blocks_for<T>(count: usize) -> usize {
        (count * size_of::<T>()).div_ceil(size_of::<Block>())
    }

    /// Uses the aligned part of `bytes`.
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self(bytemuck::pod_align_to_mut(bytes).1)
    }

    /// Cuts off `count` items.
    ///
    /// # Panics
    /// If too little is left, which means that an algorithm misstates its needs.
    pub fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let (taken, rest) = core::mem::take(&mut self.0).split_at_mut(Self::blocks_for::<T>(count));
        self.0 = rest;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(taken);
        bytemuck::cast_slice_mut(&mut bytes[..count * size_of::<T>()])
    }

    /// Lends what is left to a step whose arrays do not outlive it.
    pub fn lend(&mut self) -> Scratch<'_> {
        Scratch(self.0)
    }
}
