//! The back end for WebAssembly's 128-bit vectors. A module that has them does not load in an engine
//! that lacks them, so it holds no other back end.

#![allow(unsafe_code)]

use crate::lanes::{bitwise_operators, exchange_in_words};
use crate::{Block, Features, Lanes, Target, Vector};
use core::arch::wasm32::*;
use core::mem::transmute;

/// It needs no proof: this module is built only for targets that have the instructions.
#[derive(Clone, Copy)]
pub struct Simd128;

/// Two registers, the low half first.
#[derive(Clone, Copy)]
pub struct Pair(pub(crate) [v128; 2]);

/// Applies a function to both halves of some vectors.
macro_rules! each_half {
    ($function:expr, $($vector:expr),+) => {
        Pair([$function($($vector.0[0]),+), $function($($vector.0[1]),+)])
    };
}

// SAFETY: it claims nothing beyond the target.
unsafe impl Target for Simd128 {
    const FEATURES: Features = Features::Baseline;
}

impl Lanes for Simd128 {
    type V = Pair;
    type Nibbles = Block;

    #[inline(always)]
    fn load(self, bytes: &[u8; 32]) -> Pair {
        // SAFETY: the reference covers the 32 bytes read.
        Pair(unsafe { bytes.as_ptr().cast::<[v128; 2]>().read_unaligned() })
    }

    #[inline(always)]
    fn load_table(self, table: &[u8; 16]) -> Pair {
        // SAFETY: the reference covers the 16 bytes read.
        Pair([unsafe { v128_load(table.as_ptr().cast()) }; 2])
    }

    #[inline(always)]
    fn nibbles(self, bytes: Pair) -> Block {
        bytes.block()
    }

    #[inline(always)]
    fn lookup(self, nibbles: &Block, table: Pair) -> Pair {
        table.shuffle8(self.load(nibbles))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Pair {
        Pair([u64x2_splat(word); 2])
    }

    #[inline(always)]
    fn splat32(self, lane: u32) -> Pair {
        Pair([u32x4_splat(lane); 2])
    }

    #[inline(always)]
    fn splat16(self, half: u16) -> Pair {
        Pair([u16x8_splat(half); 2])
    }

    #[inline(always)]
    fn splat8(self, byte: u8) -> Pair {
        Pair([u8x16_splat(byte); 2])
    }
}

bitwise_operators!(
    [] Pair,
    |a, b| each_half!(v128_and, a, b),
    each_half!(v128_or, a, b),
    each_half!(v128_xor, a, b)
);

impl Vector for Pair {
    #[inline(always)]
    fn block(self) -> Block {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        each_half!(v128_andnot, self, other)
    }

    #[inline(always)]
    fn shl(self, count: usize) -> Self {
        each_half!(|half| u64x2_shl(half, count as u32), self)
    }

    #[inline(always)]
    fn shr(self, count: usize) -> Self {
        each_half!(|half| u64x2_shr(half, count as u32), self)
    }

    #[inline(always)]
    fn drop_first_byte(self) -> Self {
        let next = Self([self.0[1], u8x16_splat(0)]);
        each_half!(
            u8x16_shuffle::<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16>,
            self,
            next
        )
    }

    #[inline(always)]
    fn spread_bit(self, bit: usize) -> Self {
        each_half!(|half| i32x4_shr(half, 31), self.shl(31 - bit))
    }

    #[inline(always)]
    fn spread_tops8(self) -> Self {
        each_half!(i8x16_lt, self, Simd128.zero())
    }

    #[inline(always)]
    fn eq8(self, other: Self) -> Self {
        each_half!(u8x16_eq, self, other)
    }

    #[inline(always)]
    fn eq16(self, other: Self) -> Self {
        each_half!(u16x8_eq, self, other)
    }

    #[inline(always)]
    fn eq32(self, other: Self) -> Self {
        each_half!(u32x4_eq, self, other)
    }

    #[inline(always)]
    fn add16(self, other: Self) -> Self {
        each_half!(u16x8_add, self, other)
    }

    #[inline(always)]
    fn sub16(self, other: Self) -> Self {
        each_half!(u16x8_sub, self, other)
    }

    #[inline(always)]
    fn max16(self, other: Self) -> Self {
        each_half!(u16x8_max, self, other)
    }

    #[inline(always)]
    fn add32(self, other: Self) -> Self {
        each_half!(u32x4_add, self, other)
    }

    #[inline(always)]
    fn sub32(self, other: Self) -> Self {
        each_half!(u32x4_sub, self, other)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        each_half!(v128_bitselect, yes, no, self)
    }

    /// No shift takes a count for each lane, so this multiplies by 2^(31 − count).
    #[inline(always)]
    fn funnel32(self, next: Self, counts: Self) -> Self {
        let l = Simd128;
        // Byte k of a factor is entry 31 − count − 8k of the table, or zero if there is none.
        let in_each_byte = each_half!(u32x4_mul, counts, l.splat32(0x0101_0101));
        let entries = each_half!(u8x16_sub, l.splat32(0x070f_171f), in_each_byte);
        let factors = Self([u64x2(0x8040_2010_0804_0201, 0); 2]).shuffle8(entries);

        let from_bit_31 = |lanes, factors| {
            let low = u64x2_shr(u64x2_extmul_low_u32x4(lanes, factors), 31);
            let high = u64x2_shr(u64x2_extmul_high_u32x4(lanes, factors), 31);
            u32x4_shuffle::<0, 2, 4, 6>(low, high)
        };
        let doubled = factors.add32(factors);
        each_half!(from_bit_31, self, factors) | each_half!(u32x4_mul, next, doubled)
    }

    #[inline(always)]
    fn rotate32(self, sources: Self) -> Self {
        // Lane i is the bytes from 4i to 4i + 3. A look-up past one half gives zero.
        let (l, Self([low, high])) = (Simd128, self);
        let firsts = each_half!(u32x4_mul, (sources & l.splat32(7)), l.splat32(0x0404_0404));
        let bytes = firsts | l.splat32(0x0302_0100);
        Self([low; 2]).shuffle8(bytes) | Self([high; 2]).shuffle8(bytes ^ l.splat8(16))
    }

    #[inline(always)]
    fn shuffle8(self, sources: Self) -> Self {
        each_half!(u8x16_swizzle, self, sources)
    }

    #[inline(always)]
    fn arrange(self, order: [usize; 4]) -> Self {
        let block = self.block();
        Simd128.load(&bytemuck::cast(order.map(|word| block.word(word))))
    }

    #[inline(always)]
    fn min_max32(self, other: Self) -> (Self, Self) {
        (each_half!(u32x4_min, self, other), each_half!(u32x4_max, self, other))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn exchange(self, other: Self, slot: usize) -> (Self, Self) {
        let (a, b) = (self, other);
        match slot {
            0..6 => exchange_in_words(Simd128, a, b, slot),
            6 => (each_half!(u64x2_shuffle::<0, 2>, a, b), each_half!(u64x2_shuffle::<1, 3>, a, b)),
            _ => (Self([a.0[0], b.0[0]]), Self([a.0[1], b.0[1]])),
        }
    }

    /// Stable Rust has no assembly for this target, so the value goes through memory.
    #[inline(always)]
    fn opaque(self) -> Self {
        // SAFETY: the pointer comes from a live local.
        each_half!(|half: v128| unsafe { core::ptr::read_volatile(&half) }, self)
    }
}
