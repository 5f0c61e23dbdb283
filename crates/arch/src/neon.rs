//! The back end for AArch64. Its 32 registers hold sixteen vectors, as many as AVX2 has.

#![allow(unsafe_code)]

use crate::lanes::bitwise_operators;
use crate::{Block, Features, Lanes, SLOT_CLEAR, Target, Vector};
use core::arch::{aarch64::*, asm};
use core::mem::transmute;

/// The back end for NEON, which needs no proof: this module is built only for targets that have it.
#[derive(Clone, Copy)]
pub struct Neon;

/// Two `q` registers, the low half first.
#[derive(Clone, Copy)]
pub struct Pair(pub(crate) [uint8x16_t; 2]);

/// Calls NEON intrinsics that touch no memory.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: every processor of this target has NEON.
        unsafe { $call }
    };
}
pub(crate) use neon;

/// Applies an intrinsic to both halves of some vectors, whatever the width of its lanes.
macro_rules! each_half {
    ($intrinsic:expr, $($vector:expr),+) => {{
        #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute)]
        // SAFETY: the target has NEON, the intrinsic touches no memory, and its arguments and
        // result are 16 plain bytes each.
        let halves = unsafe {
            [
                transmute($intrinsic($(transmute($vector.0[0])),+)),
                transmute($intrinsic($(transmute($vector.0[1])),+)),
            ]
        };
        Pair(halves)
    }};
}

// SAFETY: it claims nothing beyond the target.
unsafe impl Target for Neon {
    const FEATURES: Features = Features::Baseline;
}

impl Lanes for Neon {
    type V = Pair;
    type Nibbles = Block;

    #[inline(always)]
    fn load(self, bytes: &[u8; 32]) -> Pair {
        // SAFETY: the reference covers the 32 bytes read.
        Pair(unsafe { [vld1q_u8(bytes.as_ptr()), vld1q_u8(bytes.as_ptr().add(16))] })
    }

    #[inline(always)]
    fn load_table(self, table: &[u8; 16]) -> Pair {
        // SAFETY: the reference covers the 16 bytes read.
        Pair([unsafe { vld1q_u8(table.as_ptr()) }; 2])
    }

    #[inline(always)]
    fn nibbles(self, bytes: Pair) -> Block {
        bytes.block()
    }

