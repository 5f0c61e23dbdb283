//! The contract between kernels and back ends.

use crate::{Block, Target};
use bytemuck::Pod;
use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign};

/// A back end's vector instructions, and the only source of its vectors.
pub trait Lanes: Target {
    /// The back end's 256-bit value.
    type V: Vector;

    /// 32 numbers below 16, in the form that [`lookup`](Self::lookup) takes. At most four blocks.
    type Nibbles: Pod;

    /// Reads 32 bytes at any alignment.
    fn load(self, bytes: &[u8; 32]) -> Self::V;

    /// Prepares 32 bytes, each below 16, for any number of look-ups.
    fn nibbles(self, bytes: Self::V) -> Self::Nibbles;

    /// Reads a table for [`lookup`](Self::lookup). It must be linear over GF(2): entry `i ^ j`
    /// is the XOR of entries `i` and `j`. That lets a back end without a byte shuffle use masks.
    fn load_table(self, table: &[u8; 16]) -> Self::V;

    /// The entry of `table` for each of `nibbles`.
    fn lookup(self, nibbles: &Self::Nibbles, table: Self::V) -> Self::V;

    /// Repeats `word` in all four words.
    fn splat(self, word: u64) -> Self::V;

    /// Repeats `lane` in all eight 32-bit lanes.
    fn splat32(self, lane: u32) -> Self::V;

    /// Repeats `half` in every 16 bits.
    fn splat16(self, half: u16) -> Self::V;

    /// Repeats `byte` in every byte.
    fn splat8(self, byte: u8) -> Self::V;

    /// All bits clear.
    #[inline(always)]
    fn zero(self) -> Self::V {
        self.splat(0)
    }

    /// Reads each half from a place of its own.
    #[inline(always)]
    fn load_halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self::V {
        self.load(&bytemuck::must_cast([*low, *high]))
    }

    /// Reads the 32 bytes from `start` on.
    #[inline(always)]
    fn load_at(self, bytes: &[u8], start: usize) -> Self::V {
        self.load(&bytes[start..][..32].as_chunks().0[0])
    }

    /// Reads the 256 bits from bit `start` on, which takes 33 bytes.
    #[inline(always)]
    fn load_bits(self, bytes: &[u8], start: usize) -> Self::V {
        let (bytes, shift) = (&bytes[start / 8..][..33], start % 8);
        self.load_at(bytes, 0).shr(shift) | self.load_at(bytes, 1).shl(8 - shift)
    }

    /// Reads several blocks.
    #[inline(always)]
    fn load_all<const N: usize>(self, blocks: &[Block; N]) -> [Self::V; N] {
        let mut vectors = [self.zero(); N];
        for i in 0..N {
            vectors[i] = self.load(&blocks[i]);
        }
        vectors
    }

    /// Writes several blocks.
    #[inline(always)]
    fn store_all<const N: usize>(self, blocks: &mut [Block; N], vectors: &[Self::V; N]) {
        for i in 0..N {
            blocks[i] = vectors[i].block();
        }
    }
}

