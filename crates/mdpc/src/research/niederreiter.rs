//! QC-MDPC Niederreiter: the ciphertext is the public syndrome s′ of an error of weight t.

use super::decoding::{Decoder, Rule};
use super::{PublicKey, SecretKey};
use alloc::vec::Vec;
use codekem_math::bits;

/// The r bits of s′ = H′e.
pub fn encrypt(key: &PublicKey, error: &[u32]) -> Vec<u8> {
    key.syndrome(&bits::from_positions(key.params().n(), error))
}

/// The error's ascending positions, if `decoder` finds one of weight t. The paper's Algorithm 1
/// accepts any weight.
pub fn decrypt(key: &SecretKey, decoder: &mut Decoder, public: &[u8]) -> Option<Vec<u32>> {
    let params = key.public_key().params();
    let private = bits::has_len(public, params.r()).then(|| key.private_syndrome(public))?;
    let mut error = Vec::new();
    if decoder.rule() == Rule::DecA {
        let mut matches = |candidate: &[u32]| encrypt(key.public_key(), candidate) == public;
        decoder.decode_until(key.positions(), &private, &mut error, &mut matches)?;
    } else {
        decoder.decode(key.positions(), &private, &mut error)?;
    }
    (error.len() == params.t()).then_some(error)
}
