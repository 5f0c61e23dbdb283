//! The parts of keys and ciphertexts (§9.2), by name. No other module knows where they lie.
//!
//! `new` borrows the parts to read them, and `place` to write them.

use super::Params;

/// δ ‖ c ‖ g ‖ α ‖ s, of which decapsulation needs the last three.
pub(super) struct SecretKey<'a> {
    /// The Goppa polynomial, without its leading 1.
    pub g: &'a [u8],
    /// The field ordering α, as the control bits of a Beneš network.
    pub control: &'a [u8],
    /// What is hashed in place of the error of a ciphertext that is not valid.
    pub s: &'a [u8],
}

pub(super) struct SecretKeyPlace<'a> {
    /// The seed of the pass of key generation that succeeded.
    pub delta: &'a mut [u8],
    /// The column selection c.
    pub selection: &'a mut [u8],
    pub g: &'a mut [u8],
    pub control: &'a mut [u8],
    pub s: &'a mut [u8],
}

impl<'a> SecretKey<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.secret_key_len());
        let [delta_len, selection_len, g_len, control_len, _] = params.secret_key_parts();
        let (g, rest) = bytes[delta_len + selection_len..].split_at(g_len);
        let (control, s) = rest.split_at(control_len);
        Self { g, control, s }
    }

    /// Reads a prepared key: the secret key, then the decoder's weights.
    pub fn with_weights(params: &Params, prepared: &'a [u8]) -> (Self, &'a [u8]) {
        let (secret_key, weights) = prepared.split_at(params.secret_key_len());
        (Self::new(params, secret_key), weights)
    }

    pub fn place(params: &Params, bytes: &'a mut [u8]) -> SecretKeyPlace<'a> {
        assert_eq!(bytes.len(), params.secret_key_len());
        let [delta_len, selection_len, g_len, control_len, _] = params.secret_key_parts();
        let (delta, rest) = bytes.split_at_mut(delta_len);
        let (selection, rest) = rest.split_at_mut(selection_len);
        let (g, rest) = rest.split_at_mut(g_len);
        let (control, s) = rest.split_at_mut(control_len);
        SecretKeyPlace { delta, selection, g, control, s }
    }
}

/// C₀ ‖ C₁.
pub(super) struct Ciphertext<'a> {
    /// The syndrome of the error.
    pub c0: &'a [u8],
    /// The hash of the error in the `pc` sets, and empty in the others.
    pub c1: &'a [u8],
}

impl<'a> Ciphertext<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.ciphertext_len());
        let (c0, c1) = bytes.split_at(params.syndrome_len());
        Self { c0, c1 }
    }
}
