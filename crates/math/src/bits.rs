//! Strings of bits, packed low bit first. For research: all of it is variable-time.

use alloc::{vec, vec::Vec};

/// Flips the bits at `positions`.
pub fn flip(bytes: &mut [u8], positions: &[u32]) {
    for &position in positions {
        bytes[position as usize / 8] ^= 1 << (position % 8);
    }
}

/// The string of `len` bits that has ones at `positions`.
pub fn from_positions(len: usize, positions: &[u32]) -> Vec<u8> {
    let mut bytes = vec![0; len.div_ceil(8)];
    flip(&mut bytes, positions);
    bytes
}

/// The places of a word's ones, lowest first.
#[inline(always)]
pub fn word_ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// Whether `bytes` is a string of `len` bits, with zeros to fill its last byte.
pub fn has_len(bytes: &[u8], len: usize) -> bool {
    bytes.len() == len.div_ceil(8) && bytes.get(len / 8).is_none_or(|last| last >> (len % 8) == 0)
}

/// Adds `count` bits of `source`, from bit `from` on, to those of `target` from bit `to` on.
pub fn add(target: &mut [u8], to: usize, source: &[u8], from: usize, count: usize) {
    assert!(to + count <= 8 * target.len() && from + count <= 8 * source.len());
    // Whole bytes in line with each other go at the speed of memory.
    let whole = if (to | from).is_multiple_of(8) { count / 8 } else { 0 };
    target[to / 8..][..whole]
        .iter_mut()
        .zip(&source[from / 8..])
        .for_each(|(own, new)| *own ^= new);
    // Seven bytes at any offset fit one word.
    for done in (8 * whole..count).step_by(56) {
        let word = load(&source[(from + done) / 8..]) >> (from % 8);
        let word = (word & ((1 << (count - done).min(56)) - 1)) << (to % 8);
        let target = &mut target[(to + done) / 8..];
        match target.first_chunk_mut() {
            Some(bytes) => *bytes = (u64::from_le_bytes(*bytes) ^ word).to_le_bytes(),
            None => target.iter_mut().zip(word.to_le_bytes()).for_each(|(own, new)| *own ^= new),
        }
    }
}

/// The first 64 bits, or all if there are fewer.
fn load(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The `count` bits of `source` from bit `from` on.
pub fn slice(source: &[u8], from: usize, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count.div_ceil(8)];
    add(&mut bytes, 0, source, from, count);
    bytes
}
