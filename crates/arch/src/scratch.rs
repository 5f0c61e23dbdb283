//! Working memory lent by the caller.

#![allow(unsafe_code)]

use crate::{Backend, Block, Lanes, Vector, dispatch, kernel, scrubbed};
use bytemuck::Pod;
use core::mem::MaybeUninit;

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

    /// Lends `work` some blocks of the stack, up to 96 KiB. Afterwards it clears them, and the
    /// frames of `work` below them.
    pub fn on_stack(blocks: usize, work: &mut dyn FnMut(Scratch)) {
        macro_rules! smallest_of {
            ($($kib:literal)*) => {$(
                if blocks <= $kib * 32 {
                    return Self::in_frame::<{ $kib * 32 }>(blocks, work);
                }
            )*};
        }
        smallest_of!(4 8 12 16 20 24 28 32 40 48 56 64 68 72 80 88 96);
        panic!("too much scratch for the stack");
    }

    #[inline(never)]
    fn in_frame<const ROOM: usize>(blocks: usize, work: &mut dyn FnMut(Scratch)) {
        const FRAMES: usize = 12 << 10;
        let mut room = [const { MaybeUninit::uninit() }; ROOM];
        let lent = arbitrary(&mut room[ROOM - blocks..]);
        scrubbed::<FRAMES, _>(|| {
            work(Scratch(lent));
            wipe_blocks(lent);
        })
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

    /// Cuts off `count` blocks that start a cache line. That takes one block more.
    pub fn take_lines(&mut self, count: usize) -> &'a mut [Block] {
        let blocks: &mut [Block] = self.take(count + 1);
        let skipped = blocks.as_ptr().addr() / size_of::<Block>() % 2;
        &mut blocks[skipped..][..count]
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

/// Gives blocks some value, without the time that writing it would take.
fn arbitrary(blocks: &mut [MaybeUninit<Block>]) -> &mut [Block] {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: the assembly is empty. It stands for code that writes any bytes to the blocks.
    unsafe {
        core::arch::asm!("/* {} */", in(reg) blocks.as_mut_ptr(), options(nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    blocks.fill(MaybeUninit::new(Block::ZERO));
    // SAFETY: they have been written, and any bytes make a block.
    unsafe { core::slice::from_raw_parts_mut(blocks.as_mut_ptr().cast(), blocks.len()) }
}

/// As [`wipe`](crate::wipe), for blocks that are in the cache. There vector stores beat `memset`.
fn wipe_blocks(blocks: &mut [Block]) {
    dispatch!(Backend::current(), |l| kernel!(l, {
        let zero = l.zero().opaque();
        blocks.iter_mut().rev().for_each(|block| *block = zero.block());
    }));
    zeroize::optimization_barrier(blocks);
}
