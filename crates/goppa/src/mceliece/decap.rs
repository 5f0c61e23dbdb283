//! Decap (§8.6), from a secret key's bytes or from a prepared key.

use super::keys::{Ciphertext, SecretKey};
use super::params::MAX_T;
use super::{Error, Params, SessionKey, domain, hash, padding, read_elements, specialise};
use crate::decode::{Decoder, Word, with_weights};
use codekem_arch::ct::Mask;
use codekem_arch::{Backend, Block, Lanes, scrubbed};

/// The stack that decoding uses, and that the weights add to it.
const DECODING_STACK: usize = 26 << 10;
const FULL_STACK: usize = DECODING_STACK + (14 << 10);

/// Checks the padding bits of a ciphertext.
pub fn check_ciphertext(params: &Params, ciphertext: &[u8]) -> Result<(), Error> {
    let Ciphertext { c0, .. } = Ciphertext::new(params, ciphertext);
    match c0[c0.len() - 1] & padding(params.rows()) {
        0 => Ok(()),
        _ => Err(Error::Padding),
    }
}

/// Decap, for a ciphertext that passed [`check_ciphertext`]. One that is not valid gets the
/// rejection key, in the same time.
pub fn decapsulate(
    backend: Backend,
    params: &Params,
    secret_key: &[u8],
    ciphertext: &[u8],
    session_key: &mut SessionKey,
) {
    let key = SecretKey::new(params, secret_key);
    scrubbed::<FULL_STACK, _>(|| {
        specialise!(backend, params, |l, M| with_key_weights::<_, M>(l, params, &key, |weights| {
            *session_key = decap::<_, M>(l, params, &key, weights, ciphertext)
        }))
    })
}

/// Does the part of decapsulation that depends on the key alone.
pub fn prepare(backend: Backend, params: &Params, secret_key: &[u8], prepared: &mut [u8]) {
    let key = SecretKey::new(params, secret_key);
    let (copy, weights_out) = prepared.split_at_mut(params.secret_key_len());
    scrubbed::<FULL_STACK, _>(|| {
        copy.copy_from_slice(secret_key);
        specialise!(backend, params, |l, M| with_key_weights::<_, M>(l, params, &key, |weights| {
            weights_out.copy_from_slice(weights)
        }))
    })
}

/// As [`decapsulate`], from what [`prepare`] wrote.
pub fn decapsulate_prepared(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertext: &[u8],
    session_key: &mut SessionKey,
) {
    let (key, weights) = SecretKey::with_weights(params, prepared);
    scrubbed::<DECODING_STACK, _>(|| {
        *session_key =
            specialise!(backend, params, |l, M| decap::<_, M>(l, params, &key, weights, ciphertext))
    })
}

/// Gives `then` the decoder's weights, which come from g.
#[inline(never)]
fn with_key_weights<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    key: &SecretKey,
    then: impl FnOnce(&[u8]),
) {
    let g = &mut [1; MAX_T + 1][..=params.t];
    read_elements(M, key.g, g);
    with_weights::<L, M, _>(l, g, then)
}

#[inline(never)]
fn decap<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    key: &SecretKey,
    weights: &[u8],
    ciphertext: &[u8],
) -> SessionKey {
    let Ciphertext { c0, c1 } = Ciphertext::new(params, ciphertext);

    // e = Decode(C₀) (§7.4). As the matrix is (I | T), the word (C₀, 0) has the syndrome of e.
    let mut word: Word = [Block::ZERO; _];
    bytemuck::cast_slice_mut(&mut word)[..c0.len()].copy_from_slice(c0);
    let decoder = Decoder::<M> { n: params.n, t: params.t, control: key.control, weights };
    let (is_decoded, weight) = decoder.decode(l, &mut word);
    let e = &mut bytemuck::cast_slice_mut(&mut word)[..params.word_len()];
    let mut is_valid = is_decoded & Mask::equal(weight, params.t as u64);

    // In the `pc` sets, C₁ must be H(2, e). The specification hashes s here if decoding failed,
    // but then rejects whatever the hash is.
    if params.confirmed {
        is_valid = is_valid & Mask::equal_bytes(&hash(domain::CONFIRMATION, &[e]), c1);
    }

    // K = H(1, e, C) if C is valid, and otherwise H(0, s, C).
    (!is_valid).copy(e, key.s);
    hash(domain::session_key(is_valid), &[e, ciphertext])
}
