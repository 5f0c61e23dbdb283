//! The parts of keys and ciphertexts (§9.2), by name. No other module knows where they lie.
//!
//! `new` borrows the parts to read them, and `place` to write them.

use super::bits::padding;
use super::params::SELECTION_LEN;
use super::{Error, Params};
use codekem_arch::Lanes;
use codekem_math::matrix::BitMatrix;

/// The matrix T (§9.2.7).
#[derive(Clone, Copy)]
pub(super) struct PublicKey<'a> {
    /// mt rows of k bits, each padded to [`Params::row_len`] bytes.
    pub rows: &'a [u8],
}

impl<'a> PublicKey<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.public_key_len());
        Self { rows: bytes }
    }

    /// Writes the T of H = (I | T).
    pub fn write<L: Lanes>(l: L, params: &Params, h: &BitMatrix, bytes: &mut [u8]) {
        h.write_columns(l, params.rows(), params.columns(), bytes)
    }
}

/// Checks the padding bits of a public key.
pub fn check_public_key(params: &Params, public_key: &[u8]) -> Result<(), Error> {
    check_piece_of_public_key(params, 0, PublicKey::new(params, public_key).rows)
}

/// Checks the padding bits of the rows that end in `piece`, which starts at byte `start` of a key.
pub(super) fn check_piece_of_public_key(
    params: &Params,
    start: usize,
    piece: &[u8],
) -> Result<(), Error> {
    let (row_len, padding) = (params.row_len(), padding(params.columns()));
    let mut last_bytes = piece.iter().skip(row_len - 1 - start % row_len).step_by(row_len);
    if padding != 0 && last_bytes.any(|byte| byte & padding != 0) {
        return Err(Error::Padding);
    }
    Ok(())
}

/// (δ, c, g, α, s), of which decapsulation needs the last three (§9.2.12).
pub(super) struct SecretKey<'a> {
    /// The Goppa polynomial, without its leading 1 (§9.2.9).
    pub g: &'a [u8],
    /// The field ordering, as the control bits of a Beneš network (§9.2.10).
    pub alpha: &'a [u8],
    /// What is hashed in place of e, for a ciphertext that is not valid.
    pub s: &'a [u8],
}

pub(super) struct SecretKeyPlace<'a> {
    /// The seed of the pass of key generation that succeeded.
    pub delta: &'a mut [u8],
    /// The bytes of a [`ColumnSelection`].
    pub c: &'a mut [u8],
    pub g: &'a mut [u8],
    pub alpha: &'a mut [u8],
    pub s: &'a mut [u8],
}

impl<'a> SecretKey<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.secret_key_len());
        let [delta_len, c_len, g_len, alpha_len, _] = params.secret_key_parts();
        let (g, rest) = bytes[delta_len + c_len..].split_at(g_len);
        let (alpha, s) = rest.split_at(alpha_len);
        Self { g, alpha, s }
    }

    pub fn place(params: &Params, bytes: &'a mut [u8]) -> SecretKeyPlace<'a> {
        assert_eq!(bytes.len(), params.secret_key_len());
        let [delta_len, c_len, g_len, alpha_len, _] = params.secret_key_parts();
        let (delta, rest) = bytes.split_at_mut(delta_len);
        let (c, rest) = rest.split_at_mut(c_len);
        let (g, rest) = rest.split_at_mut(g_len);
        let (alpha, s) = rest.split_at_mut(alpha_len);
        SecretKeyPlace { delta, c, g, alpha, s }
    }
}

/// c (§9.2.11): bit i is set if column mt − μ + i held one of the last μ = 32 pivots.
pub(super) struct ColumnSelection(pub u64);

impl ColumnSelection {
    pub fn to_bytes(&self) -> [u8; SELECTION_LEN] {
        self.0.to_le_bytes()
    }
}

/// C = (C₀, C₁) (§9.2.3, §9.2.4).
pub(super) struct Ciphertext<'a> {
    /// The syndrome of e.
    pub c0: &'a [u8],
    /// The hash of e in the `pc` sets, and empty in the others.
    pub c1: &'a [u8],
}

pub(super) struct CiphertextPlace<'a> {
    pub c0: &'a mut [u8],
    pub c1: &'a mut [u8],
}

impl<'a> Ciphertext<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.ciphertext_len());
        let (c0, c1) = bytes.split_at(params.syndrome_len());
        Self { c0, c1 }
    }

    pub fn place(params: &Params, bytes: &'a mut [u8]) -> CiphertextPlace<'a> {
        assert_eq!(bytes.len(), params.ciphertext_len());
        let (c0, c1) = bytes.split_at_mut(params.syndrome_len());
        CiphertextPlace { c0, c1 }
    }
}

/// Checks the padding bits of a ciphertext.
pub fn check_ciphertext(params: &Params, ciphertext: &[u8]) -> Result<(), Error> {
    let Ciphertext { c0, .. } = Ciphertext::new(params, ciphertext);
    match c0[c0.len() - 1] & padding(params.rows()) {
        0 => Ok(()),
        _ => Err(Error::Padding),
    }
}
