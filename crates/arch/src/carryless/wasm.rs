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

/// The carry-less form of an integer product. Each factor is cut into `N` parts that have every
/// `N`th bit, so far apart that no sum of products of bits carries into the next bit that is kept.
#[inline(always)]
fn without_carries<const N: usize>(
    [a, b]: [v128; 2],
    first_part: u32,
    multiply: impl Fn(v128, v128) -> v128,
) -> v128 {
    let part = |bits, index| v128_and(bits, u32x4_splat(first_part << index));
    let mut product = u64x2_splat(0);
    for k in 0..N {
        let mut sum = u64x2_splat(0);
        for i in 0..N {
            sum = v128_xor(sum, multiply(part(a, i), part(b, (N + k - i) % N)));
        }
        product = v128_or(product, part(sum, k));
    }
    product
}

// These two are calls because V8 makes all of a function's products first, and then spills them.

/// The products of four lanes, each of which is below 2¹⁶.
#[inline(never)]
fn four_of_16_bits(a: v128, b: v128) -> v128 {
    without_carries::<3>([a, b], 0x4924_9249, |a, b| u32x4_mul(a, b))
}

/// The products of the first two lanes, as words.
#[inline(never)]
fn two_of_32_bits(a: v128, b: v128) -> v128 {
    without_carries::<4>([a, b], 0x1111_1111, |a, b| u64x2_extmul_low_u32x4(a, b))
}

/// The low and the high halves of the products of four lanes, by Karatsuba's method.
#[inline(always)]
fn four_of_32_bits(a: v128, b: v128) -> [v128; 2] {
    let [a_low, b_low] = [a, b].map(|it| v128_and(it, u32x4_splat(0xffff)));
    let [a_high, b_high] = [a, b].map(|it| u32x4_shr(it, 16));
    let (low, high) = (four_of_16_bits(a_low, b_low), four_of_16_bits(a_high, b_high));
    let sums = four_of_16_bits(v128_xor(a_low, a_high), v128_xor(b_low, b_high));
    let middle = v128_xor(sums, v128_xor(low, high));
    [v128_xor(low, u32x4_shl(middle, 16)), v128_xor(high, u32x4_shr(middle, 16))]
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
        let [bottoms, tops] = four_of_32_bits(self.0, other.0);
        let low = u32x4_shuffle::<0, 4, 2, 6>(bottoms, tops);
        let high = u32x4_shuffle::<1, 5, 3, 7>(bottoms, tops);
        let [a_sums, b_sums] = [self.0, other.0].map(|it| {
            v128_xor(u32x4_shuffle::<0, 2, 1, 3>(it, it), u32x4_shuffle::<1, 3, 0, 2>(it, it))
        });
        let sums = two_of_32_bits(a_sums, b_sums);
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
