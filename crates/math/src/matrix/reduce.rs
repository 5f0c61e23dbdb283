//! Gauss-Jordan elimination, a panel of 128 columns at a time.
//!
//! A panel's pivots are sought among 256 rows only, on a small copy that records its row
//! operations. The rest of the matrix then sees two products: one makes the pivot rows, and
//! one clears the panel from all others.

use super::combination::{Combination, MAX_SOURCES, SOURCES_BLOCKS, Sources};
use super::{BitMatrix, height};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};
use core::ops::Range;

const PANEL: usize = MAX_SOURCES;
const WINDOW: usize = Block::BITS;

/// A row of the small copy: its part of the panel, and which rows of the window it is a sum of.
type WindowRow = [Block; 2];

impl BitMatrix<'_> {
    /// The blocks of scratch that [`reduce`](Self::reduce) needs.
    pub const fn reduce_blocks(rows: usize) -> usize {
        let mixing = 2 * Combination::blocks(PANEL);
        let clearing = Combination::blocks(height(rows));
        2 * WINDOW + SOURCES_BLOCKS + mixing + clearing
    }

    /// Makes `columns` those of the identity matrix by row operations, given that the columns
    /// before them are already. Returns false if they are dependent.
    ///
    /// That answer is public: callers throw a failed matrix away. So is whether each window
    /// had full rank, but for a random matrix it has, except with probability 2⁻¹²⁸.
    #[must_use]
    pub fn reduce<L: Lanes>(&mut self, l: L, columns: Range<usize>, mut scratch: Scratch) -> bool {
        assert!(columns.end <= self.rows);
        let mut first = columns.start;
        while first < columns.end {
            let width = PANEL.min(columns.end - first);
            if self.reduce_panel(l, first, width, scratch.lend()) {
                first += width;
                continue;
            }
            if first + WINDOW >= self.rows {
                return false;
            }
            self.raise_pivot(l, first);
            if !self.reduce_panel(l, first, 1, scratch.lend()) {
                return false;
            }
            first += 1;
        }
        true
    }

    /// Reduces `width` columns from `first` on, unless the window's rows lack the rank.
    fn reduce_panel<L: Lanes>(
        &mut self,
        l: L,
        first: usize,
        width: usize,
        mut scratch: Scratch,
    ) -> bool {
        let panel = |row| {
            let bits =
                u128::from(self.bits(row, first + 64)) << 64 | u128::from(self.bits(row, first));
            bits & !0 >> (PANEL - width)
        };
        let window: &mut [WindowRow] = scratch.take(WINDOW.min(self.rows - first));
        for (i, row) in window.iter_mut().enumerate() {
            *row = [Block::ZERO; 2];
            row[0][..16].copy_from_slice(&panel(first + i).to_le_bytes());
            row[1][i / 8] = 1 << (i % 8);
        }
        if !reduce_window(l, window, width).declassify() {
            return false;
        }

        // Products add to their targets, so each pivot row's own term is left out.
        let history =
            |row: usize, half: usize| u128::from_le_bytes(window[row][1].as_chunks().0[half]);
        let own = Combination::new(l, &mut scratch, width, |row| history(row, 0) ^ 1 << row);
        let borrowed = Combination::new(l, &mut scratch, width, |row| history(row, 1));
        let after = first + width;
        let above = Combination::new(l, &mut scratch, first, panel);
        let below = Combination::new(l, &mut scratch, self.rows - after, |row| panel(after + row));

        let mut sources = Sources::new(&mut scratch);
        for strip in self.blocks.chunks_exact_mut(height(self.rows)).skip(first / Block::BITS) {
            sources.load(l, &strip[first..], window.len().min(PANEL));
            own.add(l, &sources, &mut strip[first..]);
            if window.len() > PANEL {
                sources.load(l, &strip[first + PANEL..], window.len() - PANEL);
                borrowed.add(l, &sources, &mut strip[first..]);
            }
            sources.load(l, &strip[first..], width);
            above.add(l, &sources, strip);
            below.add(l, &sources, &mut strip[after..]);
        }
        true
    }

    /// If the diagonal entry at `pivot` is zero, adds the first lower row that has a one there.
    fn raise_pivot<L: Lanes>(&mut self, l: L, pivot: usize) {
        for row in pivot + 1..self.rows {
            let add = Mask::low_bit(self.bits(row, pivot) & !self.bits(pivot, pivot));
            for strip in self.strips() {
                let added = l.load(&strip[row]) & l.splat(add.word());
                strip[pivot] = (l.load(&strip[pivot]) ^ added).block();
            }
        }
    }
}

/// Textbook elimination on the first `width` columns. Returns whether each had a pivot.
fn reduce_window<L: Lanes>(l: L, rows: &mut [WindowRow], width: usize) -> Mask {
    kernel!(l, {
        let mut missing = l.zero();
        for column in 0..width {
            let (lane, bit) = (column / 32 % 8, column % 32);
            let mut pivot = [l.zero(); 2];
            let mut wanted = l.splat(!0);
            let own = l.load_all(&rows[column]);
            for row in &rows[column..] {
                let has_one = l.splat32(row[0].lane(lane)).opaque().spread_bit(bit);
                let add = has_one & wanted;
                wanted = wanted.and_not(has_one);
                pivot = [pivot[0] ^ (add & l.load(&row[0])), pivot[1] ^ (add & l.load(&row[1]))];
            }
            missing = missing | wanted;

            // The pivot row is the first with a one, plus this row if that is another.
            let own_has_one = l.splat32(rows[column][0].lane(lane)).opaque().spread_bit(bit);
            for half in 0..2 {
                pivot[half] ^= own[half].and_not(own_has_one);
            }
            for row in rows.iter_mut() {
                let has_one = l.splat32(row[0].lane(lane)).opaque().spread_bit(bit);
                let [panel, history] = l.load_all(row);
                l.store_all(row, &[panel ^ (has_one & pivot[0]), history ^ (has_one & pivot[1])]);
            }
            l.store_all(&mut rows[column], &pivot);
        }
        !Mask::nonzero(missing.block().word(0))
    })
}
