//! The parts of keys and ciphertexts (§2.6.1), by name. No other module knows where they lie.
//!
//! `new` borrows the parts to read them, and `place` to write them.

use crate::Params;
use crate::params::SEED_LEN;
use codekem_math::ring::Ring;

/// Whether the padding bits of a public key are zero.
pub fn has_clear_padding(params: &Params, ek: &[u8]) -> bool {
    Ring::has_clear_padding(params.n, &ek[SEED_LEN..])
}

/// Whether the unused bits of a ciphertext's u are zero. Decapsulation does not ask: it rejects
/// such a ciphertext like any other.
pub fn has_clear_ciphertext_padding(params: &Params, c: &[u8]) -> bool {
    Ring::has_clear_padding(params.n, &c[..params.n.div_ceil(8)])
}

/// The public key within a prepared secret key.
pub fn public_key_in<'a>(params: &Params, prepared: &'a [u8]) -> &'a [u8] {
    &prepared[params.prepared_public_key_len()..][..params.public_key_len()]
}

/// The PKE's public key. As bytes it is seed_ek ‖ s, and h comes from that seed.
pub struct EncryptionKey<'a> {
    pub h: &'a [u8],
    pub s: &'a [u8],
}

pub struct EncryptionKeyPlace<'a> {
    pub seed_ek: &'a mut [u8],
    pub s: &'a mut [u8],
}

impl<'a> EncryptionKey<'a> {
    pub fn seed(params: &Params, ek: &'a [u8]) -> &'a [u8] {
        assert_eq!(ek.len(), params.public_key_len());
        &ek[..SEED_LEN]
    }

    pub fn place(params: &Params, ek: &'a mut [u8]) -> EncryptionKeyPlace<'a> {
        assert_eq!(ek.len(), params.public_key_len());
        let (seed_ek, s) = ek.split_at_mut(SEED_LEN);
        EncryptionKeyPlace { seed_ek, s }
    }
}

/// The KEM's public key, with what is prepared beside it: H(ek) ‖ h.
pub struct EncapsulationKey<'a> {
    /// H(ek).
    pub digest: &'a [u8],
    pub pke: EncryptionKey<'a>,
}

pub struct EncapsulationKeyPlace<'a> {
    pub digest: &'a mut [u8],
    pub h: &'a mut [u8],
}

impl<'a> EncapsulationKey<'a> {
    pub fn new(params: &Params, ek: &'a [u8], prepared: &'a [u8]) -> Self {
        assert_eq!(ek.len(), params.public_key_len());
        assert_eq!(prepared.len(), params.prepared_public_key_len());
        let (digest, h) = prepared.split_at(SEED_LEN);
        Self { digest, pke: EncryptionKey { h, s: &ek[SEED_LEN..] } }
    }

    pub fn place(params: &Params, prepared: &'a mut [u8]) -> EncapsulationKeyPlace<'a> {
        assert_eq!(prepared.len(), params.prepared_public_key_len());
        let (digest, h) = prepared.split_at_mut(SEED_LEN);
        EncapsulationKeyPlace { digest, h }
    }
}

/// The KEM's secret key, prepared: H(ek) ‖ h ‖ ek ‖ y ‖ σ.
pub struct DecapsulationKey<'a> {
    pub ek: EncapsulationKey<'a>,
    /// The PKE's secret key.
    pub y: &'a [u8],
    /// The key of the rejection secrets.
    pub sigma: &'a [u8],
}

pub struct DecapsulationKeyPlace<'a> {
    pub public: EncapsulationKeyPlace<'a>,
    pub ek: &'a mut [u8],
    pub y: &'a mut [u8],
    pub sigma: &'a mut [u8],
}

impl<'a> DecapsulationKey<'a> {
    pub fn new(params: &Params, prepared: &'a [u8]) -> Self {
        assert_eq!(prepared.len(), params.prepared_secret_key_len());
        let (public, rest) = prepared.split_at(params.prepared_public_key_len());
        let (ek, rest) = rest.split_at(params.public_key_len());
        let (y, sigma) = rest.split_at(params.element_len());
        Self { ek: EncapsulationKey::new(params, ek, public), y, sigma }
    }

    pub fn place(params: &Params, prepared: &'a mut [u8]) -> DecapsulationKeyPlace<'a> {
        assert_eq!(prepared.len(), params.prepared_secret_key_len());
        let (public, rest) = prepared.split_at_mut(params.prepared_public_key_len());
        let (ek, rest) = rest.split_at_mut(params.public_key_len());
        let (y, sigma) = rest.split_at_mut(params.element_len());
        DecapsulationKeyPlace { public: EncapsulationKey::place(params, public), ek, y, sigma }
    }
}

/// u ‖ v ‖ salt.
pub struct Ciphertext<'a> {
    pub u: &'a [u8],
    pub v: &'a [u8],
    pub salt: &'a [u8],
}

pub struct CiphertextPlace<'a> {
    pub u: &'a mut [u8],
    pub v: &'a mut [u8],
    pub salt: &'a mut [u8],
}

impl<'a> Ciphertext<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.ciphertext_len());
        let (u, rest) = bytes.split_at(params.element_len());
        let (v, salt) = rest.split_at(params.codeword_len());
        Self { u, v, salt }
    }

    pub fn place(params: &Params, bytes: &'a mut [u8]) -> CiphertextPlace<'a> {
        assert_eq!(bytes.len(), params.ciphertext_len());
        let (u, rest) = bytes.split_at_mut(params.element_len());
        let (v, salt) = rest.split_at_mut(params.codeword_len());
        CiphertextPlace { u, v, salt }
    }
}
