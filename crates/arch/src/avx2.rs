//! 256-bit vectors on x86-64.
//!
//! AVX-512 runs the same source. With it the compiler has twice the registers, and merges logic
//! into VPTERNLOG and pairs of shifts into rotations.

#![allow(unsafe_code)]

use crate::lanes::{bitwise_operators, exchange_in_words};
use crate::{Block, Features, Lanes, Target, Vector};
use core::arch::{asm, x86_64::*};

/// Proof that this processor has AVX2, BMI1, BMI2, POPCNT and PCLMULQDQ, and perhaps more.
#[derive(Clone, Copy)]
pub struct X86<const HAS_AVX512: bool>(());

/// Proof of just those.
pub type Avx2 = X86<false>;

/// Proof of AVX-512 F, VL, BW and DQ as well.
pub type Avx512 = X86<true>;

/// One `ymm` register. Only an [`X86`] makes one, so it carries the same proof.
#[derive(Clone, Copy)]
pub struct Ymm<const HAS_AVX512: bool>(pub(crate) __m256i);

/// Calls intrinsics that touch no memory, in a method of a type that proves them.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: the method's `self` exists, so detection found the instructions.
        unsafe { $call }
    };
}
pub(crate) use avx2;

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "popcnt", "pclmulqdq");
        features::get().then_some(Self(()))
    }
}

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(features, "avx512f", "avx512vl", "avx512bw", "avx512dq", "fma");
        Avx2::detect().and(features::get().then_some(Self(())))
    }
}

// SAFETY: one comes from `detect`, or from a `Ymm`, which came from one.
unsafe impl<const HAS_AVX512: bool> Target for X86<HAS_AVX512> {
    const FEATURES: Features = if HAS_AVX512 { Features::Avx512 } else { Features::Avx2 };
}

impl<const HAS_AVX512: bool> Lanes for X86<HAS_AVX512> {
    type V = Ymm<HAS_AVX512>;
    type Nibbles = Block;

