//! Decap (§8.6), from a secret key's bytes or from a prepared key.

use super::params::MAX_T;
use super::{Error, Params, SessionKey, hash, padding, read_elements, specialise};
use crate::decode::{Decoder, Word, with_weights};
use codekem_arch::ct::Mask;
use codekem_arch::{Backend, Block, Lanes, scrubbed};

/// The stack that decoding uses, and that the weights add to it.
const DECODING_STACK: usize = 26 << 10;
const FULL_STACK: usize = DECODING_STACK + (14 << 10);

/// The session key of `ciphertext`, or the rejection key if it is not a valid one.
pub fn decapsulate(
    backend: Backend,
    params: &Params,
    secret_key: &[u8],
    ciphertext: &[u8],
) -> Result<SessionKey, Error> {
    check_ciphertext(params, ciphertext)?;
    Ok(scrubbed::<FULL_STACK, _>(|| {
        specialise!(backend, params, |l, M| with_key_weights::<_, M, _>(
            l,
            params,
            secret_key,
            |weights| { session_key::<_, M>(l, params, secret_key, weights, ciphertext) }
        ))
    }))
}

/// Does the part of decapsulation that depends on the key alone.
pub fn prepare(backend: Backend, params: &Params, secret_key: &[u8], prepared: &mut [u8]) {
    let (key, rest) = prepared.split_at_mut(params.secret_key_len());
    scrubbed::<FULL_STACK, _>(|| {
        key.copy_from_slice(secret_key);
        specialise!(backend, params, |l, M| with_key_weights::<_, M, _>(
            l,
            params,
            secret_key,
            |weights| { rest.copy_from_slice(weights) }
        ))
    })
}

/// As [`decapsulate`], from what [`prepare`] wrote.
pub fn decapsulate_prepared(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertext: &[u8],
) -> Result<SessionKey, Error> {
    check_ciphertext(params, ciphertext)?;
    let (secret_key, weights) = prepared.split_at(params.secret_key_len());
    Ok(scrubbed::<DECODING_STACK, _>(|| {
        specialise!(backend, params, |l, M| session_key::<_, M>(
            l, params, secret_key, weights, ciphertext
        ))
    }))
}

/// Checks the padding bits of a ciphertext.
pub fn check_ciphertext(params: &Params, ciphertext: &[u8]) -> Result<(), Error> {
    assert_eq!(ciphertext.len(), params.ciphertext_len());
    match ciphertext[params.syndrome_len() - 1] & padding(params.rows()) {
        0 => Ok(()),
        _ => Err(Error::Padding),
    }
}

#[inline(never)]
fn with_key_weights<L: Lanes, const M: usize, R>(
    l: L,
    params: &Params,
    secret_key: &[u8],
    then: impl FnOnce(&[u8]) -> R,
) -> R {
    assert_eq!(secret_key.len(), params.secret_key_len());
    let [_, _, g_at, _, _] = params.secret_key_ranges();
    let g = &mut [1; MAX_T + 1][..=params.t];
    read_elements(M, &secret_key[g_at], g);
    with_weights::<L, M, R>(l, g, then)
}

#[inline(never)]
fn session_key<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    secret_key: &[u8],
    weights: &[u8],
    ciphertext: &[u8],
) -> SessionKey {
    let [_, _, _, control_at, s_at] = params.secret_key_ranges();
    let (control, s) = (&secret_key[control_at], &secret_key[s_at]);
    let (c0, c1) = ciphertext.split_at(params.syndrome_len());

    // Decode (§7.4): as the matrix is (I | T), the word (C₀, 0) has the error's syndrome.
    let mut word: Word = [Block::ZERO; _];
    bytemuck::cast_slice_mut(&mut word)[..c0.len()].copy_from_slice(c0);
    let decoder = Decoder::<M> { n: params.n, t: params.t, control, weights };
    let (decoded, weight) = decoder.decode(l, &mut word);
    let error = &mut bytemuck::cast_slice_mut(&mut word)[..params.word_len()];

    // The specification hashes s here if decoding failed, but then rejects whatever the hash is.
    let mut valid = decoded & Mask::equal(weight, params.t as u64);
    if params.confirmed {
        valid = valid & Mask::equal_bytes(&hash(2, &[error]), c1);
    }
    (!valid).copy(error, s);
    hash(valid.word() as u8 & 1, &[error, ciphertext])
}
