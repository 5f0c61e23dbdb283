//! The product of a matrix, stored as rows of bytes, and a vector.

use codekem_arch::{Block, Lanes, Vector, kernel};

/// Rows are read this many at a time, to share the loads of the vector.
const GROUP: usize = 8;

/// The inner product of two strings of bits, as 0 or 1.
#[inline(always)]
pub fn parity(row: &[u8], vector: &[u8]) -> u8 {
    let mut sum = row.iter().zip(vector).fold(0, |sum, (a, b)| sum ^ (a & b));
    for shift in [4, 2, 1] {
        sum ^= sum >> shift;
    }
    sum & 1
}

/// Adds the inner product of `vector` and the i-th of `rows` to bit `first + i` of `out`.
/// Each row is as long as the vector.
pub fn add_row_parities<L: Lanes>(l: L, rows: &[u8], vector: &[u8], out: &mut [u8], first: usize) {
    let len = vector.len();
    let mut next = first;
    let mut rest = rows;
    kernel!(l, {
        if let Some(end) = vector.last_chunk::<32>() {
            // A row's last load overlaps the one before, so the overlap is masked out.
            let mut tail = Block(*end);
            tail[..32 - len % 32].fill(0);
            while let Some((group, after)) = rest.split_at_checked(GROUP * len) {
                let bits = u16::from(group_parities(l, group, vector, &tail)) << (next % 8);
                out[next / 8] ^= bits as u8;
                out[(next + GROUP - 1) / 8] ^= (bits >> 8) as u8;
                (next, rest) = (next + GROUP, after);
            }
        }
        for (i, row) in (next..).zip(rest.chunks_exact(len)) {
            out[i / 8] ^= parity(row, vector) << (i % 8);
        }
    })
}

#[inline(always)]
fn group_parities<L: Lanes>(l: L, group: &[u8], vector: &[u8], tail: &Block) -> u8 {
    let len = vector.len();
    let whole = vector.as_chunks::<32>().0;
    let mut rows = [whole; GROUP];
    let mut sums = [l.zero(); GROUP];
    for r in 0..GROUP {
        let row = &group[r * len..][..len];
        rows[r] = &row.as_chunks().0[..whole.len()];
        sums[r] = l.load(row.last_chunk().unwrap_or(tail)) & l.load(tail);
    }
    for i in 0..whole.len() {
        for line in 0..GROUP / 2 {
            l.prefetch(group, GROUP * len + (GROUP / 2 * i + line) * 64);
        }
        let chunk = l.load(&whole[i]);
        for r in 0..GROUP {
            sums[r] ^= l.load(&rows[r][i]) & chunk;
        }
    }

    // Fold row r into lane r, and each lane into its lowest bit.
    for (count, slot) in [(4, 7), (2, 6), (1, 5)] {
        for r in 0..count {
            let (a, b) = sums[r].exchange(sums[r + count], slot);
            sums[r] = a ^ b;
        }
    }
    let mut lanes = sums[0];
    for shift in [16, 8, 4, 2, 1] {
        lanes ^= lanes.shr(shift);
    }
    let lanes = lanes.block();
    (0..GROUP).fold(0, |bits, r| bits | (lanes.lane(r) as u8 & 1) << r)
}
