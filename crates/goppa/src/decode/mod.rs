//! Decoding up to t errors with Berlekamp-Massey.
//!
//! A square-free g and g² define the same binary code, so a word has 2t syndromes
//! Sₖ = Σ vⱼ·αⱼ^k / g(αⱼ)². All work is in the FFT's order; the secret support is a Beneš
//! network from that order to the word's.
//!
//! # Why the error needs no re-encoding
//!
//! Suppose the syndromes' shortest recurrence has length L ≤ t, and its polynomial has L roots
//! in the support. Then there are nonzero cⱼ in GF(2^M) at those places such that
//! E = Σ cⱼ / (x − αⱼ) and V = Σ vⱼ / (x − αⱼ) agree modulo g². The derivative of g² is zero,
//! so their derivatives agree too. As v is binary, V′ = V². Hence E′ + E² ≡ 0 mod g², and
//! taking square roots, Σ √(cⱼ + cⱼ²) / (x − αⱼ) ≡ 0 mod g. That sum's numerator has degree
//! below t, so it is zero and every cⱼ is 1: the roots are an error with the word's syndrome.

mod batch;

pub use batch::{Locators, batch_blocks};

use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Vector, kernel};
use codekem_math::field::Sliced;
use codekem_math::recurrence::{MAX_DEGREE, minimal_polynomial};
use codekem_math::{benes, fft, sparse};

/// A word of any code, in its first n bits.
pub type Word = [Block; fft::MAX_BLOCKS];

/// The values of a polynomial over any field, in their first blocks.
type Values<const M: usize> = [Sliced<M>; fft::MAX_BLOCKS];

/// The bytes that [`with_weights`] gives for GF(2^m).
pub const fn weights_len(m: usize) -> usize {
    fft::blocks(m) * m * size_of::<Block>()
}

/// Computes 1 / g(α)² for every α, which is all that decoding needs of g, and lends it to `then`.
pub fn with_weights<L: Lanes, const M: usize, R>(
    l: L,
    g: &[u16],
    then: impl FnOnce(&[u8]) -> R,
) -> R {
    #[inline(never)]
    fn fill<L: Lanes, const M: usize>(l: L, g: &[u16], weights: &mut [Sliced<M>]) {
        let values: &mut Values<M> = &mut [Sliced::ZERO; fft::MAX_BLOCKS];
        let values = &mut values[..weights.len()];
        fft::evaluate(l, g, values);
        values.iter_mut().for_each(|value| value.square(l));
        Sliced::invert_all(l, values, weights);
    }
    let weights: &mut Values<M> = &mut [Sliced::ZERO; fft::MAX_BLOCKS];
    let weights = &mut weights[..fft::blocks(M)];
    fill(l, g, weights);
    then(bytemuck::cast_slice(weights))
}

/// What is needed to decode one code over GF(2^M).
pub struct Decoder<'a, const M: usize> {
    /// The length of the code.
    pub n: usize,
    /// The degree of g.
    pub t: usize,
    /// The network that takes the FFT's position of αⱼ to place j.
    pub control: &'a [u8],
    /// What [`with_weights`] gives for g.
    pub weights: &'a [u8],
}

impl<const M: usize> Decoder<'_, M> {
    /// Replaces `word`, whose bits from n on are zero, by its error.
    ///
    /// Returns whether the word was within t of a codeword, and the error's weight if so.
    pub fn decode<L: Lanes>(&self, l: L, word: &mut Word) -> (Mask, u64) {
        self.decode_in_steps(l, word, &mut |_| ())
    }

    /// As [`decode`](Self::decode), calling `lap` with the name of each step as it ends.
    #[inline(never)]
    pub fn decode_in_steps<L: Lanes>(
        &self,
        l: L,
        word: &mut Word,
        lap: &mut dyn FnMut(&'static str),
    ) -> (Mask, u64) {
        assert_eq!(self.weights.len(), weights_len(M));
        let word = &mut word[..fft::blocks(M)];
        let values: &mut Values<M> = &mut [Sliced::ZERO; fft::MAX_BLOCKS];
        let values = &mut values[..word.len()];

        benes::unpermute(l, word, self.control);
        kernel!(l, {
            let weights = self.weights.as_chunks().0.as_chunks::<M>().0;
            for ((value, weight), bits) in values.iter_mut().zip(weights).zip(&*word) {
                for i in 0..M {
                    value.0[i] = (l.load(&weight[i]) & l.load(bits)).block();
                }
            }
        });
        let syndromes = &mut [0; 2 * MAX_DEGREE][..2 * self.t];
        fft::power_sums(l, values, syndromes);
        lap("double-size syndrome");

        let locator = &mut [0; MAX_DEGREE + 1][..=self.t];
        let length = minimal_polynomial::<L, M>(l, syndromes, locator);
        lap("Berlekamp-Massey");

        let weight = self.find_roots(l, locator, values, word);
        lap("root finding");
        (Mask::equal(weight, length) & Mask::less(length, self.t as u64 + 1), weight)
    }

    /// Marks the places of the locator's roots in `word`, and counts them. `values` is spare.
    fn find_roots<L: Lanes>(
        &self,
        l: L,
        locator: &[u16],
        values: &mut [Sliced<M>],
        word: &mut [Block],
    ) -> u64 {
        fft::evaluate(l, locator, values);
        kernel!(l, {
            for (bits, value) in word.iter_mut().zip(&*values) {
                *bits = l.splat(!0).and_not(value.nonzero(l)).block();
            }
        });
        benes::permute(l, word, self.control);
        kernel!(l, truncate(word, self.n))
    }
}

/// Clears the bits from `n` on, and counts the others.
#[inline(always)]
fn truncate(word: &mut [Block], n: usize) -> u64 {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(word);
    let used = n.div_ceil(8);
    bytes[used..].fill(0);
    bytes[used - 1] &= 0xff >> (8 * used - n);
    sparse::weight(word)
}
