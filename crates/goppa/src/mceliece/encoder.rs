//! The kernel of Encode: (I | T)·e, for a T that comes in pieces of any size.
//!
//! Cut e into a head of mt bits and a tail of k. The product is head + T·tail, so each row of T
//! adds one bit, its inner product with the tail.
//!
//! # Contract
//!
//! Call [`Encoder::start`] on a blank encoder, [`Encoder::absorb`] with the bytes of T in order,
//! then [`Encoder::finish`]. Branches and addresses depend on the pieces' lengths and alignment,
//! and not on e. The encoder holds parts of e, so its owner wipes it, and the stack.

use super::Params;
use super::bits::{ErrorVector, padding};
use super::params::{MAX_N, MAX_ROWS};
use codekem_arch::{Backend, dispatch, wipe};
use codekem_math::matrix::{add_row_parities, parity};

pub(super) struct Encoder {
    /// The last k bits of e, and then zeros.
    tail: [u8; MAX_N / 8],
    /// The first mt bits of e, plus as much of T·tail as has been seen.
    sum: [u8; MAX_ROWS / 8],
    /// The bytes of T that have been seen.
    absorbed: usize,
}

impl Encoder {
    pub const BLANK: Self = Self { tail: [0; _], sum: [0; _], absorbed: 0 };

    /// Cuts `e` in two. Its bits from n on must be zero.
    pub fn start(&mut self, params: &Params, e: &ErrorVector) {
        let e: &[u8] = bytemuck::cast_slice(&e.blocks);

        let head_len = params.syndrome_len();
        self.sum[..head_len].copy_from_slice(&e[..head_len]);
        self.sum[head_len - 1] &= !padding(params.rows());

        let (rest, shift) = (&e[params.rows() / 8..], params.rows() % 8);
        self.tail[..rest.len()].copy_from_slice(rest);
        // In the size 6960119 the tail starts inside a byte. It moves down a word at a time.
        if shift != 0 {
            let word_at = |byte: usize| u64::from_le_bytes(rest[byte..][..8].as_chunks().0[0]);
            let words = &mut self.tail.as_chunks_mut().0[..params.row_len().div_ceil(8)];
            for (i, word) in words.iter_mut().enumerate() {
                *word = (word_at(8 * i) >> shift | word_at(8 * i + 1) << (8 - shift)).to_le_bytes();
            }
        }
    }

    /// Takes the next bytes of T, which must not reach past its end.
    pub fn absorb(&mut self, backend: Backend, params: &Params, mut piece: &[u8]) {
        assert!(piece.len() <= params.public_key_len() - self.absorbed);
        let row_len = params.row_len();
        let tail = &self.tail[..row_len];
        while !piece.is_empty() {
            let (row, offset) = (self.absorbed / row_len, self.absorbed % row_len);
            let part;
            if offset == 0 && piece.len() >= row_len {
                // All the whole rows, which are read as eight streams side by side.
                (part, piece) = piece.split_at(piece.len() / row_len * row_len);
                dispatch!(backend, |l| add_row_parities(l, part, tail, &mut self.sum, row));
            } else {
                // A part of one row, at either end of the piece.
                (part, piece) = piece.split_at(piece.len().min(row_len - offset));
                self.sum[row / 8] ^= parity(part, &tail[offset..]) << (row % 8);
            }
            self.absorbed += part.len();
        }
    }

    /// Writes the product, with its padding bits zero. All of T must have been taken.
    pub fn finish(&self, params: &Params, c0: &mut [u8]) {
        assert_eq!(self.absorbed, params.public_key_len());
        c0.copy_from_slice(&self.sum[..params.syndrome_len()]);
    }

    /// How many bytes of T have been taken.
    pub fn absorbed(&self) -> usize {
        self.absorbed
    }

    pub fn wipe(&mut self) {
        wipe(&mut self.tail);
        wipe(&mut self.sum);
    }
}
