//! Hash (§9.1), and the inputs that it takes (§9.2.5, §9.2.6).

use super::SessionKey;
use super::params::HASH_LEN;
use codekem_arch::ct::Mask;
use codekem_math::sponge::{self, Sponge};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// The first byte of the input, where b = 1. It is 0 for a rejection.
const SESSION_KEY: u8 = 1;
/// The first byte of the input, for C₁.
const CONFIRMATION: u8 = 2;

/// How many inputs are hashed side by side in a batch.
pub(super) const WAYS: usize = sponge::WAYS;

/// C₁ = Hash(2, e).
pub(super) fn confirmation(e: &[u8]) -> [u8; HASH_LEN] {
    hash(CONFIRMATION, &[e])
}

/// K = Hash(b, e, C), for a secret bit b.
pub(super) fn session_key(b: Mask, e: &[u8], ciphertext: &[u8]) -> SessionKey {
    hash(first_byte(b), &[e, ciphertext])
}

/// [`confirmation`] of each e(i), for i below [`WAYS`].
pub(super) fn confirmations<'a>(e: impl Fn(usize) -> &'a [u8]) -> [[u8; HASH_LEN]; WAYS] {
    Sponge::SHAKE256.digests(|i| [&[CONFIRMATION], e(i)])
}

/// [`session_key`] of each `b[i]`, e(i) and ciphertext(i), for i below [`WAYS`].
pub(super) fn session_keys<'a>(
    b: [Mask; WAYS],
    e: impl Fn(usize) -> &'a [u8],
    ciphertext: impl Fn(usize) -> &'a [u8],
) -> [SessionKey; WAYS] {
    let b = b.map(|b| [first_byte(b)]);
    Sponge::SHAKE256.digests(|i| [&b[i], e(i), ciphertext(i)])
}

fn first_byte(b: Mask) -> u8 {
    b.word() as u8 & SESSION_KEY
}

/// Hash: the first ℓ bits of [`shake()`].
pub(crate) fn hash(first_byte: u8, parts: &[&[u8]]) -> [u8; HASH_LEN] {
    let mut digest = [0; HASH_LEN];
    shake(first_byte, parts).read(&mut digest);
    digest
}

/// SHAKE256 of some strings, after a byte that keeps its uses apart. Byte 64 gives PRG.
pub(crate) fn shake(first_byte: u8, parts: &[&[u8]]) -> impl XofReader + use<> {
    let mut state = Shake256::default();
    state.update(&[first_byte]);
    parts.iter().for_each(|part| state.update(part));
    state.finalize_xof()
}
