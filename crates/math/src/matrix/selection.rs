//! The product of a public matrix and a secret one that is 256 columns wide.
//!
//! This is the Four Russians' method with its tables in memory. The public bits choose the
//! entries, so the addresses say nothing of the secret ones.

use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};
use core::array::from_fn;

/// The bits that choose an entry. The tables for a word of 64 must fit the first-level cache.
const WIDTH: usize = 6;
const TABLES: usize = 64_usize.div_ceil(WIDTH);
type Tables = [[Block; 1 << WIDTH]; TABLES];

/// The words of a row that are fetched together.
const STRIP: usize = 4;

/// The scratch that [`add_selected`] needs for so many rows.
pub const fn selection_blocks(rows: usize) -> usize {
    (TABLES << WIDTH) + Scratch::blocks_for::<u64>(STRIP * rows)
}

/// Adds `terms[j]` to `sums[i]` wherever row i of a public matrix has bit j.
///
/// The rows start `stride` bytes apart in `rows`. Each has a bit for every term, and at least 32
/// bytes.
pub fn add_selected<L: Lanes>(
    l: L,
    (rows, stride): (&[u8], usize),
    terms: &[Block],
    sums: &mut [Block],
    mut scratch: Scratch,
) {
    let tables: &mut [Tables] = bytemuck::cast_slice_mut(scratch.take::<Block>(TABLES << WIDTH));
    let strip: &mut [u64] = scratch.take(STRIP * sums.len());
    let (len, height) = (terms.len().div_ceil(8).max(8 * STRIP), sums.len());
    assert!(height > 0 && rows.len() + stride >= height * stride + len);
    kernel!(l, {
        let tables = &mut tables[0];
        for first in (0..len).step_by(8 * STRIP) {
            // The last strip overlaps the one before, and the bits that they share count once.
            let start = first.min(len - 8 * STRIP);
            fetch(&rows[start..], stride, strip);
            let fresh = |j| terms.get(j).filter(|_| j >= 8 * first);
            let columns = (8 * start..terms.len()).step_by(64).zip(strip.chunks_exact(height));
            for (place, words) in columns.skip((first - start) / 8) {
                tabulate(l, tables, |j| fresh(place + j));
                for (sum, &word) in sums.iter_mut().zip(words) {
                    *sum = (l.load(sum) ^ select(l, tables, word)).block();
                }
            }
        }
    })
}

/// Copies the first words of each row into columns. The rows are far apart, and a loop that does
/// nothing else waits for many of them at once.
#[inline(always)]
fn fetch(rows: &[u8], stride: usize, strip: &mut [u64]) {
    let height = strip.len() / STRIP;
    let mut columns = strip.chunks_exact_mut(height);
    let mut columns: [_; STRIP] = from_fn(|_| &mut columns.next().unwrap()[..height]);
    for i in 0..height {
        let words = rows[i * stride..][..8 * STRIP].as_chunks().0;
        for (column, word) in columns.iter_mut().zip(words) {
            column[i] = u64::from_le_bytes(*word);
        }
    }
}

/// Makes every sum of each few terms of a word. A missing term is zero.
#[inline(always)]
fn tabulate<'a, L: Lanes>(l: L, tables: &mut Tables, term: impl Fn(usize) -> Option<&'a Block>) {
    for (i, table) in tables.iter_mut().enumerate() {
        table[0] = Block::ZERO;
        for bit in 0..WIDTH {
            let term = l.load(term(WIDTH * i + bit).unwrap_or(&Block::ZERO));
            for entry in 0..1 << bit {
                table[entry + (1 << bit)] = (l.load(&table[entry]) ^ term).block();
            }
        }
    }
}

/// The sum of the terms that a word has bits for.
#[inline(always)]
fn select<L: Lanes>(l: L, tables: &Tables, word: u64) -> L::V {
    let mut totals = [l.zero(); 2];
    for (i, table) in tables.iter().enumerate() {
        // One shift and one mask give the offset in bytes, where an index would take two shifts.
        let bits = if i == 0 { word << 5 } else { word >> (WIDTH * i - 5) };
        let offset = bits as usize & (((1 << WIDTH) - 1) << 5);
        totals[i % 2] ^= l.load_at(bytemuck::cast_slice(table), offset);
    }
    totals[0] ^ totals[1]
}
