//! Carry-less products from integer ones. These are constant-time wherever multiplication is.

use crate::portable::{Portable, Quad};
use crate::{Block, Carryless, SLOT_CLEAR, Words, ct};

/// Keeps every fourth bit of each factor, so that no sum of at most 15 products of bits carries
/// into the next bit that is kept. For that, the lowest four bits of `a` go one at a time.
#[inline(always)]
fn multiply_words(a: u64, b: u64) -> u128 {
    const FOURTHS: u128 = u128::MAX / 0xf;
    let part = |word: u64, i: usize| u128::from(word & (FOURTHS << i) as u64);
    let mut product = 0;
    for k in 0..4 {
        let sum = (0..4).fold(0, |sum, i| sum ^ (part(a & !0xf, i) * part(b, (4 + k - i) % 4)));
        // `opaque` keeps the optimiser from turning a product with one bit into a branch.
        product ^= (sum & FOURTHS << k) ^ (u128::from(ct::opaque(a & 1 << k)) * u128::from(b));
    }
    product
}

/// Two words, each in little-endian order.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct TwoWords([u64; 2]);

impl core::ops::BitXor for TwoWords {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

// SAFETY: it is 16 plain bytes, and its methods are safe code.
unsafe impl Words for TwoWords {
    #[inline(never)]
    fn multiply_wide(self, other: Self) -> [Self; 2] {
        [0, 1].map(|i| {
            let product = multiply_words(u64::from_le(self.0[i]), u64::from_le(other.0[i]));
            Self([(product as u64).to_le(), ((product >> 64) as u64).to_le()])
        })
    }

    #[inline]
    fn split([Self(even), Self(odd)]: [Self; 2]) -> [Self; 2] {
        [Self([even[0], odd[0]]), Self([even[1], odd[1]])]
    }
}

impl Carryless for Portable {
    type L = Self;
    type W = TwoWords;

    fn lanes(self) -> Self {
        self
    }

    #[inline(never)]
    fn scale(self, Quad(a): Quad, word: u64) -> [Quad; 2] {
        [0, 1].map(|i| {
            let (low, high) = (multiply_words(a[i], word), multiply_words(a[i + 2], word));
            Quad([low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64])
        })
    }

    /// Squaring moves bit i to bit 2i.
    fn square(self, a: &Block) -> [Block; 2] {
        let spread = |bits: u64, slot: usize| (bits | bits << (1 << slot)) & SLOT_CLEAR[slot];
        let mut square = [Block::ZERO; 2];
        for i in 0..8 {
            square[i / 4].set_word(i % 4, (0..5).rev().fold(a.lane(i).into(), spread));
        }
        square
    }
}
