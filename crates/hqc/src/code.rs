//! The public code C (§2.5.1, §2.7.1): Reed-Solomon outside, and inside a repeated Reed-Muller
//! word for each byte.
//!
//! A codeword has n₁·n₂ bits, a few less than an element, so both functions truncate theirs.

use crate::reed_solomon::MAX_CODEWORD_LEN;
use crate::{Params, reed_muller};
use codekem_arch::{Block, dispatch, dispatch_carryless};
use codekem_math::ring::Ring;

/// Encode(m) + Truncate(noise), in the memory of `noise`.
pub fn add_codeword<'a>(ring: Ring, params: &Params, m: &[u8], noise: &'a mut [Block]) -> &'a [u8] {
    let sum = &mut bytemuck::cast_slice_mut(noise)[..params.codeword_len()];
    let symbols = &mut [0; MAX_CODEWORD_LEN][..params.code.codeword_len()];
    dispatch_carryless!(ring.backend(), |unit| params.code.encode(unit, m, symbols));
    dispatch!(ring.backend(), |l| reed_muller::add_words(l, symbols, sum));
    sum
}

/// Writes Decode(Truncate(noisy)). Too much noise gives some other message, in the same time.
pub fn decode(ring: Ring, params: &Params, noisy: &[Block], m: &mut [u8]) {
    let symbols = &mut [0; MAX_CODEWORD_LEN][..params.code.codeword_len()];
    let received = &ring.bytes(noisy)[..params.codeword_len()];
    dispatch!(ring.backend(), |l| reed_muller::decode(l, received, symbols));
    dispatch_carryless!(ring.backend(), |unit| params.code.decode(unit, symbols, m));
}
