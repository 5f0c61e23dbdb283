//! Carry-less products by PCLMULQDQ on 128 bits, or by VPCLMULQDQ on 256.

#![allow(unsafe_code)]

use crate::avx2::{Avx2, Ymm, avx2, target};
use crate::{Carryless, Lanes, Vector};
use core::arch::x86_64::*;

/// Proof that this processor has VPCLMULQDQ as well as what [`Avx2`] proves.
#[derive(Clone, Copy)]
pub struct Vpclmul(pub(crate) Avx2);

impl Vpclmul {
    pub(crate) fn detect(avx2: Avx2) -> Option<Self> {
        cpufeatures::new!(features, "vpclmulqdq");
        features::get().then_some(Self(avx2))
    }
}

target!(Vpclmul, "avx2,bmi1,bmi2,popcnt,pclmulqdq,vpclmulqdq");

/// The low and high halves of each 128-bit product, by Karatsuba's method, given the intrinsics
/// of one width.
macro_rules! multiply_128 {
    ($a:expr, $b:expr, $clmul:ident, $xor:ident, $shuffle:ident, $up:ident, $down:ident) => {{
        let (a, b) = ($a, $b);
        let (low, high) = ($clmul::<0x00>(a, b), $clmul::<0x11>(a, b));
        let sums = $clmul::<0x00>($xor(a, $shuffle::<0x4e>(a)), $xor(b, $shuffle::<0x4e>(b)));
        let middle = $xor(sums, $xor(low, high));
        ($xor(low, $up::<8>(middle)), $xor(high, $down::<8>(middle)))
    }};
}

impl Avx2 {
    #[inline(always)]
    fn halves(self, a: Ymm) -> (__m128i, __m128i) {
        avx2!((_mm256_castsi256_si128(a.0), _mm256_extracti128_si256::<1>(a.0)))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply_halves(self, a: __m128i, b: __m128i) -> Ymm {
        let (low, high) = avx2!(multiply_128!(
            a,
            b,
            _mm_clmulepi64_si128,
            _mm_xor_si128,
            _mm_shuffle_epi32,
            _mm_bslli_si128,
            _mm_bsrli_si128
        ));
        Ymm(avx2!(_mm256_set_m128i(high, low)))
    }

    #[inline(always)]
    fn square_half(self, a: __m128i) -> Ymm {
        Ymm(avx2!(_mm256_set_m128i(
            _mm_clmulepi64_si128::<0x11>(a, a),
            _mm_clmulepi64_si128::<0x00>(a, a)
        )))
    }
}

impl Carryless for Avx2 {
    type L = Self;

    #[inline(always)]
    fn lanes(self) -> Self {
        self
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply(self, a: Ymm, b: Ymm) -> [Ymm; 2] {
        let ((a0, a1), (b0, b1)) = (self.halves(a), self.halves(b));
        let (low, high) = (self.multiply_halves(a0, b0), self.multiply_halves(a1, b1));
        let (a_sum, b_sum) = avx2!((_mm_xor_si128(a0, a1), _mm_xor_si128(b0, b1)));
        let middle = (self.multiply_halves(a_sum, b_sum) ^ low ^ high).0;
        [
            low ^ Ymm(avx2!(_mm256_permute2x128_si256::<0x08>(middle, middle))),
            high ^ Ymm(avx2!(_mm256_permute2x128_si256::<0x81>(middle, middle))),
        ]
    }

    #[inline(always)]
    fn square(self, a: Ymm) -> [Ymm; 2] {
        let (low, high) = self.halves(a);
        [self.square_half(low), self.square_half(high)]
    }

    #[inline(always)]
    fn scale(self, a: Ymm, word: u64) -> [Ymm; 2] {
        let ((low, high), word) = (self.halves(a), avx2!(_mm_cvtsi64_si128(word as i64)));
        avx2!([
            Ymm(_mm256_set_m128i(
                _mm_clmulepi64_si128::<0x00>(high, word),
                _mm_clmulepi64_si128::<0x00>(low, word)
            )),
            Ymm(_mm256_set_m128i(
                _mm_clmulepi64_si128::<0x01>(high, word),
                _mm_clmulepi64_si128::<0x01>(low, word)
            )),
        ])
    }
}

impl Vpclmul {
    /// The low halves of both 128-bit products, and the high halves.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply_halves(self, a: Ymm, b: Ymm) -> (Ymm, Ymm) {
        let (low, high) = avx2!(multiply_128!(
            a.0,
            b.0,
            _mm256_clmulepi64_epi128,
            _mm256_xor_si256,
            _mm256_shuffle_epi32,
            _mm256_bslli_epi128,
            _mm256_bsrli_epi128
        ));
        (Ymm(low), Ymm(high))
    }

    /// The low half of `a` and the high half of `b`.
    #[inline(always)]
    fn straddle(self, a: Ymm, b: Ymm) -> Ymm {
        Ymm(avx2!(_mm256_blend_epi32::<0xf0>(a.0, b.0)))
    }

    /// The high half of `a`, then the low half of `b`.
    #[inline(always)]
    fn cross(self, a: Ymm, b: Ymm) -> Ymm {
        Ymm(avx2!(_mm256_permute2x128_si256::<0x21>(a.0, b.0)))
    }
}

impl Carryless for Vpclmul {
    type L = Avx2;

    #[inline(always)]
    fn lanes(self) -> Avx2 {
        self.0
    }

    /// One pass gives a₀b₀ and a₁b₁, and one more the two cross terms.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply(self, a: Ymm, b: Ymm) -> [Ymm; 2] {
        let (low, high) = self.multiply_halves(a, b);
        let (cross_low, cross_high) = self.multiply_halves(a, self.cross(b, b));
        // The product's third quarter, then its second.
        let inner =
            self.cross(low ^ cross_high, high ^ cross_low) ^ self.straddle(cross_high, cross_low);
        [self.straddle(low, inner), self.straddle(inner, high)]
    }

    /// With one product in each half of the vectors, Karatsuba's method wastes none: three
    /// passes for two products, not four.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply_two(self, a: [Ymm; 2], b: [Ymm; 2]) -> [[Ymm; 2]; 2] {
        let ((a0, a1), (b0, b1)) = (a[0].exchange(a[1], 7), b[0].exchange(b[1], 7));
        let (low, high) = (self.multiply_halves(a0, b0), self.multiply_halves(a1, b1));
        let (middle, both) = (self.multiply_halves(a0 ^ a1, b0 ^ b1), low.1 ^ high.0);
        let lows = low.0.exchange(both ^ low.0 ^ middle.0, 7);
        let highs = (both ^ high.1 ^ middle.1).exchange(high.1, 7);
        [[lows.0, highs.0], [lows.1, highs.1]]
    }

    #[inline(always)]
    fn square(self, a: Ymm) -> [Ymm; 2] {
        let a = avx2!(_mm256_permute4x64_epi64::<0xd8>(a.0));
        avx2!([
            Ymm(_mm256_clmulepi64_epi128::<0x00>(a, a)),
            Ymm(_mm256_clmulepi64_epi128::<0x11>(a, a))
        ])
    }

    #[inline(always)]
    fn scale(self, a: Ymm, word: u64) -> [Ymm; 2] {
        let word = self.0.splat(word);
        avx2!([
            Ymm(_mm256_clmulepi64_epi128::<0x00>(a.0, word.0)),
            Ymm(_mm256_clmulepi64_epi128::<0x01>(a.0, word.0))
        ])
    }
}
