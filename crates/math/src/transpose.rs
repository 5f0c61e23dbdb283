//! Transpositions built from [`Vector::exchange`].

use codekem_arch::{Block, Lanes, Vector, kernel};

/// A square of 256 × 256 bits, a block to a row.
pub type Square = [Block; Block::BITS];

/// Trades rows for columns.
pub fn transpose_square<L: Lanes>(l: L, square: &mut Square) {
    kernel!(l, {
        trade_rows::<L, 8>(l, square, 0);
        trade_rows::<L, 8>(l, square, 3);
        trade_rows::<L, 4>(l, square, 6);
    })
}

/// Trades log₂ N bits of the row's number, from `first` on, for those of the column's.
#[inline(always)]
fn trade_rows<L: Lanes, const N: usize>(l: L, square: &mut Square, first: usize) {
    let stride = 1 << first;
    for group in 0..Block::BITS / N {
        let top = group % stride + group / stride * stride * N;
        let mut rows = [l.zero(); N];
        for i in 0..N {
            rows[i] = l.load(&square[(top + i * stride) % Block::BITS]);
        }
        trade(&mut rows, 0, first);
        trade(&mut rows, 1, first + 1);
        if N == 8 {
            trade(&mut rows, 2, first + 2);
        }
        for i in 0..N {
            square[(top + i * stride) % Block::BITS] = rows[i].block();
        }
    }
}

/// Applies [`Vector::exchange`] to each block of `low` and its partner in `high`.
#[inline(always)]
pub(crate) fn exchange_all<L: Lanes>(l: L, low: &mut [Block], high: &mut [Block], slot: usize) {
    for (a, b) in low.iter_mut().zip(high) {
        let (first, second) = l.load(a).exchange(l.load(b), slot);
        (*a, *b) = (first.block(), second.block());
    }
}

/// Trades bit `bit` of the array index for bit `slot` of the position in a vector.
#[inline(always)]
pub(crate) fn trade<V: Vector, const N: usize>(vectors: &mut [V; N], bit: usize, slot: usize) {
    for pair in 0..N / 2 {
        let low = pair + (pair >> bit << bit);
        let high = low + (1 << bit);
        (vectors[low], vectors[high]) = vectors[low].exchange(vectors[high], slot);
    }
}

/// Turns eight rows of bits into columns of one byte, or back: bit `r` of byte `y` of vector
/// `b` trades places with bit `8y + b` of row `r`.
#[inline(always)]
pub(crate) fn transpose_bits<V: Vector>(rows: &mut [V; 8]) {
    trade(rows, 0, 0);
    trade(rows, 1, 1);
    trade(rows, 2, 2);
}

/// Transposes the 4 × 4 words of four vectors.
#[inline(always)]
pub(crate) fn transpose_words<V: Vector>(rows: &mut [V; 4]) {
    trade(rows, 1, 7);
    trade(rows, 0, 6);
}

/// The same from memory, where the loads do half of the work.
#[inline(always)]
pub(crate) fn load_transposed<L: Lanes>(l: L, rows: [&[u8; 32]; 4]) -> [L::V; 4] {
    let mut vectors = [l.zero(); 4];
    for i in 0..4 {
        let (first, second) = (rows[i % 2].as_chunks().0, rows[i % 2 + 2].as_chunks().0);
        vectors[i] = l.load_halves(&first[i / 2], &second[i / 2]);
    }
    trade(&mut vectors, 0, 6);
    vectors
}

/// Transposes the 8 × 8 lanes of 16 bits in each half of eight vectors.
#[inline(always)]
pub fn transpose_halves<V: Vector>(rows: &mut [V; 8]) {
    trade(rows, 0, 4);
    trade(rows, 1, 5);
    trade(rows, 2, 6);
}

/// Transposes the 16 × 16 bytes in each half of sixteen vectors.
#[inline(always)]
pub(crate) fn transpose_bytes<V: Vector>(rows: &mut [V; 16]) {
    trade(rows, 0, 3);
    trade(rows, 1, 4);
    trade(rows, 2, 5);
    trade(rows, 3, 6);
}

/// Evaluates `body` with the run-time `slot < 8` turned into a constant.
macro_rules! with_slot {
    ($slot:ident, $body:expr) => {
        with_slot!($slot, $body, 0 1 2 3 4 5 6 7)
    };
    ($slot:ident, $body:expr, $($value:literal)*) => {
        match $slot {
            $($value => {
                let $slot: usize = $value;
                $body
            })*
            _ => unreachable!("a vector has eight slots"),
        }
    };
}
pub(crate) use with_slot;
