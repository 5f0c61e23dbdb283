//! The matrices S and P that hide a generator matrix in McEliece's textbook key S·G·P.

use super::bits::write_numbers;
use super::{Lap, Params, STACK, bits};
use crate::mceliece::{padding, shake};
use alloc::{vec, vec::Vec};
use codekem_arch::{Backend, Block, Scratch, dispatch, scrubbed};
use codekem_math::matrix::{BitMatrix, add_row_parities};
use codekem_math::wiped::Wiped;
use shake::XofReader;

/// A random matrix is singular at most 72% of the time, so this many fail with probability 2⁻²⁵⁰.
const MAX_ATTEMPTS: usize = 512;

/// What undoes S and P.
pub(super) struct Scrambler {
    params: Params,
    /// P moves coordinate j of a word to `places[j]`.
    places: Wiped<u16>,
    /// The k columns of S⁻¹, each in whole bytes.
    inverse: Wiped<u8>,
}

impl Scrambler {
    /// Draws S and P for G = (Tᵀ | I), given the rows of T. Also gives the n columns of S·G·P.
    pub fn generate(
        backend: Backend,
        params: Params,
        t_rows: &[u8],
        seed: &[u8; 32],
        lap: Lap,
    ) -> Result<(Self, Vec<u8>), &'static str> {
        let (n, k, len) = (params.n(), params.k(), params.k().div_ceil(8));
        let (places, inverse) = (Wiped::zeros(n), Wiped::zeros(k * len));
        let mut scrambler = Self { params, places, inverse };
        let mut memory = Wiped::scratch(BitMatrix::blocks(n, 2 * k) + BitMatrix::reduce_blocks(n));
        scrubbed::<STACK, _>(|| {
            let mut stream = shake(65, &[seed]);
            shuffle(&mut scrambler.places, &mut stream);
            lap("permutation P");

            let found = (0..MAX_ATTEMPTS).any(|_| {
                stream.read(&mut scrambler.inverse);
                scrambler.inverse.chunks_mut(len).for_each(|column| column[len - 1] &= !padding(k));
                let mut scratch = Scratch::new(&mut memory);
                let mut square = matrix_of(&mut scratch, k, k, scrambler.inverse.chunks(len));
                dispatch!(backend, |l| square.reduce(l, 0..k, scratch))
            });
            found.then_some(()).ok_or("found no invertible matrix S")?;
            lap("matrix S");

            let columns = scrambler.public_columns(backend, t_rows, Scratch::new(&mut memory));
            lap("product SGP");
            Ok((scrambler, columns))
        })
    }

    /// The columns of S·G are the rows of T·Sᵀ and of Sᵀ, and one elimination gives both:
    ///
    /// ```text
    /// ( S⁻ᵀ  I )      ( I   Sᵀ  )
    /// (  T   0 )  →   ( 0  T·Sᵀ )
    /// ```
    ///
    /// A pivot is the first row that will do, and S⁻ᵀ is invertible, so no row of T is ever one.
    fn public_columns(&self, backend: Backend, t_rows: &[u8], mut scratch: Scratch) -> Vec<u8> {
        let (n, k, len) = (self.params.n(), self.params.k(), self.params.k().div_ceil(8));
        let rows = self.inverse.chunks(len).chain(t_rows.chunks(len));
        let mut matrix = matrix_of(&mut scratch, n, 2 * k, rows);
        (0..k).for_each(|row| matrix.add_bits(row, k + row, 1));
        let mut product = Wiped::zeros(n * len);
        dispatch!(backend, |l| {
            assert!(matrix.reduce(l, 0..k, scratch), "S is invertible");
            matrix.write_columns(l, k, k, &mut product);
        });

        let (right, left) = product.split_at(k * len);
        let mut columns = vec![0; n * len];
        for (column, &place) in left.chunks(len).chain(right.chunks(len)).zip(&*self.places) {
            columns[usize::from(place) * len..][..len].copy_from_slice(column);
        }
        columns
    }

    /// `word`·P⁻¹.
    pub fn unpermute(&self, word: &[u8]) -> Wiped<u8> {
        let mut unpermuted = Wiped::zeros(word.len());
        for (byte, places) in unpermuted.iter_mut().zip(self.places.chunks(8)) {
            let bit = |place: u16| word[usize::from(place / 8)] >> (place % 8) & 1;
            *byte = places.iter().rfold(0, |byte, &place| byte << 1 | bit(place));
        }
        unpermuted
    }

    /// Applies P to the ascending positions of an error.
    pub fn permute(&self, error: &mut [u32]) {
        error.iter_mut().for_each(|position| *position = self.places[*position as usize].into());
        error.sort_unstable();
    }

    /// Writes `scrambled`·S⁻¹ over the zeros of `message`.
    pub fn unscramble(&self, backend: Backend, scrambled: &[u8], message: &mut [u8]) {
        dispatch!(backend, |l| add_row_parities(l, &self.inverse, scrambled, message, 0));
    }

    /// The bytes that P and S⁻¹ take.
    pub const fn len(params: Params) -> usize {
        2 * params.n() + (params.k() * params.k()).div_ceil(8)
    }

    /// Appends P, and then S⁻¹.
    pub fn write(&self, out: &mut Vec<u8>) {
        write_numbers(&self.places, out);
        let (k, start) = (self.params.k(), out.len());
        out.resize(start + (k * k).div_ceil(8), 0);
        bits::join_rows(&self.inverse, k, &mut out[start..]);
    }

    /// Reads and checks the [`len`](Self::len) bytes that [`write`](Self::write) gave.
    pub fn read(params: Params, bytes: &[u8]) -> Result<Self, &'static str> {
        let (n, k) = (params.n(), params.k());
        let (places, joined) = bytes.split_at(2 * n);
        let (places, mut inverse) = (Wiped::read(places), Wiped::zeros(k * k.div_ceil(8)));
        if !places.distinct_below(n) {
            return Err("the secret key's P is not a permutation");
        }
        if !bits::has_len(joined, k * k) {
            return Err("a padding bit of the secret key is set");
        }
        bits::split_rows(joined, k, &mut inverse);
        Ok(Self { params, places, inverse })
    }
}

/// Writes a uniform permutation, by Fisher and Yates's shuffle.
fn shuffle(places: &mut [u16], stream: &mut impl XofReader) {
    for i in 0..places.len() {
        // j must be able to equal i, or only cyclic permutations appear. Reducing 128 bits
        // leaves a bias below 2⁻¹¹⁵, and needs no retry.
        let mut bytes = [0; 16];
        stream.read(&mut bytes);
        let j = u128::from_le_bytes(bytes) % (i as u128 + 1);
        places[i] = i as u16;
        places.swap(i, j as usize);
    }
}

/// A matrix whose rows start with these bytes, and go on with zeros.
fn matrix_of<'a, 'r>(
    scratch: &mut Scratch<'a>,
    height: usize,
    width: usize,
    rows: impl Iterator<Item = &'r [u8]> + Clone,
) -> BitMatrix<'a> {
    let mut matrix = BitMatrix::new(scratch, height, width);
    for (i, strip) in matrix.strips().enumerate() {
        for (block, row) in strip.iter_mut().zip(rows.clone()) {
            let part = row.chunks(size_of::<Block>()).nth(i).unwrap_or(&[]);
            *block = Block::ZERO;
            block[..part.len()].copy_from_slice(part);
        }
    }
    matrix
}
