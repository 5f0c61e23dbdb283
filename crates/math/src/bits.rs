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

/// Whether `bytes` is a string of `len` bits, with zeros to fill its last byte.
pub fn has_len(bytes: &[u8], len: usize) -> bool {
    bytes.len() == len.div_ceil(8) && bytes.get(len / 8).is_none_or(|last| last >> (len % 8) == 0)
}

/// Adds `count` bits of `source`, from bit `from` on, to those of `target` from bit `to` on.
pub fn add(target: &mut [u8], to: usize, source: &[u8], from: usize, count: usize) {
    let mut done = 0;
    while done < count {
        let (to, from) = (to + done, from + done);
        if (to | from) % 8 == 0 && count - done >= 8 {
            let whole = &source[from / 8..][..(count - done) / 8];
            target[to / 8..][..whole.len()].iter_mut().zip(whole).for_each(|(a, b)| *a ^= b);
            done += 8 * whole.len();
        } else {
            let step = (8 - to % 8).min(8 - from % 8).min(count - done);
            target[to / 8] ^= (source[from / 8] >> (from % 8) & 0xff >> (8 - step)) << (to % 8);
            done += step;
        }
    }
}

/// The `count` bits of `source` from bit `from` on.
pub fn slice(source: &[u8], from: usize, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count.div_ceil(8)];
    add(&mut bytes, 0, source, from, count);
    bytes
}
