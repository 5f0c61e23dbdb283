//! Vectors and field elements as bytes (§9.2.1, §9.2.8).

use super::Params;
use crate::decode::Word;
use bytemuck::{Pod, Zeroable};
use codekem_arch::Block;

/// e, a secret vector of n bits, in blocks that have room for any n.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct ErrorVector {
    /// The form that kernels read and write.
    pub blocks: Word,
}

impl ErrorVector {
    pub const ZERO: Self = Self { blocks: [Block::ZERO; _] };

    /// The n/8 bytes that Hash takes.
    pub fn as_bytes(&self, params: &Params) -> &[u8] {
        &bytemuck::cast_slice(&self.blocks)[..params.vector_len()]
    }

    pub fn as_bytes_mut(&mut self, params: &Params) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.blocks)[..params.vector_len()]
    }
}

/// The bits of the last byte of a vector of `bits` that are padding.
pub(crate) const fn padding(bits: usize) -> u8 {
    !(0xff >> (bits.wrapping_neg() % 8))
}

/// Reads field elements or positions: σ₁ = 16 bits each, of which the low `m` count.
pub(crate) fn read_elements(m: usize, bytes: &[u8], elements: &mut [u16]) {
    for (element, bytes) in elements.iter_mut().zip(bytes.as_chunks().0) {
        *element = u16::from_le_bytes(*bytes) & ((1 << m) - 1);
    }
}

/// Writes as many field elements as `bytes` has room for.
pub(super) fn write_elements(elements: &[u16], bytes: &mut [u8]) {
    for (bytes, element) in bytes.as_chunks_mut().0.iter_mut().zip(elements) {
        *bytes = element.to_le_bytes();
    }
}
