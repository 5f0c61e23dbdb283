//! Carry-less products by PCLMULQDQ on 128 bits, or by VPCLMULQDQ on 256 or 512.

#![allow(unsafe_code)]

use super::VectorOf;
use crate::avx2::{Avx2, Avx512, X86, Ymm, avx2};
use crate::{Block, Carryless, Features, Lanes, Target, Vector, Words};
use core::arch::x86_64::*;

/// Proof that this processor has VPCLMULQDQ as well as what [`Avx2`] proves.
#[derive(Clone, Copy)]
pub struct Vpclmul(pub(crate) Avx2);

/// Proof that this processor has VPCLMULQDQ and GFNI as well as what [`Avx512`] proves.
#[derive(Clone, Copy)]
pub struct Gfni(pub(crate) Avx512);

impl Vpclmul {
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(features, "vpclmulqdq");
        Avx2::detect().filter(|_| features::get()).map(Self)
    }
}

impl Gfni {
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(features, "vpclmulqdq", "gfni");
        Avx512::detect().filter(|_| features::get()).map(Self)
    }
}

// SAFETY: one comes from `detect`, or from a caller that has promised the same.
unsafe impl Target for Vpclmul {
    const FEATURES: Features = Features::Vpclmul;
}

// SAFETY: only `detect` makes one.
unsafe impl Target for Gfni {
    const FEATURES: Features = Features::Gfni;
}

/// Defines a register of words, from the intrinsics of its width.
macro_rules! words {
    ($name:ident($raw:ty), $xor:ident, $multiply:ident, $low:ident, $high:ident) => {
        /// A register. Only the proof of its multiplier makes one.
        #[derive(Clone, Copy)]
        #[repr(C, packed(32))]
        pub struct $name($raw);

        impl core::ops::BitXor for $name {
            type Output = Self;

            #[cfg_attr(not(unoptimized), inline(always))]
            fn bitxor(self, other: Self) -> Self {
                Self(avx2!($xor(self.0, other.0)))
            }
        }

        // SAFETY: it is plain bytes, and is named only by units that prove its instructions.
        unsafe impl Words for $name {
            #[cfg_attr(not(unoptimized), inline(always))]
            fn multiply_wide(self, other: Self) -> [Self; 2] {
                let (a, b) = (self.0, other.0);
                avx2!([Self($multiply::<0x00>(a, b)), Self($multiply::<0x11>(a, b))])
            }

            #[cfg_attr(not(unoptimized), inline(always))]
            fn split([even, odd]: [Self; 2]) -> [Self; 2] {
                avx2!([Self($low(even.0, odd.0)), Self($high(even.0, odd.0))])
            }
        }
    };
}
words!(
    TwoWords(__m128i),
    _mm_xor_si128,
    _mm_clmulepi64_si128,
    _mm_unpacklo_epi64,
    _mm_unpackhi_epi64
);
words!(
    FourWords(__m256i),
    _mm256_xor_si256,
    _mm256_clmulepi64_epi128,
    _mm256_unpacklo_epi64,
    _mm256_unpackhi_epi64
);
words!(
    EightWords(__m512i),
    _mm512_xor_si512,
    _mm512_clmulepi64_epi128,
    _mm512_unpacklo_epi64,
    _mm512_unpackhi_epi64
);

impl<const HAS_AVX512: bool> Carryless for X86<HAS_AVX512> {
    type L = Self;
    type W = TwoWords;

    #[inline(always)]
    fn lanes(self) -> Self {
        self
    }

    #[inline(always)]
    fn square(self, a: &Block) -> [Block; 2] {
        let [low, high] = halves(self.load(a));
        let (low, high) = (low.multiply_wide(low), high.multiply_wide(high));
        [join::<HAS_AVX512>(low[0], low[1]).block(), join::<HAS_AVX512>(high[0], high[1]).block()]
    }

    #[inline(always)]
    fn scale(self, a: VectorOf<Self>, word: u64) -> [VectorOf<Self>; 2] {
        let ([low, high], [word, _]) = (halves(a), halves(self.splat(word)));
        let (low, high) = (low.multiply_wide(word), high.multiply_wide(word));
        [join(low[0], high[0]), join(low[1], high[1])]
    }
}

#[inline(always)]
fn halves<const HAS_AVX512: bool>(Ymm(a): Ymm<HAS_AVX512>) -> [TwoWords; 2] {
    avx2!([TwoWords(_mm256_castsi256_si128(a)), TwoWords(_mm256_extracti128_si256::<1>(a))])
}

#[inline(always)]
fn join<const HAS_AVX512: bool>(low: TwoWords, high: TwoWords) -> Ymm<HAS_AVX512> {
    Ymm(avx2!(_mm256_set_m128i(high.0, low.0)))
}

/// Implements [`Carryless`] for a unit that has VPCLMULQDQ.
macro_rules! wide_carryless {
    ($unit:ty, $lanes:ty, $words:ty $(, $($more:tt)+)?) => {
        impl Carryless for $unit {
            type L = $lanes;
            type W = $words;

            #[inline(always)]
            fn lanes(self) -> $lanes {
                self.0
            }

            #[inline(always)]
            fn square(self, a: &Block) -> [Block; 2] {
                let words = FourWords(self.0.load(a).arrange([0, 2, 1, 3]).0);
                let [low, high] = words.multiply_wide(words);
                [Ymm::<false>(low.0).block(), Ymm::<false>(high.0).block()]
            }

            #[inline(always)]
            fn scale(self, a: VectorOf<Self>, word: u64) -> [VectorOf<Self>; 2] {
                let [even, odd] = FourWords(a.0).multiply_wide(FourWords(self.0.splat(word).0));
                [Ymm(even.0), Ymm(odd.0)]
            }

            $($($more)+)?
        }
    };
}
wide_carryless!(Vpclmul, Avx2, FourWords);
wide_carryless!(
    Gfni,
    Avx512,
    EightWords,
    #[inline(always)]
    fn multiply_bytes(self, a: Ymm<true>, b: Ymm<true>) -> Ymm<true> {
        Ymm(avx2!(_mm256_gf2p8mul_epi8(a.0, b.0)))
    }
);
