//! Products of polynomials over GF(2), on each back end. Bit i is the coefficient of x^i.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
pub(crate) mod arm;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod x86;

use crate::{Block, Lanes, Target, Vector};
use core::ops::BitXor;
use core::slice;

/// A back end's way to multiply words and bytes.
pub trait Carryless: Target {
    /// The vector instructions that come with it.
    type L: Lanes;

    /// One of its registers.
    type W: Words;

    /// Those instructions' proof.
    fn lanes(self) -> Self::L;

    /// The low and high halves of a square.
    fn square(self, a: &Block) -> [Block; 2];

    /// The 128-bit products of `word` and each word of `a`: the even words', then the odd ones'.
    fn scale(self, a: VectorOf<Self>, word: u64) -> [VectorOf<Self>; 2];

    /// The product of each pair of bytes in GF(256), modulo z⁸ + z⁴ + z³ + z + 1.
    ///
    /// Without an instruction for it, `a` costs more than `b`: a loop should keep that one fixed.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply_bytes(self, mut a: VectorOf<Self>, b: VectorOf<Self>) -> VectorOf<Self> {
        let (l, mut product) = (self.lanes(), self.lanes().zero());
        for bit in 0..8 {
            // `opaque` keeps the optimiser from turning the mask into a branch.
            product ^= a & b.shl(7 - bit).spread_tops8().opaque();
            a = (a & l.splat8(0x7f)).shl(1) ^ (a.spread_tops8() & l.splat8(0x1b));
        }
        product
    }

    /// Some memory, as registers.
    #[inline(always)]
    fn registers(self, blocks: &[Block]) -> &[Self::W] {
        let count = size_of_val(blocks) / size_of::<Self::W>();
        // SAFETY: `Words` allows this view, whose bytes are all within `blocks`.
        unsafe { slice::from_raw_parts(blocks.as_ptr().cast(), count) }
    }

    /// The same, for writing.
    #[inline(always)]
    fn registers_mut(self, blocks: &mut [Block]) -> &mut [Self::W] {
        let count = size_of_val(blocks) / size_of::<Self::W>();
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(blocks.as_mut_ptr().cast(), count) }
    }
}

type VectorOf<C> = <<C as Carryless>::L as Lanes>::V;

/// Two, four or eight words in a register. No operation's time depends on them.
///
/// # Safety
/// The type is plain bytes, aligned to no more than a [`Block`]. Its methods need only what the
/// [`Carryless`] that names it proves.
pub unsafe trait Words: Copy + BitXor<Output = Self> {
    /// The 128-bit product of each pair of words: the even words', then the odd ones'.
    fn multiply_wide(self, other: Self) -> [Self; 2];

    /// Turns such products into their low words and their high words.
    fn split(wide: [Self; 2]) -> [Self; 2];

    /// The low and the high word of the product of each pair of words.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply(self, other: Self) -> [Self; 2] {
        Self::split(self.multiply_wide(other))
    }
}
