//! Carry-less products by PMULL on 64 bits, or by NEON's own on bytes.

#![allow(unsafe_code)]

use crate::neon::{Neon, Pair, neon};
use crate::{Block, Carryless, Features, Lanes, Target, Vector, Words};
use core::arch::aarch64::*;
use core::ops::BitXor;

/// Proof that this processor has PMULL on 64 bits, which comes with the AES instructions.
#[derive(Clone, Copy)]
pub struct Pmull(());

impl Pmull {
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(features, "aes");
        features::get().then_some(Self(()))
    }
}

// SAFETY: only `detect` makes one.
unsafe impl Target for Pmull {
    const FEATURES: Features = Features::Pmull;
}

/// One `q` register. Only a [`Pmull`] makes one that `HAS_PMULL`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Q<const HAS_PMULL: bool>(uint8x16_t);

impl<const HAS_PMULL: bool> BitXor for Q<HAS_PMULL> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(neon!(veorq_u8(self.0, other.0)))
    }
}

// SAFETY: it is 16 plain bytes, and only `Pmull` names the one that needs PMULL.
unsafe impl<const HAS_PMULL: bool> Words for Q<HAS_PMULL> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply_wide(self, other: Self) -> [Self; 2] {
        let [even, odd] = match HAS_PMULL {
            // SAFETY: `self` exists, so detection found the instructions.
            true => unsafe {
                let (a, b) = (vreinterpretq_p64_u8(self.0), vreinterpretq_p64_u8(other.0));
                let even = vmull_p64(vgetq_lane_p64::<0>(a), vgetq_lane_p64::<0>(b));
                [vreinterpretq_u8_p128(even), vreinterpretq_u8_p128(vmull_high_p64(a, b))]
            },
            false => multiply_by_bytes(self.0, other.0),
        };
        [Self(even), Self(odd)]
    }

    #[inline(always)]
    fn split([even, odd]: [Self; 2]) -> [Self; 2] {
        let (even, odd) = neon!((vreinterpretq_u64_u8(even.0), vreinterpretq_u64_u8(odd.0)));
        let (low, high) = neon!((vtrn1q_u64(even, odd), vtrn2q_u64(even, odd)));
        neon!([Self(vreinterpretq_u8_u64(low)), Self(vreinterpretq_u8_u64(high))])
    }
}

macro_rules! carryless {
    ($unit:ty, $has_pmull:literal) => {
        impl Carryless for $unit {
            type L = Neon;
            type W = Q<$has_pmull>;

            #[inline(always)]
            fn lanes(self) -> Neon {
                Neon
            }

            #[inline(always)]
            fn scale(self, Pair([low, high]): Pair, word: u64) -> [Pair; 2] {
                let word = Q::<$has_pmull>(Neon.splat(word).0[0]);
                let (low, high) = (Q(low).multiply_wide(word), Q(high).multiply_wide(word));
                [Pair([low[0].0, high[0].0]), Pair([low[1].0, high[1].0])]
            }

            /// A square has no cross terms, so products of bytes serve.
            #[inline(always)]
            fn square(self, a: &Block) -> [Block; 2] {
                let Pair([low, high]) = Neon.load(a);
                [Pair(multiply_bytes(low, low)).block(), Pair(multiply_bytes(high, high)).block()]
            }
        }
    };
}
carryless!(Neon, false);
carryless!(Pmull, true);

/// [`Words::multiply_wide`] by Horner's rule on the bytes of each word of `b`.
#[inline(never)]
fn multiply_by_bytes(a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
    neon!({
        let zero = vdupq_n_u8(0);
        let [mut even, mut odd] = [zero; 2];
        for i in (0..8).rev() {
            let bytes = vqtbl1q_u8(b, vcombine_u8(vdup_n_u8(i), vdup_n_u8(8 + i)));
            let [of_even, of_odd] = multiply_bytes(a, bytes);
            // The high byte of each product belongs one place further up than its low byte.
            even = veorq_u8(even, vuzp2q_u8(of_even, zero));
            odd = veorq_u8(odd, vuzp2q_u8(of_odd, zero));
            even = veorq_u8(vextq_u8::<15>(zero, even), vuzp1q_u8(of_even, zero));
            odd = veorq_u8(vextq_u8::<15>(zero, odd), vuzp1q_u8(of_odd, zero));
        }
        [even, odd]
    })
}

/// The sixteen products of a byte of `a` and a byte of `b`, each in 16 bits.
#[inline(always)]
fn multiply_bytes(a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
    let (a, b) = neon!((vreinterpretq_p8_u8(a), vreinterpretq_p8_u8(b)));
    let (low, high) = neon!((vmull_p8(vget_low_p8(a), vget_low_p8(b)), vmull_high_p8(a, b)));
    neon!([vreinterpretq_u8_p16(low), vreinterpretq_u8_p16(high)])
}
