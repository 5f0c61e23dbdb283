//! Carry-less products from integer ones. These are constant-time wherever multiplication is.

use crate::portable::{Portable, Words};
use crate::{Block, Carryless, SLOT_CLEAR, Vector};

/// Keeps every fifth bit of each factor, so that no sum of at most 13 products of bits carries
/// into the next bit that is kept.
#[inline(always)]
fn multiply_words(a: u64, b: u64) -> u128 {
    const FIFTHS: u128 = 0x2108_4210_8421_0842_1084_2108_4210_8421;
    let part = |word: u64, i: usize| u128::from(word & (FIFTHS << i) as u64);
    let mut product = 0;
    for k in 0..5 {
        let sum = (0..5).fold(0, |sum, i| sum ^ (part(a, i) * part(b, (5 + k - i) % 5)));
        product |= sum & FIFTHS << k;
    }
    product
}

/// The low and high halves of a product of 128 bits, by Karatsuba's method.
#[inline(never)]
fn multiply_pairs([a0, a1]: [u64; 2], [b0, b1]: [u64; 2]) -> [u128; 2] {
    let (low, high) = (multiply_words(a0, b0), multiply_words(a1, b1));
    let middle = multiply_words(a0 ^ a1, b0 ^ b1) ^ low ^ high;
    [low ^ middle << 64, high ^ middle >> 64]
}

/// [`Carryless::scale`] for a back end with no instruction for it.
#[inline(never)]
pub(crate) fn scale(a: &Block, word: u64) -> [Block; 2] {
    let product = |i| multiply_words(a.word(i), word);
    [0, 1].map(|i| join(product(i), product(i + 2)).block())
}

fn join(low: u128, high: u128) -> Words {
    Words([low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64])
}

impl Carryless for Portable {
    type L = Self;

    fn lanes(self) -> Self {
        self
    }

    fn multiply(
        self,
        Words([a0, a1, a2, a3]): Words,
        Words([b0, b1, b2, b3]): Words,
    ) -> [Words; 2] {
        let (low, high) = (multiply_pairs([a0, a1], [b0, b1]), multiply_pairs([a2, a3], [b2, b3]));
        let sum = multiply_pairs([a0 ^ a2, a1 ^ a3], [b0 ^ b2, b1 ^ b3]);
        let middle = [0, 1].map(|i| sum[i] ^ low[i] ^ high[i]);
        [join(low[0], low[1] ^ middle[0]), join(high[0] ^ middle[1], high[1])]
    }

    /// Squaring moves bit i to bit 2i.
    fn square(self, Words(a): Words) -> [Words; 2] {
        let spread = |i: usize| {
            let half = a[i / 2] >> (32 * (i % 2)) & 0xffff_ffff;
            (0..5).rev().fold(half, |bits, slot| (bits | bits << (1 << slot)) & SLOT_CLEAR[slot])
        };
        [Words([0, 1, 2, 3].map(spread)), Words([4, 5, 6, 7].map(spread))]
    }
}
