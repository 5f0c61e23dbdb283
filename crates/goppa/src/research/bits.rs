//! Strings of bits, packed low bit first, with zeros to the end of the last byte.

use crate::mceliece::padding;

/// Whether `bytes` is a string of just `len` bits.
pub(super) fn holds(bytes: &[u8], len: usize) -> bool {
    bytes.len() == len.div_ceil(8) && bytes.last().is_none_or(|last| last & padding(len) == 0)
}

pub(super) fn get(bytes: &[u8], i: usize) -> u8 {
    bytes[i / 8] >> (i % 8) & 1
}

/// Flips each of `positions`.
///
/// # Panics
/// If one is not below `len`.
pub(super) fn flip(bytes: &mut [u8], len: usize, positions: &[u32]) {
    for position in positions.iter().map(|&position| position as usize) {
        assert!(position < len, "an error's position must be below n");
        bytes[position / 8] ^= 1 << (position % 8);
    }
}

/// The positions of the ones, ascending.
pub(super) fn ones(bytes: &[u8]) -> impl Iterator<Item = u32> {
    (0..).step_by(64).zip(bytes.chunks(8)).flat_map(|(start, chunk)| {
        let mut word = load(chunk);
        core::iter::from_fn(move || {
            let position = (word != 0).then(|| start + word.trailing_zeros());
            word &= word.wrapping_sub(1);
            position
        })
    })
}

/// Adds the `len` bits of `source` from `from` on to those of `target` from `to` on.
pub(super) fn add(target: &mut [u8], to: usize, source: &[u8], from: usize, len: usize) {
    // Seven bytes at any offset fit one word.
    for done in (0..len).step_by(56) {
        let word = load(&source[(from + done) / 8..]) >> (from % 8);
        let word = (word & ((1 << (len - done).min(56)) - 1)) << (to % 8);
        let target = &mut target[(to + done) / 8..];
        match target.first_chunk_mut() {
            Some(bytes) => *bytes = (u64::from_le_bytes(*bytes) ^ word).to_le_bytes(),
            None => target.iter_mut().zip(word.to_le_bytes()).for_each(|(own, new)| *own ^= new),
        }
    }
}

/// Writes rows of `width` bits, each in whole bytes, into the zeros of `joined` with no gaps.
pub(super) fn join_rows(rows: &[u8], width: usize, joined: &mut [u8]) {
    for (i, row) in rows.chunks_exact(width.div_ceil(8)).enumerate() {
        add(joined, i * width, row, 0, width);
    }
}

/// Undoes [`join_rows`], into the zeros of `rows`.
pub(super) fn split_rows(joined: &[u8], width: usize, rows: &mut [u8]) {
    for (i, row) in rows.chunks_exact_mut(width.div_ceil(8)).enumerate() {
        add(row, 0, joined, i * width, width);
    }
}

/// The first 64 bits, or all if there are fewer.
fn load(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}
