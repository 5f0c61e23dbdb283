//! The part of Decap that depends on the secret key alone.
//!
//! All that the decoder needs of g are its *weights*, 1 / g(α)² for every field element α. A
//! prepared key is the secret key and then these. It is as secret as the key.

use super::bits::read_elements;
use super::kem::DECAP_STACK;
use super::keys::SecretKey;
use super::params::MAX_T;
use super::{Params, specialise};
use crate::decode::{Decoder, with_weights};
use codekem_arch::{Backend, Lanes, scrubbed};

/// The stack that [`with_prepared_key`] holds while it lends the key.
pub(super) const WEIGHTS_STACK: usize = 14 << 10;

/// All that Decap takes from a secret key.
pub(super) struct PreparedKey<'a> {
    pub gamma: PreparedCode<'a>,
    /// What is hashed in place of e, for a ciphertext that is not valid.
    pub s: &'a [u8],
}

/// Γ′ = (g, α′₀, …, α′ₙ₋₁), in the form that the decoder takes.
pub(super) struct PreparedCode<'a> {
    /// For g.
    weights: &'a [u8],
    /// For the support: the control bits of a Beneš network.
    control: &'a [u8],
}

impl<'a> PreparedKey<'a> {
    /// Borrows what [`prepare`] wrote.
    pub fn new(params: &Params, prepared: &'a [u8]) -> Self {
        let (secret_key, weights) = prepared.split_at(params.secret_key_len());
        Self::from_parts(&SecretKey::new(params, secret_key), weights)
    }

    fn from_parts(key: &SecretKey<'a>, weights: &'a [u8]) -> Self {
        Self { gamma: PreparedCode { weights, control: key.alpha }, s: key.s }
    }
}

impl<'a> PreparedCode<'a> {
    pub fn decoder<const M: usize>(&self, params: &Params) -> Decoder<'a, M> {
        Decoder { n: params.n, t: params.t, control: self.control, weights: self.weights }
    }
}

/// Does the part of decapsulation that depends on the key alone.
pub fn prepare(backend: Backend, params: &Params, secret_key: &[u8], prepared: &mut [u8]) {
    let key = SecretKey::new(params, secret_key);
    let (copy, weights) = prepared.split_at_mut(params.secret_key_len());
    scrubbed::<{ WEIGHTS_STACK + DECAP_STACK }, _>(|| {
        copy.copy_from_slice(secret_key);
        specialise!(backend, params, |l, M| with_prepared_key::<_, M>(l, params, &key, |key| {
            weights.copy_from_slice(key.gamma.weights)
        }))
    })
}

/// Prepares `key` on the stack, which the caller wipes, and lends it to `then`.
#[inline(never)]
pub(super) fn with_prepared_key<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    key: &SecretKey,
    then: impl FnOnce(&PreparedKey),
) {
    // The key leaves out the leading coefficient, which is 1.
    let g = &mut [1; MAX_T + 1][..=params.t];
    read_elements(M, key.g, g);
    with_weights::<L, M, _>(l, g, |weights| then(&PreparedKey::from_parts(key, weights)))
}
