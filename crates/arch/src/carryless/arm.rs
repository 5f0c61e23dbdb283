//! Carry-less products by PMULL on 64 bits, or by NEON's own on bytes.

#![allow(unsafe_code)]

use crate::neon::{Neon, Pair, neon};
use crate::{Carryless, Lanes, Target};
use core::arch::{aarch64::*, asm};

/// Proof that this processor has PMULL on 64 bits, which comes with the AES instructions.
#[derive(Clone, Copy)]
pub struct Pmull(());

impl Pmull {
    pub(crate) fn detect() -> Option<Self> {
        cpufeatures::new!(features, "aes");
        features::get().then_some(Self(()))
    }

    /// The products of the low words, and of the high words.
    #[inline(always)]
    fn multiply_words(self, a: uint8x16_t, b: uint8x16_t) -> Pair {
        // SAFETY: `self` exists, so detection found the instructions.
        unsafe {
            let (a, b) = (vreinterpretq_p64_u8(a), vreinterpretq_p64_u8(b));
            let low = vmull_p64(vgetq_lane_p64::<0>(a), vgetq_lane_p64::<0>(b));
            Pair([vreinterpretq_u8_p128(low), vreinterpretq_u8_p128(vmull_high_p64(a, b))])
        }
    }

    /// A product of 128 bits, as its outer terms and the middle one, which belongs 64 bits up.
    #[inline(always)]
    fn multiply_halves(self, a: uint8x16_t, b: uint8x16_t) -> (Pair, uint8x16_t) {
        let Pair([first, second]) = self.multiply_words(a, swap_words(b));
        (self.multiply_words(a, b), xor(first, second))
    }
}

impl Target for Pmull {
    #[inline(always)]
    fn kernel<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "aes")]
        fn enter<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` exists, so detection found the instructions.
        unsafe { enter(body) }
    }
}

impl Carryless for Pmull {
    type L = Neon;

    #[inline(always)]
    fn lanes(self) -> Neon {
        Neon
    }

    /// One level of Karatsuba's method. A second would save three PMULLs for ten other
    /// instructions. The middle terms are summed first and moved into place once.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply(self, Pair([a0, a1]): Pair, Pair([b0, b1]): Pair) -> [Pair; 2] {
        let (Pair([low0, low1]), low_middle) = self.multiply_halves(a0, b0);
        let (Pair([high0, high1]), high_middle) = self.multiply_halves(a1, b1);
        let (Pair([sum0, sum1]), sum_middle) = self.multiply_halves(xor(a0, a1), xor(b0, b1));
        let both = xor(low1, high0);
        let (second, third) = (xor(both, xor(low0, sum0)), xor(both, xor(high1, sum1)));
        let centre = xor(sum_middle, xor(low_middle, high_middle));
        let middles = [Pair([low_middle, centre]), Pair([high_middle, Neon.zero().0[0]])];
        add([Pair([low0, second]), Pair([third, high1])], shift_up::<8>(middles))
    }

    #[inline(always)]
    fn square(self, Pair([low, high]): Pair) -> [Pair; 2] {
        [self.multiply_words(low, low), self.multiply_words(high, high)]
    }

    #[inline(always)]
    fn scale(self, Pair([low, high]): Pair, word: u64) -> [Pair; 2] {
        let Pair([word, _]) = Neon.splat(word);
        let (low, high) = (self.multiply_words(low, word).0, self.multiply_words(high, word).0);
        [Pair([low[0], high[0]]), Pair([low[1], high[1]])]
    }
}

impl Carryless for Neon {
    type L = Self;

    #[inline(always)]
    fn lanes(self) -> Self {
        self
    }

    /// Karatsuba's method on the even and the odd bytes, which are polynomials in x^16.
    #[inline(never)]
    fn multiply(self, Pair([a0, a1]): Pair, Pair([b0, b1]): Pair) -> [Pair; 2] {
        let (a_even, a_odd) = neon!((vuzp1q_u8(a0, a1), vuzp2q_u8(a0, a1)));
        let (b_even, b_odd) = neon!((vuzp1q_u8(b0, b1), vuzp2q_u8(b0, b1)));
        let (even, odd) = (convolve(a_even, b_even), convolve(a_odd, b_odd));
        let middle = add(convolve(xor(a_even, a_odd), xor(b_even, b_odd)), add(even, odd));
        add(even, shift_up::<15>(add(middle, shift_up::<15>(odd))))
    }

    #[inline(always)]
    fn square(self, Pair([low, high]): Pair) -> [Pair; 2] {
        [multiply_bytes(low, low), multiply_bytes(high, high)]
    }
}

/// The product of two polynomials in x^16 whose coefficients are bytes, by Horner's rule on
/// both halves of `b` at once.
#[cfg_attr(not(unoptimized), inline(always))]
fn convolve(a: uint8x16_t, b: uint8x16_t) -> [Pair; 2] {
    let mut sum = [Neon.zero(); 2];
    macro_rules! steps {
        ($($i:literal)*) => {$(
            let Pair([first, second]) = multiply_bytes(a, neon!(vdupq_laneq_u8::<$i>(b)));
            let Pair([third, fourth]) = multiply_bytes(a, neon!(vdupq_laneq_u8::<{ $i + 8 }>(b)));
            let terms = [Pair([first, xor(second, third)]), Pair([fourth, Neon.zero().0[0]])];
            sum = add(shift_up::<14>(sum), terms);
        )*};
    }
    steps!(7 6 5 4 3 2 1 0);
    sum
}

/// The sixteen products of a byte of `a` and a byte of `b`, each in 16 bits.
#[inline(always)]
fn multiply_bytes(a: uint8x16_t, b: uint8x16_t) -> Pair {
    let (a, b) = neon!((vreinterpretq_p8_u8(a), vreinterpretq_p8_u8(b)));
    let (low, high) = neon!((vmull_p8(vget_low_p8(a), vget_low_p8(b)), vmull_high_p8(a, b)));
    Pair(neon!([vreinterpretq_u8_p16(low), vreinterpretq_u8_p16(high)]))
}

/// Moves 512 bits up by 16 − `STAY` bytes, so that `STAY` bytes of each register stay in it.
#[inline(always)]
fn shift_up<const STAY: i32>([Pair([a, b]), Pair([c, d])]: [Pair; 2]) -> [Pair; 2] {
    neon!([
        Pair([vextq_u8::<STAY>(vdupq_n_u8(0), a), vextq_u8::<STAY>(a, b)]),
        Pair([vextq_u8::<STAY>(b, c), vextq_u8::<STAY>(c, d)]),
    ])
}

/// Given the intrinsic, the compiler sees through it, and spends two instructions on fetching the
/// words for PMULL.
#[inline(always)]
fn swap_words(words: uint8x16_t) -> uint8x16_t {
    let swapped;
    // SAFETY: the instruction is NEON's, and touches only these registers.
    unsafe {
        asm!(
            "ext {0:v}.16b, {1:v}.16b, {1:v}.16b, #8",
            lateout(vreg) swapped,
            in(vreg) words,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    swapped
}

#[inline(always)]
fn add(a: [Pair; 2], b: [Pair; 2]) -> [Pair; 2] {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

#[inline(always)]
fn xor(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
    neon!(veorq_u8(a, b))
}