    #[inline(always)]
    fn load(self, bytes: &[u8; 32]) -> Self::V {
        // SAFETY: the reference covers the 32 bytes read, and `self` proves AVX2.
        Ymm(unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self::V {
        // SAFETY: the references cover the 16 bytes read from each, and `self` proves AVX2.
        Ymm(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_table(self, table: &[u8; 16]) -> Self::V {
        // SAFETY: the reference covers the 16 bytes read, and `self` proves AVX2.
        Ymm(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())) })
    }

    #[inline(always)]
    fn nibbles(self, bytes: Self::V) -> Block {
        bytes.block()
    }

    #[inline(always)]
    fn lookup(self, nibbles: &Block, table: Self::V) -> Self::V {
        Ymm(avx2!(_mm256_shuffle_epi8(table.0, self.load(nibbles).0)))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::V {
        Ymm(avx2!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Self::V {
        Ymm(avx2!(_mm256_set1_epi32(lane as i32)))
    }

    #[inline(always)]
    fn splat16(self, half: u16) -> Self::V {
        Ymm(avx2!(_mm256_set1_epi16(half as i16)))
    }

    #[inline(always)]
    fn splat8(self, byte: u8) -> Self::V {
        Ymm(avx2!(_mm256_set1_epi8(byte as i8)))
    }
}

bitwise_operators!(
    [const HAS_AVX512: bool] Ymm<HAS_AVX512>,
    |a, b| Ymm(avx2!(_mm256_and_si256(a.0, b.0))),
    Ymm(avx2!(_mm256_or_si256(a.0, b.0))),
    Ymm(avx2!(_mm256_xor_si256(a.0, b.0)))
);

impl<const HAS_AVX512: bool> Ymm<HAS_AVX512> {
    /// The result of a comparison. With AVX-512 the compiler must not know it for one: it would load
    /// under an opmask, and which bytes such a load touches would depend on a secret.
    #[inline(always)]
    fn mask(value: __m256i) -> Self {
        if HAS_AVX512 { Self(value).opaque() } else { Self(value) }
    }
}

impl<const HAS_AVX512: bool> Vector for Ymm<HAS_AVX512> {
    #[inline(always)]
    fn block(self) -> Block {
        // SAFETY: both types are 32 plain bytes.
        unsafe { core::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn shl(self, count: usize) -> Self {
        Self(avx2!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(count as i32))))
    }

    #[inline(always)]
    fn shr(self, count: usize) -> Self {
        Self(avx2!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(count as i32))))
    }

    #[inline(always)]
    fn drop_first_byte(self) -> Self {
        let high_half = avx2!(_mm256_permute2x128_si256::<0x81>(self.0, self.0));
        Self(avx2!(_mm256_alignr_epi8::<1>(high_half, self.0)))
    }

    #[inline(always)]
    fn spread_bit(self, bit: usize) -> Self {
        Self::mask(avx2!(_mm256_srai_epi32::<31>(self.shl(31 - bit).0)))
    }

    #[inline(always)]
    fn eq8(self, other: Self) -> Self {
        Self::mask(avx2!(_mm256_cmpeq_epi8(self.0, other.0)))
    }

    #[inline(always)]
    fn shuffle8(self, sources: Self) -> Self {
        Self(avx2!(_mm256_shuffle_epi8(self.0, sources.0)))
    }

    #[inline(always)]
    fn eq16(self, other: Self) -> Self {
        Self::mask(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn eq32(self, other: Self) -> Self {
        Self::mask(avx2!(_mm256_cmpeq_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn spread_tops8(self) -> Self {
        Self::mask(avx2!(_mm256_cmpgt_epi8(_mm256_setzero_si256(), self.0)))
    }

    #[inline(always)]
    fn add16(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn sub16(self, other: Self) -> Self {
        Self(avx2!(_mm256_sub_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn max16(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn add32(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn sub32(self, other: Self) -> Self {
        Self(avx2!(_mm256_sub_epi32(self.0, other.0)))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        match HAS_AVX512 {
            // This is one VPTERNLOG. A blend would go through an opmask.
            true => no ^ (self & (yes ^ no)),
            false => Self(avx2!(_mm256_blendv_epi8(no.0, yes.0, self.0))),
        }
    }

    #[inline(always)]
    fn funnel32(self, next: Self, counts: Self) -> Self {
        /// A count of 32 clears a lane. Given the intrinsic, the compiler spends a mask on that.
        #[inline]
        #[target_feature(enable = "avx2")]
        fn shift_left(lanes: __m256i, counts: __m256i) -> __m256i {
            let shifted;
            // SAFETY: the instruction is AVX2's, and touches only these registers.
            unsafe {
                asm!(
                    "vpsllvd {}, {}, {}",
                    lateout(ymm_reg) shifted,
                    in(ymm_reg) lanes,
                    in(ymm_reg) counts,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            shifted
        }
        let rest = X86::<HAS_AVX512>(()).splat32(32).sub32(counts);
        avx2!(Self(_mm256_srlv_epi32(self.0, counts.0)) | Self(shift_left(next.0, rest.0)))
    }

    #[inline(always)]
    fn rotate32(self, sources: Self) -> Self {
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, sources.0)))
    }

    #[inline(always)]
    fn arrange(self, order: [usize; 4]) -> Self {
        let halves = |i: usize| (2 * order[i] as i64) * 0x1_0000_0001 + (1 << 32);
        let sources = avx2!(_mm256_setr_epi64x(halves(0), halves(1), halves(2), halves(3)));
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, sources)))
    }

    #[inline(always)]
    fn min_max32(self, other: Self) -> (Self, Self) {
        avx2!((Self(_mm256_min_epu32(self.0, other.0)), Self(_mm256_max_epu32(self.0, other.0))))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn exchange(self, other: Self, slot: usize) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        let (a, b) = match slot {
            0..4 => return exchange_in_words(X86::<HAS_AVX512>(()), self, other, slot),
            4 => avx2!((
                _mm256_blend_epi16::<0xaa>(a, other.shl(16).0),
                _mm256_blend_epi16::<0xaa>(self.shr(16).0, b),
            )),
            5 => avx2!((
                _mm256_blend_epi32::<0xaa>(a, other.shl(32).0),
                _mm256_blend_epi32::<0xaa>(self.shr(32).0, b),
            )),
            6 => avx2!((_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b))),
            _ => avx2!((
                _mm256_permute2x128_si256::<0x20>(a, b),
                _mm256_permute2x128_si256::<0x31>(a, b),
            )),
        };
        (Self(a), Self(b))
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn hide(mut value: __m256i) -> __m256i {
            // SAFETY: the assembly is empty.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) value, options(nomem, nostack, preserves_flags));
            }
            value
        }
        Self(avx2!(hide(self.0)))
    }
}
