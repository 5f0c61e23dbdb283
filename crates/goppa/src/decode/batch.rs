//! Decoding up to 256 syndromes of one systematic code at once, each to exactly t errors.
//!
//! The words are public and only Mt bits long, so they select columns of the secret matrix
//! αⱼ^k / g(αⱼ)² by table look-up, and need no FFT. Berlekamp-Massey then has a word in each lane.
//! Only the search for roots is left to each word alone.

use super::{Decoder, Word};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch};
use codekem_math::field::Sliced;
use codekem_math::matrix::{add_selected, selection_blocks};
use codekem_math::recurrence::{MAX_DEGREE, connection_polynomials};
use codekem_math::transpose::{Square, transpose_square};
use codekem_math::{benes, fft};

/// The squares that hold the bits of 2t syndromes.
const fn squares(m: usize, t: usize) -> usize {
    (2 * t * m).div_ceil(Block::BITS)
}

/// The blocks that hold a word of Mt bits.
const fn strips(m: usize, t: usize) -> usize {
    (m * t).div_ceil(Block::BITS)
}

/// The scratch that [`Decoder::locators`] needs.
pub const fn batch_blocks(m: usize, t: usize) -> usize {
    let kept = (t + 1) * Scratch::blocks_for::<u16>(Block::BITS) + fft::blocks(m) * m;
    let syndromes = squares(m, t) * Block::BITS;
    let summing = syndromes + strips(m, t) * (Block::BITS + 2 * m) + selection_blocks(Block::BITS);
    let solving = (4 * t + 2) * m;
    kept + syndromes + if summing > solving { summing } else { solving }
}

/// The error locators of a batch of words.
pub struct Locators<'a, const M: usize> {
    /// Each coefficient, constant term first, for every word.
    coefficients: &'a [[u16; Block::BITS]],
    /// A bit for each word, set if its locator has degree t.
    full: Block,
    values: &'a mut [Sliced<M>],
}

impl<const M: usize> Decoder<'_, M> {
    /// Finds the locators of up to 256 public words. Each is given by its first ⌈Mt/8⌉ bytes, and
    /// is zero from bit Mt on.
    pub fn locators<'a, L: Lanes>(
        &self,
        l: L,
        words: &[&[u8]],
        mut scratch: Scratch<'a>,
    ) -> Locators<'a, M> {
        assert!(M >= 9 && words.len() <= Block::BITS);
        let t = self.t;
        let coefficients = scratch.take::<[u16; Block::BITS]>(t + 1);
        let values = scratch.take(fft::blocks(M));
        let sums: &mut [Block] = scratch.take(squares(M, t) * Block::BITS);
        self.power_sums(l, words, sums.as_chunks_mut().0, scratch.lend());

        let syndromes: &[Sliced<M>] = bytemuck::cast_slice(&sums[..2 * t * M]);
        let (sigma, spare) = (scratch.take(t + 1), scratch.take(3 * t + 1));
        let full = connection_polynomials(l, syndromes, sigma, spare);
        for (sliced, elements) in sigma.iter().rev().zip(&mut *coefficients) {
            sliced.write_elements(l, elements);
        }
        Locators { coefficients, full, values }
    }

    /// Writes the error of the `i`-th word, and returns whether it is one of weight t.
    pub fn error<L: Lanes>(
        &self,
        l: L,
        locators: &mut Locators<M>,
        i: usize,
        error: &mut Word,
    ) -> Mask {
        let locator = &mut [0; MAX_DEGREE + 1][..=self.t];
        locator.iter_mut().zip(locators.coefficients).for_each(|(own, all)| *own = all[i]);
        let weight = self.find_roots(l, locator, locators.values, &mut error[..fft::blocks(M)]);
        Mask::low_bit((locators.full[i / 8] >> (i % 8)).into()) & Mask::equal(weight, self.t as u64)
    }

    /// Writes the bit planes of the 2t syndromes, with a lane for each word.
    fn power_sums<L: Lanes>(
        &self,
        l: L,
        words: &[&[u8]],
        sums: &mut [Square],
        mut scratch: Scratch,
    ) {
        let (rows, strips) = (M * self.t, strips(M, self.t));
        let stride = strips * size_of::<Block>();
        let bits: &mut [u8] = scratch.take(words.len() * stride);
        bits.fill(0);
        for (row, word) in bits.chunks_exact_mut(stride).zip(words) {
            row[..rows.div_ceil(8)].copy_from_slice(&word[..rows.div_ceil(8)]);
        }
        let (support, weights) = (scratch.take(strips), scratch.take(strips));
        self.first_places(l, support, |block, plane| position_plane(block, M - 1 - plane));
        let all_weights = self.weights.as_chunks().0.as_chunks::<M>().0;
        self.first_places(l, weights, |block, plane| Block(all_weights[block][plane]));

        sums.as_flattened_mut().fill(Block::ZERO);
        let columns: &mut [Block] = scratch.take(sums.len() * Block::BITS);
        for (strip, (alpha, power)) in support.iter().zip(weights).enumerate() {
            for planes in &mut columns.as_chunks_mut().0[..2 * self.t] {
                *planes = power.0;
                power.mul(l, alpha);
            }
            let (first, count) = (Block::BITS * strip, Block::BITS.min(rows - Block::BITS * strip));
            for (square, sums) in columns.as_chunks_mut().0.iter_mut().zip(&mut *sums) {
                transpose_square(l, square);
                let (terms, sums) = (&square[..count], &mut sums[..words.len()]);
                add_selected(l, (&bits[first / 8..], stride), terms, sums, scratch.lend());
            }
        }
        sums.iter_mut().for_each(|square| transpose_square(l, square));
    }

    /// Takes an element for each of the FFT's positions, by block and plane, and writes those
    /// that belong to the word's first places.
    fn first_places<L: Lanes>(
        &self,
        l: L,
        elements: &mut [Sliced<M>],
        planes: impl Fn(usize, usize) -> Block,
    ) {
        let word = &mut [Block::ZERO; fft::MAX_BLOCKS][..fft::blocks(M)];
        for plane in 0..M {
            word.iter_mut().enumerate().for_each(|(block, bits)| *bits = planes(block, plane));
            benes::permute(l, word, self.control);
            elements.iter_mut().zip(&*word).for_each(|(sliced, bits)| sliced.0[plane] = *bits);
        }
    }
}

/// Bit `slot` of each position in a block. For M ≥ 9, an element is its position reversed.
fn position_plane(block: usize, slot: usize) -> Block {
    Block(core::array::from_fn(|byte| match slot {
        0..3 => !codekem_arch::SLOT_CLEAR[slot] as u8,
        _ => ((32 * block + byte) as u32 >> (slot - 3) & 1).wrapping_neg() as u8,
    }))
}
