//! Heap memory that is wiped on drop.

use alloc::{boxed::Box, vec, vec::Vec};
use bytemuck::Pod;
use codekem_arch::{Scratch, wipe};
use core::ops::{Deref, DerefMut};

/// An array of secrets. Unlike `Zeroizing` it is cleared at the speed of `memset`, which counts
/// for a matrix of megabytes.
pub(super) struct Secret<T: Pod>(Box<[T]>);

impl<T: Pod> Secret<T> {
    pub fn zeros(len: usize) -> Self {
        Self(vec![T::zeroed(); len].into())
    }

    pub fn copy_of(items: &[T]) -> Self {
        Self(items.into())
    }
}

impl Secret<u8> {
    /// Memory for a [`Scratch`] of `blocks`.
    pub fn scratch(blocks: usize) -> Self {
        Self::zeros(Scratch::bytes_for(blocks))
    }
}

impl Secret<u16> {
    /// Reads little-endian numbers.
    pub fn read(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect())
    }

    /// Whether the numbers are distinct, and below `bound`.
    pub fn distinct_below(&self, bound: usize) -> bool {
        let mut seen = Secret::<u8>::zeros(bound);
        let is_new = |seen: &mut u8| core::mem::replace(seen, 1) == 0;
        self.iter().all(|&number| seen.get_mut(usize::from(number)).is_some_and(is_new))
    }
}

/// Appends little-endian numbers.
pub(super) fn write_numbers(numbers: &[u16], out: &mut Vec<u8>) {
    out.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
}

impl<T: Pod> Deref for Secret<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Pod> DerefMut for Secret<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Pod> Drop for Secret<T> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
