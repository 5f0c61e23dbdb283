//! The product of a public matrix and a secret one that is 256 columns wide.
//!
//! This is the Four Russians' method with its tables in memory. The public bits choose the
//! entries, so the addresses say nothing of the secret ones.

use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};

/// The bits that choose an entry. The tables for a word of 64 must fit the first-level cache.
const WIDTH: usize = 6;
const TABLES: usize = 64_usize.div_ceil(WIDTH);

/// The scratch that [`add_selected`] needs.
pub const SELECTION_BLOCKS: usize = TABLES << WIDTH;

/// Adds `terms[j]` to `sums[i]` wherever row i of a public matrix has bit j.
///
/// The rows start `stride` bytes apart in `rows`, and have a bit for each of at least 57 terms.
pub fn add_selected<L: Lanes>(
    l: L,
    (rows, stride): (&[u8], usize),
    terms: &[Block],
    sums: &mut [Block],
    mut scratch: Scratch,
) {
    let tables: &mut [[Block; 1 << WIDTH]] = scratch.take(SELECTION_BLOCKS).as_chunks_mut().0;
    let len = terms.len().div_ceil(8);
    assert!(len >= 8 && rows.len() + stride >= sums.len() * stride + len);
    kernel!(l, {
        let tables = &mut tables[..TABLES];
        for first in (0..len).step_by(8) {
            // The last word overlaps the one before, and the bits that they share count once.
            let start = first.min(len - 8);
            let fresh = 8 * first..terms.len().min(8 * first + 64);
            for (i, table) in tables.iter_mut().enumerate() {
                table[0] = Block::ZERO;
                for bit in 0..WIDTH {
                    let j = 8 * start + WIDTH * i + bit;
                    let term = l.load(if fresh.contains(&j) { &terms[j] } else { &Block::ZERO });
                    for entry in 0..1 << bit {
                        table[entry + (1 << bit)] = (l.load(&table[entry]) ^ term).block();
                    }
                }
            }
            for (i, sum) in sums.iter_mut().enumerate() {
                let word = u64::from_le_bytes(rows[i * stride + start..][..8].as_chunks().0[0]);
                let mut total = l.load(sum);
                for i in 0..TABLES {
                    total ^= l.load(&tables[i][(word >> (WIDTH * i)) as usize % (1 << WIDTH)]);
                }
                *sum = total.block();
            }
        }
    })
}
