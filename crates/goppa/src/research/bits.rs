//! What keys need beyond [`codekem_math::bits`].

use alloc::vec::Vec;
pub(super) use codekem_math::bits::{add, has_len};

/// Flips the bits of an error in a word of `n`.
///
/// # Panics
/// If a position is not below `n`.
pub(super) fn add_error(word: &mut [u8], n: usize, error: &[u32]) {
    assert!(error.iter().all(|&position| (position as usize) < n), "an error lies beyond n");
    codekem_math::bits::flip(word, error);
}

/// The positions of the ones, ascending.
pub(super) fn ones(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let occupied = (0..).step_by(8).zip(bytes).filter(|(_, byte)| **byte != 0);
    occupied.flat_map(|(start, byte)| {
        (0..8).filter(move |i| byte >> i & 1 != 0).map(move |i| start + i)
    })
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

/// Appends little-endian numbers.
pub(super) fn write_numbers(numbers: &[u16], out: &mut Vec<u8>) {
    out.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
}
