//! The product of a matrix, stored as rows of bytes, and a vector.
//!
//! The cost is in reading the matrix. It is cut into eight bands, which are read side by side
//! as eight straight streams and share each load of the vector. Where the bands start at the
//! same alignment, all but two of a row's loads are aligned, whatever its length.

use crate::transpose::trade;
use codekem_arch::{Lanes, Vector, kernel, unroll};

const BANDS: usize = 8;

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
pub fn add_row_parities<L: Lanes>(
    l: L,
    mut rows: &[u8],
    vector: &[u8],
    out: &mut [u8],
    mut first: usize,
) {
    let len = vector.len();
    let period = 32 >> len.trailing_zeros().min(5);
    while len >= 32 && rows.len() >= BANDS * len {
        let most = rows.len() / (BANDS * len);
        let height = if most < period { most } else { most / period * period };
        let bands;
        (bands, rows) = rows.split_at(BANDS * height * len);
        add_bands(l, bands, vector, out, first);
        first += BANDS * height;
    }
    kernel!(l, {
        for (i, row) in (first..).zip(rows.chunks_exact(len)) {
            out[i / 8] ^= parity(row, vector) << (i % 8);
        }
    })
}

fn add_bands<L: Lanes>(l: L, bands: &[u8], vector: &[u8], out: &mut [u8], first: usize) {
    let (len, band_len) = (vector.len(), bands.len() / BANDS);
    let height = band_len / len;
    kernel!(l, {
        for top in (0..height).step_by(8) {
            let count = 8.min(height - top);
            let mut bits = l.zero();
            for i in 0..count {
                let parities = row_parities(l, &bands[(top + i) * len..], band_len, vector);
                bits ^= (parities & l.splat32(1)).shl(i);
            }
            let bits = bits.block();
            for band in 0..BANDS {
                let at = first + band * height + top;
                let [low, high, ..] = (bits.lane(band) << (at % 8)).to_le_bytes();
                out[at / 8] ^= low;
                out[(at + count - 1) / 8] ^= high;
            }
        }
    })
}

/// Leaves in the lowest bit of lane i the inner product for the row at `i * band_len`.
#[inline(always)]
fn row_parities<L: Lanes>(l: L, rows: &[u8], band_len: usize, vector: &[u8]) -> L::V {
    const EDGE: &[u8] = [[0xff; 32], [0; 32]].as_flattened();

    // The first and last loads overlap the aligned ones between them, and are masked.
    let len = vector.len();
    let head = rows.as_ptr().addr().wrapping_neg() % 32;
    let (middle, tail) = vector[head..].as_chunks::<32>();
    let first = l.load_at(vector, 0) & l.load_at(EDGE, 32 - head);
    let last = l.load_at(vector, len - 32).and_not(l.load_at(EDGE, tail.len()));

    let mut middles = [middle; BANDS];
    let mut sums = [l.zero(); BANDS];
    for band in 0..BANDS {
        let row = &rows[band * band_len..][..len];
        middles[band] = &row[head..].as_chunks().0[..middle.len()];
        sums[band] = l.load_at(row, 0) & first;
    }
    for i in 0..middle.len() {
        let chunk = l.load(&middle[i]);
        for band in 0..BANDS {
            sums[band] ^= l.load(&middles[band][i]) & chunk;
        }
    }
    for band in 0..BANDS {
        sums[band] ^= l.load_at(&rows[band * band_len..][..len], len - 32) & last;
    }

    unroll!(bit in [2 1 0] {
        trade(&mut sums, bit, 5 + bit);
        for band in 0..1 << bit {
            sums[band] ^= sums[band + (1 << bit)];
        }
    });
    unroll!(shift in [16 8 4 2 1] {
        sums[0] ^= sums[0].shr(shift);
    });
    sums[0]
}