/// 256 bits in registers. No operation's time depends on them. Counts of type `usize` are public.
pub trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + BitXorAssign
{
    /// The same bits, for storing.
    fn block(self) -> Block;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each 64-bit word left by `count < 64`.
    fn shl(self, count: usize) -> Self;

    /// Shifts each 64-bit word right by `count < 64`.
    fn shr(self, count: usize) -> Self;

    /// Moves every byte down one place, and clears the last.
    fn drop_first_byte(self) -> Self;

    /// Fills each 32-bit lane with its bit number `bit`.
    fn spread_bit(self, bit: usize) -> Self;

    /// Fills each byte with its top bit.
    fn spread_tops8(self) -> Self;

    /// Fills each byte with ones where the two are equal, and with zeros elsewhere.
    fn eq8(self, other: Self) -> Self;

    /// The same for each 16 bits.
    fn eq16(self, other: Self) -> Self;

    /// The same for each 32-bit lane.
    fn eq32(self, other: Self) -> Self;

    /// The wrapping sum of each pair of 16-bit lanes.
    fn add16(self, other: Self) -> Self;

    /// The wrapping difference of each pair of 16-bit lanes.
    fn sub16(self, other: Self) -> Self;

    /// The larger of each pair of unsigned 16-bit lanes.
    fn max16(self, other: Self) -> Self;

    /// The wrapping sum of each pair of 32-bit lanes.
    fn add32(self, other: Self) -> Self;

    /// The wrapping difference of each pair of 32-bit lanes.
    fn sub32(self, other: Self) -> Self;

    /// `yes` in the bytes where `self` is all ones, and `no` where it is zero.
    fn select(self, yes: Self, no: Self) -> Self;

    /// Shifts each 32-bit lane right by its count, which is below 32, and fills it from `next`.
    fn funnel32(self, next: Self, counts: Self) -> Self;

    /// Gives lane i the lane that the low three bits of lane i of `sources` name. Those must
    /// count up by one, modulo 8.
    fn rotate32(self, sources: Self) -> Self;

    /// Gives each byte the one of its own half that `sources` names. Those are below 16, and may be
    /// secret. Without an instruction for it, this is much slower than [`Lanes::lookup`].
    fn shuffle8(self, sources: Self) -> Self;

    /// Gives word i the word that `order[i]` names, which is a constant.
    fn arrange(self, order: [usize; 4]) -> Self;

    /// The smaller and the larger of each pair of unsigned 32-bit lanes.
    fn min_max32(self, other: Self) -> (Self, Self);

    /// Swaps the bits of `self` whose position has bit `slot < 8` set with the bits of `other`
    /// whose position has it clear.
    ///
    /// If the pair is one array of 512 bits, this trades bit `slot` of the index for bit 8.
    /// Every transposition in the library is a series of these. It is its own inverse.
    fn exchange(self, other: Self, slot: usize) -> (Self, Self);

    /// The same value, of which the optimiser knows nothing.
    fn opaque(self) -> Self;
}

/// For each `slot < 6`, the bits of a word whose position has bit `slot` clear.
pub const SLOT_CLEAR: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// `exchange` for `slot < 6`, where bits stay in their word.
#[inline(always)]
pub(crate) fn exchange_in_words<L: Lanes>(l: L, a: L::V, b: L::V, slot: usize) -> (L::V, L::V) {
    let distance = 1 << slot;
    let difference = (a.shr(distance) ^ b) & l.splat(SLOT_CLEAR[slot]);
    (a ^ difference.shl(distance), b ^ difference)
}

/// A `for` loop over literals, unrolled so that `name` is a constant in each copy of `body`.
#[cfg(not(unoptimized))]
#[macro_export]
macro_rules! unroll {
    ($name:ident in [$($value:literal)*] $body:block) => {
        $({
            let $name: usize = $value;
            $body
        })*
    };
}

/// A `for` loop over literals, which optimised builds unroll.
#[cfg(unoptimized)]
#[macro_export]
macro_rules! unroll {
    ($name:ident in [$($value:literal)*] $body:block) => {
        for $name in <[usize]>::iter(&[$($value),*]).copied() $body
    };
}

/// Implements the bitwise operators of a vector type, after its generics, from three functions of two values.
macro_rules! bitwise_operators {
    ([$($generics:tt)*] $vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bitwise_operators!(@one [$($generics)*] $vector, BitAnd, bitand, $a, $b, $and);
        bitwise_operators!(@one [$($generics)*] $vector, BitOr, bitor, $a, $b, $or);
        bitwise_operators!(@one [$($generics)*] $vector, BitXor, bitxor, $a, $b, $xor);

        impl<$($generics)*> core::ops::BitXorAssign for $vector {
            #[inline(always)]
            fn bitxor_assign(&mut self, other: Self) {
                *self = *self ^ other;
            }
        }
    };
    (@one [$($generics:tt)*] $vector:ty, $trait:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl<$($generics)*> core::ops::$trait for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $body
            }
        }
    };
}
pub(crate) use bitwise_operators;