    #[inline(always)]
    fn lookup(self, nibbles: &Block, table: Pair) -> Pair {
        let nibbles = self.load(nibbles);
        each_half!(vqtbl1q_u8, table, nibbles)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Pair {
        Pair([neon!(vreinterpretq_u8_u64(vdupq_n_u64(word))); 2])
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Pair {
        Pair([neon!(vreinterpretq_u8_u32(vdupq_n_u32(lane))); 2])
    }

    #[inline(always)]
    fn splat16(self, half: u16) -> Pair {
        Pair([neon!(vreinterpretq_u8_u16(vdupq_n_u16(half))); 2])
    }

    #[inline(always)]
    fn splat8(self, byte: u8) -> Pair {
        Pair([neon!(vdupq_n_u8(byte)); 2])
    }
}

bitwise_operators!(
    [] Pair,
    |a, b| each_half!(vandq_u8, a, b),
    each_half!(vorrq_u8, a, b),
    each_half!(veorq_u8, a, b)
);

impl Vector for Pair {
    #[inline(always)]
    fn block(self) -> Block {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        each_half!(vbicq_u8, self, other)
    }

    #[inline(always)]
    fn shl(self, count: usize) -> Self {
        let count = Neon.splat(count as u64);
        each_half!(vshlq_u64, self, count)
    }

    /// A negative count shifts right.
    #[inline(always)]
    fn shr(self, count: usize) -> Self {
        self.shl(count.wrapping_neg())
    }

    #[inline(always)]
    fn drop_first_byte(self) -> Self {
        let next = Self([self.0[1], Neon.zero().0[0]]);
        each_half!(vextq_u8::<1>, self, next)
    }

    #[inline(always)]
    fn spread_bit(self, bit: usize) -> Self {
        let bit = Neon.splat32(1 << bit);
        each_half!(vtstq_u32, self, bit)
    }

    #[inline(always)]
    fn eq8(self, other: Self) -> Self {
        each_half!(vceqq_u8, self, other)
    }

    #[inline(always)]
    fn shuffle8(self, sources: Self) -> Self {
        each_half!(vqtbl1q_u8, self, sources)
    }

    #[inline(always)]
    fn eq16(self, other: Self) -> Self {
        each_half!(vceqq_u16, self, other)
    }

    #[inline(always)]
    fn eq32(self, other: Self) -> Self {
        each_half!(vceqq_u32, self, other)
    }

    #[inline(always)]
    fn spread_tops8(self) -> Self {
        each_half!(vshrq_n_s8::<7>, self)
    }

    #[inline(always)]
    fn add16(self, other: Self) -> Self {
        each_half!(vaddq_u16, self, other)
    }

    #[inline(always)]
    fn sub16(self, other: Self) -> Self {
        each_half!(vsubq_u16, self, other)
    }

    #[inline(always)]
    fn max16(self, other: Self) -> Self {
        each_half!(vmaxq_u16, self, other)
    }

    #[inline(always)]
    fn add32(self, other: Self) -> Self {
        each_half!(vaddq_u32, self, other)
    }

    #[inline(always)]
    fn sub32(self, other: Self) -> Self {
        each_half!(vsubq_u32, self, other)
    }

    /// Given the intrinsic, the compiler hoists the mask's complement out of a loop, and then
    /// spends three instructions on each half.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        #[inline(always)]
        fn insert(mask: uint8x16_t, yes: uint8x16_t, mut no: uint8x16_t) -> uint8x16_t {
            // SAFETY: the instruction is NEON's, and touches only these registers.
            unsafe {
                asm!(
                    "bit {:v}.16b, {:v}.16b, {:v}.16b",
                    inout(vreg) no,
                    in(vreg) yes,
                    in(vreg) mask,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            no
        }
        Self([insert(self.0[0], yes.0[0], no.0[0]), insert(self.0[1], yes.0[1], no.0[1])])
    }

    #[inline(always)]
    fn funnel32(self, next: Self, counts: Self) -> Self {
        let (right, left) = (Neon.zero().sub32(counts), Neon.splat32(32).sub32(counts));
        each_half!(vshlq_u32, self, right) | each_half!(vshlq_u32, next, left)
    }

    #[inline(always)]
    fn rotate32(self, sources: Self) -> Self {
        // Lane i is the bytes from 4i to 4i + 3.
        let (sources, fours) = (sources & Neon.splat32(7), Neon.splat32(0x0404_0404));
        let Self([low, high]) = each_half!(vmulq_u32, sources, fours) | Neon.splat32(0x0302_0100);
        let table = uint8x16x2_t(self.0[0], self.0[1]);
        Self(neon!([vqtbl2q_u8(table, low), vqtbl2q_u8(table, high)]))
    }

    #[inline(always)]
    fn arrange(self, [a, b, c, d]: [usize; 4]) -> Self {
        // SAFETY: both types are 32 plain bytes.
        let words: [u64; 4] = unsafe { transmute(self.0) };
        Neon.load(&bytemuck::cast([words[a], words[b], words[c], words[d]]))
    }

    #[inline(always)]
    fn min_max32(self, other: Self) -> (Self, Self) {
        (each_half!(vminq_u32, self, other), each_half!(vmaxq_u32, self, other))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn exchange(self, other: Self, slot: usize) -> (Self, Self) {
        let (a, b) = (self, other);
        match slot {
            0..2 => {
                let (clear, distance) = (Neon.splat(SLOT_CLEAR[slot]), 1 << slot);
                (clear.select(a, b.shl(distance)), clear.select(a.shr(distance), b))
            }
            2 => (each_half!(vsliq_n_u8::<4>, a, b), each_half!(vsriq_n_u8::<4>, b, a)),
            3 => (each_half!(vtrn1q_u8, a, b), each_half!(vtrn2q_u8, a, b)),
            4 => (each_half!(vtrn1q_u16, a, b), each_half!(vtrn2q_u16, a, b)),
            5 => (each_half!(vtrn1q_u32, a, b), each_half!(vtrn2q_u32, a, b)),
            6 => (each_half!(vtrn1q_u64, a, b), each_half!(vtrn2q_u64, a, b)),
            _ => (Self([a.0[0], b.0[0]]), Self([a.0[1], b.0[1]])),
        }
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        let Self([mut low, mut high]) = self;
        // SAFETY: the assembly is empty.
        unsafe {
            asm!(
                "/* {:v} {:v} */",
                inout(vreg) low,
                inout(vreg) high,
                options(nomem, nostack, preserves_flags),
            );
        }
        Self([low, high])
    }
}
