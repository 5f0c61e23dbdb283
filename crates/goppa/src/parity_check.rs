//! A code's parity-check matrix, in systematic or semi-systematic form (ISO draft, §7.2).

use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch, kernel};
use codekem_math::field::Sliced;
use codekem_math::matrix::BitMatrix;

/// μ: how many of the last pivots may move in semi-systematic form. They stay within ν = 64 columns.
const MOVABLE: usize = 32;

/// The blocks of scratch that a matrix of `rows` = Mt by n takes, and then its reduction.
pub const fn scratch_blocks(rows: usize, n: usize) -> usize {
    BitMatrix::blocks(rows, n) + BitMatrix::reduce_blocks(rows)
}

/// The matrix (I | T) of the code of `g` and `support`, if its first Mt columns are independent.
pub fn systematic<'a, L: Lanes, const M: usize>(
    l: L,
    g: &[u16],
    support: &[u16],
    mut scratch: Scratch<'a>,
) -> Option<BitMatrix<'a>> {
    let rows = M * (g.len() - 1);
    // 71% of codes fail, and their left square shows it at a fraction of the cost.
    let mut trial = scratch.lend();
    if !build::<L, M>(l, g, &support[..rows], &mut trial).reduce(l, 0..rows, trial) {
        return None;
    }
    let mut matrix = build::<L, M>(l, g, support, &mut scratch);
    matrix.reduce(l, 0..rows, scratch).then_some(matrix)
}

/// Which of the 64 columns from Mt − 32 on hold the last 32 pivots.
pub struct Pivots {
    first: usize,
    /// For each pivot, a word with one bit set.
    columns: [u64; MOVABLE],
}

impl Pivots {
    /// The selection of a matrix in plain systematic form, as the secret key stores it.
    pub const UNMOVED: u64 = (1 << MOVABLE) - 1;

    /// A bit for each chosen column.
    pub fn selection(&self) -> u64 {
        self.columns.iter().fold(0, |all, column| all | column)
    }

    /// Makes in `items` the swaps that moved the pivots to the diagonal.
    pub fn swap(&self, items: &mut [u16]) {
        let items = &mut items[self.first..][..64];
        for (i, column) in self.columns.iter().enumerate() {
            for j in i + 1..64 {
                let difference = (items[i] ^ items[j]) & Mask::low_bit(column >> j).word() as u16;
                items[i] ^= difference;
                items[j] ^= difference;
            }
        }
    }

    /// The pivots of the last 32 rows, if they have 32.
    fn find(matrix: &BitMatrix, first: usize) -> Option<Self> {
        let mut rows: [u64; MOVABLE] = core::array::from_fn(|i| matrix.bits(first + i, first));
        let mut columns = [0; MOVABLE];
        for i in 0..MOVABLE {
            let occupied = rows[i..].iter().fold(0, |all, row| all | row);
            let column = occupied & codekem_arch::ct::opaque(occupied.wrapping_neg());
            for j in i + 1..MOVABLE {
                rows[i] ^= rows[j] & !Mask::nonzero(rows[i] & column).word();
            }
            for j in i + 1..MOVABLE {
                rows[j] ^= rows[i] & Mask::nonzero(rows[j] & column).word();
            }
            columns[i] = column;
        }
        // A code that fails is thrown away.
        Mask::nonzero(columns[MOVABLE - 1]).declassify().then_some(Self { first, columns })
    }

    fn swap_columns(&self, matrix: &mut BitMatrix) {
        for row in 0..self.first + MOVABLE {
            let before = matrix.bits(row, self.first);
            let mut bits = before;
            for (i, column) in self.columns.iter().enumerate() {
                let pair = column ^ 1 << i;
                let both = bits & pair;
                // The two bits differ just when `both` is neither empty nor the whole pair.
                bits ^= pair & (Mask::nonzero(both) & Mask::nonzero(both ^ pair)).word();
            }
            matrix.add_bits(row, self.first, before ^ bits);
        }
    }
}

/// Whether a matrix of `rows` by n has the room that [`semi_systematic`] needs.
pub const fn can_move_pivots(rows: usize, n: usize) -> bool {
    MOVABLE <= rows && rows + MOVABLE <= n
}

/// The matrix (I | T) of the code whose support is `support` after [`Pivots::swap`], if the
/// (32, 64)-semi-systematic form exists. It nearly always does.
pub fn semi_systematic<'a, L: Lanes, const M: usize>(
    l: L,
    g: &[u16],
    support: &[u16],
    mut scratch: Scratch<'a>,
) -> Option<(BitMatrix<'a>, Pivots)> {
    let rows = M * (g.len() - 1);
    assert!(can_move_pivots(rows, support.len()));
    let first = rows - MOVABLE;
    let mut matrix = build::<L, M>(l, g, support, &mut scratch);
    if !matrix.reduce(l, 0..first, scratch.lend()) {
        return None;
    }
    let pivots = Pivots::find(&matrix, first)?;
    pivots.swap_columns(&mut matrix);
    matrix.reduce(l, first..rows, scratch).then_some((matrix, pivots))
}

/// Rows Mi to Mi + M − 1 are the bits of αⱼ^i / g(αⱼ): just the planes of a [`Sliced`].
fn build<'a, L: Lanes, const M: usize>(
    l: L,
    g: &[u16],
    support: &[u16],
    scratch: &mut Scratch<'a>,
) -> BitMatrix<'a> {
    let mut matrix = BitMatrix::new(scratch, M * (g.len() - 1), support.len());
    for (strip, support) in matrix.strips().zip(support.chunks(Block::BITS)) {
        let alpha = Sliced::<M>::from_elements(l, support);
        kernel!(l, {
            let mut entry = Sliced::ZERO;
            for &coefficient in g.iter().rev() {
                entry.mul(l, &alpha);
                entry.add(l, &Sliced::splat(l, coefficient));
            }
            entry.invert(l);
            for planes in strip.as_chunks_mut().0 {
                *planes = entry.0;
                entry.mul(l, &alpha);
            }
        });
    }
    matrix
}
