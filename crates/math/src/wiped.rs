//! Heap memory that is wiped on drop.

use alloc::{boxed::Box, vec};
use bytemuck::Pod;
use codekem_arch::{Scratch, wipe};
use core::ops::{Deref, DerefMut};

/// An array of secrets. Unlike `Zeroizing` it is cleared at the speed of `memset`, which counts
/// for a matrix of megabytes.
#[derive(Default)]
pub struct Wiped<T: Pod>(Box<[T]>);

impl<T: Pod> Wiped<T> {
    /// An array of `len` zeros.
    pub fn zeros(len: usize) -> Self {
        Self(vec![T::zeroed(); len].into())
    }

    /// A copy of `items`.
    pub fn copy_of(items: &[T]) -> Self {
        Self(items.into())
    }
}

impl Wiped<u8> {
    /// Memory for a [`Scratch`] of `blocks`.
    pub fn scratch(blocks: usize) -> Self {
        Self::zeros(Scratch::bytes_for(blocks))
    }
}

impl Wiped<u16> {
    /// Reads little-endian numbers.
    pub fn read(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect())
    }

    /// Whether the numbers are distinct, and below `bound`.
    pub fn distinct_below(&self, bound: usize) -> bool {
        let mut seen = Wiped::<u8>::zeros(bound);
        let is_new = |seen: &mut u8| core::mem::replace(seen, 1) == 0;
        self.iter().all(|&number| seen.get_mut(usize::from(number)).is_some_and(is_new))
    }
}

impl<T: Pod> Deref for Wiped<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Pod> DerefMut for Wiped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Pod> Drop for Wiped<T> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
