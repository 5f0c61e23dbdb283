//! Carry-less products from WebAssembly's products of 32-bit lanes.

#![allow(unsafe_code)]

use crate::portable::Portable;
use crate::simd128::{Pair, Simd128};
use crate::{Block, Carryless, Lanes, Words};
use core::arch::wasm32::*;

/// One register.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct TwoWords(v128);

impl core::ops::BitXor for TwoWords {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }
}

/// Every fourth bit, from bit `first` on.
#[inline(always)]
fn fourths(bits: v128, first: usize) -> v128 {
    v128_and(bits, u32x4_splat(0x1111_1111 << first))
}

/// The carry-less form of a product of two pairs of lanes. Each factor is cut into its fourths, so
/// that no sum of at most eight products of bits carries into the next bit that is kept.
#[inline(always)]
fn without_carries(a: v128, b: v128, multiply: impl Fn(v128, v128) -> v128) -> v128 {
    let mut product = u64x2_splat(0);
    for k in 0..4 {
        let mut sum = u64x2_splat(0);
        for i in 0..4 {
            sum = v128_xor(sum, multiply(fourths(a, i), fourths(b, (4 + k - i) % 4)));
        }
        product = v128_or(product, fourths(sum, k));
    }
    product
}

// SAFETY: it is 16 plain bytes, and the target has its instructions.
unsafe impl Words for TwoWords {
    #[inline(always)]
    fn multiply_wide(self, other: Self) -> [Self; 2] {
        Self::split(self.multiply(other))
    }

    #[inline(always)]
    fn split([Self(even), Self(odd)]: [Self; 2]) -> [Self; 2] {
        [Self(u64x2_shuffle::<0, 2>(even, odd)), Self(u64x2_shuffle::<1, 3>(even, odd))]
    }

    /// By Karatsuba's method on the halves of each word.
    #[inline(never)]
    fn multiply(self, other: Self) -> [Self; 2] {
        // The low halves of both words, and then their high halves.
        let [a, b] = [self.0, other.0].map(|it| u32x4_shuffle::<0, 2, 1, 3>(it, it));
        let [a_sums, b_sums] = [a, b].map(|it| v128_xor(it, u64x2_shuffle::<1, 0>(it, it)));
        let low = without_carries(a, b, |a, b| u64x2_extmul_low_u32x4(a, b));
        let high = without_carries(a, b, |a, b| u64x2_extmul_high_u32x4(a, b));
        let sums = without_carries(a_sums, b_sums, |a, b| u64x2_extmul_low_u32x4(a, b));
        let middle = v128_xor(sums, v128_xor(low, high));
        [Self(v128_xor(low, u64x2_shl(middle, 32))), Self(v128_xor(high, u64x2_shr(middle, 32)))]
    }
}

impl Carryless for Simd128 {
    type L = Self;
    type W = TwoWords;

    #[inline(always)]
    fn lanes(self) -> Self {
        self
    }

    #[inline(always)]
    fn scale(self, Pair([low, high]): Pair, word: u64) -> [Pair; 2] {
        let word = TwoWords(self.splat(word).0[0]);
        let (low, high) = (TwoWords(low).multiply_wide(word), TwoWords(high).multiply_wide(word));
        [Pair([low[0].0, high[0].0]), Pair([low[1].0, high[1].0])]
    }

    fn square(self, a: &Block) -> [Block; 2] {
        Portable.square(a)
    }
}
