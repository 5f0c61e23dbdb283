//! Working memory lent by the caller.

use crate::{Block, scrubbed};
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

    /// Lends `work` at least `blocks` blocks of the stack, up to 96 KiB. Afterwards it clears
    /// them, and the frames of `work` below them.
    pub fn on_stack(blocks: usize, work: &mut dyn FnMut(Scratch)) {
        const FRAMES: usize = 12 << 10;
        macro_rules! smallest_of {
            ($($kib:literal)*) => {$(
                if blocks <= $kib * 32 {
                    return scrubbed::<{ $kib * 1024 + FRAMES }, _>(|| work(Scratch(&mut [Block::ZERO; $kib * 32])));
                }
            )*};
        }
        smallest_of!(4 8 12 16 20 24 32 40 48 56 64 72 80 88 96);
        panic!("too much scratch for the stack");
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

    /// All that is left.
    pub fn into_rest(self) -> &'a mut [Block] {
        self.0
    }

    /// Lends what is left to a step whose arrays do not outlive it.
    pub fn lend(&mut self) -> Scratch<'_> {
        Scratch(self.0)
    }
}
