//! Buffers that leave no copy of their contents behind, even when they grow.

use crate::Result;
use crate::memory::require_memory;
use codekem_math::wiped::Wiped;
use std::io::{self, BufRead, Read, Write};
use std::mem;
use std::ops::{Deref, DerefMut};
use zeroize::Zeroizing;

/// A [`Wiped`] array of bytes whose length can change.
#[derive(Default)]
pub struct WipedBytes {
    /// All that was ever in use.
    memory: Wiped<u8>,
    len: usize,
}

impl WipedBytes {
    /// Sets the length. Bytes that this adds are zero, or what was there before.
    pub fn set_len(&mut self, len: usize) {
        if len > self.memory.len() {
            let mut larger = Wiped::zeros(len.max(2 * self.len));
            larger[..self.len].copy_from_slice(self);
            self.memory = larger;
        }
        self.len = len;
    }

    /// Fails if the memory is lacking to add `more` bytes, and to work on the whole afterwards.
    /// That is for input whose size is someone else's choice.
    pub fn check_room(&self, more: usize, purpose: &'static str) -> Result<()> {
        const SMALL: usize = 1 << 20;
        let len = self.len + more;
        match len > self.memory.len().max(SMALL) {
            true => require_memory(4 * len as u64, purpose),
            false => Ok(()),
        }
    }

    /// Appends bytes.
    pub fn extend(&mut self, bytes: &[u8]) {
        let start = self.len;
        self.set_len(start + bytes.len());
        self[start..].copy_from_slice(bytes);
    }
}

impl From<&[u8]> for WipedBytes {
    fn from(bytes: &[u8]) -> Self {
        Self { memory: Wiped::copy_of(bytes), len: bytes.len() }
    }
}

impl Deref for WipedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.memory[..self.len]
    }
}

impl DerefMut for WipedBytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.memory[..self.len]
    }
}

impl Write for WipedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Unlike `String::reserve`, this wipes the allocation that it leaves.
pub fn reserve(text: &mut Zeroizing<String>, more: usize) {
    if text.capacity() - text.len() < more {
        let larger = Zeroizing::new(String::with_capacity(2 * text.len() + more));
        let old = mem::replace(text, larger);
        text.push_str(&old);
    }
}

pub fn append(text: &mut Zeroizing<String>, more: &str) {
    reserve(text, more.len());
    text.push_str(more);
}

/// A `BufReader` whose buffer is wiped.
pub struct WipedReader<R> {
    input: R,
    buffer: WipedBytes,
    used: usize,
}

impl<R> WipedReader<R> {
    const CAPACITY: usize = 8 << 10;

    pub fn new(input: R) -> Self {
        Self { input, buffer: WipedBytes::default(), used: 0 }
    }
}

impl<R: Read> BufRead for WipedReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.used == self.buffer.len() {
            self.buffer.set_len(Self::CAPACITY);
            let read = self.input.read(&mut self.buffer);
            self.buffer.set_len(*read.as_ref().unwrap_or(&0));
            self.used = 0;
            read?;
        }
        Ok(&self.buffer[self.used..])
    }

    fn consume(&mut self, count: usize) {
        self.used += count;
    }
}

impl<R: Read> Read for WipedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}

/// Reads until `buffer` is full or the input ends, and returns the count.
pub fn fill(mut input: impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut len = 0;
    while len < buffer.len() {
        match input.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(len)
}

/// The next `limit` bytes, or all that are left.
pub fn read_up_to(input: impl Read, limit: usize) -> io::Result<WipedBytes> {
    let mut bytes = WipedBytes::default();
    bytes.set_len(limit);
    let len = fill(input, &mut bytes)?;
    bytes.set_len(len);
    Ok(bytes)
}

/// Compares secrets, in a time that depends only on their lengths.
pub fn is_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && codekem_arch::ct::Mask::equal_bytes(a, b).declassify()
}
