//! 32 field elements as bytes, multiplied by a scalar through in-register tables.

use super::Field;
use bytemuck::{Pod, Zeroable};
use codekem_arch::{Block, Lanes, Vector};

/// 32 elements: their low bytes, then their high bytes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Packed(pub [Block; 2]);

impl Packed {
    /// The number of elements.
    pub const LEN: usize = 32;

    /// 32 zeros.
    pub const ZERO: Self = Self([Block::ZERO; 2]);

    /// Element `i`.
    #[inline(always)]
    pub fn get(&self, i: usize) -> u16 {
        u16::from_le_bytes([self.0[0][i], self.0[1][i]])
    }

    /// Replaces element `i`.
    #[inline(always)]
    pub fn set(&mut self, i: usize, element: u16) {
        [self.0[0][i], self.0[1][i]] = element.to_le_bytes();
    }
}

/// A scalar of GF(2^M), ready to multiply by.
///
/// Block `i` holds its products with the sixteen values of an element's `i`-th nibble: sixteen
/// low bytes, then sixteen high bytes.
#[derive(Clone, Copy)]
pub struct Multiplier<const M: usize>(pub(crate) [Block; 4]);

impl<const M: usize> Multiplier<M> {
    const NIBBLES: usize = M.div_ceil(4);

    /// The multipliers of 1, z, z² and so on. Every other is a sum of these.
    const BASIS: &[[Block; 4]; M] = &{
        let mut basis = [[Block::ZERO; 4]; M];
        let mut entry = 0;
        while entry < M * 64 {
            let (bit, nibble, value) = (entry / 64, entry / 16 % 4, entry % 16);
            let element = (value << (4 * nibble)) as u16 & Field::<M>::MASK;
            let [low, high] = Field::<M>::vartime_mul(element, 1 << bit).to_le_bytes();
            basis[bit][nibble].0[value] = low;
            basis[bit][nibble].0[16 + value] = high;
            entry += 1;
        }
        basis
    };

    /// Builds the tables of `scalar`.
    #[inline(always)]
    pub fn new<L: Lanes>(l: L, scalar: u16) -> Self {
        let scalar = l.splat32(scalar.into()).opaque();
        let mut sums = [l.zero(); 4];
        for bit in 0..M {
            let mask = scalar.spread_bit(bit).opaque();
            for nibble in 0..Self::NIBBLES {
                sums[nibble] = (sums[nibble] ^ (mask & l.load(&Self::BASIS[bit][nibble]))).opaque();
            }
        }
        let mut tables = [Block::ZERO; 4];
        l.store_all(&mut tables, &sums);
        Self(tables)
    }

    /// Becomes `other` where `mask` is all ones.
    #[inline(always)]
    pub fn replace_if<L: Lanes>(&mut self, l: L, mask: L::V, other: &Self) {
        for nibble in 0..Self::NIBBLES {
            let own = l.load(&self.0[nibble]);
            self.0[nibble] = (own ^ (mask & (own ^ l.load(&other.0[nibble])))).block();
        }
    }

    /// `sum + scalar · elements`, for a [`Packed`] in registers.
    #[inline(always)]
    pub fn mul_add<L: Lanes>(&self, l: L, elements: [L::V; 2], mut sum: [L::V; 2]) -> [L::V; 2] {
        // Tables are cheaper to load than to keep: the compiler would shuffle and spill them.
        let own = core::hint::black_box(self);
        let low_nibbles = l.splat(0x0f0f_0f0f_0f0f_0f0f);
        for nibble in 0..Self::NIBBLES {
            let byte = elements[nibble / 2];
            let index = l.nibbles(match nibble % 2 {
                0 if nibble + 1 == Self::NIBBLES => byte,
                0 => byte & low_nibbles,
                _ => byte.shr(4) & low_nibbles,
            });
            let tables = own.0[nibble].as_chunks().0;
            sum[0] ^= l.lookup(&index, l.load_table(&tables[0]));
            sum[1] ^= l.lookup(&index, l.load_table(&tables[1]));
        }
        sum
    }
}
