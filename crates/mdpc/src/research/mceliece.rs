//! QC-MDPC McEliece: a message of k bits, followed by its r check bits, plus an error of weight t.
//!
//! The first k bits of a ciphertext are the message with a few flips, so only a conversion makes
//! this fit for use. Words are packed low bit first, with no gap between blocks.

use super::decoding::Decoder;
use super::{PublicKey, SecretKey, niederreiter};
use alloc::vec::Vec;
use codekem_math::bits;

/// The n bits of m·G + e.
pub fn encrypt(key: &PublicKey, message: &[u8], error: &[u32]) -> Vec<u8> {
    let params = key.params();
    assert!(bits::has_len(message, params.k()));
    let mut word = message.to_vec();
    word.resize(params.n().div_ceil(8), 0);
    let checks = key.syndrome(&word);
    bits::add(&mut word, params.k(), &checks, 0, params.r());
    bits::flip(&mut word, error);
    word
}

/// The message and the error's ascending positions, if `decoder` finds an error of weight t.
pub fn decrypt(key: &SecretKey, decoder: &mut Decoder, word: &[u8]) -> Option<(Vec<u8>, Vec<u32>)> {
    let params = key.public_key().params();
    let syndrome = bits::has_len(word, params.n()).then(|| key.public_key().syndrome(word))?;
    let error = niederreiter::decrypt(key, decoder, &syndrome)?;
    let mut message = bits::slice(word, 0, params.k());
    bits::flip(&mut message, &error[..error.partition_point(|&at| (at as usize) < params.k())]);
    Some((message, error))
}
