//! The parts of keys and ciphertexts, by name. No other module knows where they lie.
//!
//! `new` borrows the parts to read them, and `place` to write them.

use super::Params;
use crate::black_gray_flip::Circulant;
use codekem_arch::ct::Mask;
use codekem_arch::{Backend, Scratch, dispatch};
use codekem_math::ring::{Element, Ring, Rotation};
use codekem_math::{sample::MAX_WEIGHT, sparse};

/// Whether the padding bits are zero in a public key, which is the element h.
pub fn has_clear_padding(params: &Params, public_key: &[u8]) -> bool {
    Ring::has_clear_padding(params.r, public_key)
}

/// h₀ ‖ h₁ ‖ σ, with r bits for each polynomial (§5.1, Remark 2).
pub struct SecretKey<'a> {
    pub h0: &'a [u8],
    pub h1: &'a [u8],
    /// The key of the rejection secrets.
    pub sigma: &'a [u8],
}

pub struct SecretKeyPlace<'a> {
    pub h0: &'a mut [u8],
    pub h1: &'a mut [u8],
    pub sigma: &'a mut [u8],
}

impl<'a> SecretKey<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.secret_key_len());
        let (h0, rest) = bytes.split_at(params.public_key_len());
        let (h1, sigma) = rest.split_at(params.public_key_len());
        Self { h0, h1, sigma }
    }

    pub fn place(params: &Params, bytes: &'a mut [u8]) -> SecretKeyPlace<'a> {
        assert_eq!(bytes.len(), params.secret_key_len());
        let (h0, rest) = bytes.split_at_mut(params.public_key_len());
        let (h1, sigma) = rest.split_at_mut(params.public_key_len());
        SecretKeyPlace { h0, h1, sigma }
    }
}

/// Whether (h₀, h₁) is in H_w (§1.1): each has weight w/2, and none of it in its padding.
pub fn is_secret_key(params: &Params, secret_key: &[u8]) -> bool {
    let is_sound = |h: &[u8]| {
        let (words, rest) = h.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        let ones = words.chain(rest.iter().map(|&byte| byte.into())).map(u64::count_ones);
        let weight = ones.fold(0u64, |sum, ones| sum.wrapping_add(ones.into()));
        let padding = u64::from(h[h.len() - 1] >> (params.r % 8));
        Mask::equal(weight, params.d as u64) & !Mask::nonzero(padding)
    };
    let SecretKey { h0, h1, .. } = SecretKey::new(params, secret_key);
    // Every real key gives the same answer.
    (is_sound(h0) & is_sound(h1)).declassify()
}

/// The secret key, and then a rotation for each set bit of h₀ and of h₁, by which the decoder
/// counts unsatisfied checks.
pub struct PreparedKey<'a> {
    pub h: [Circulant<'a>; 2],
    pub sigma: &'a [u8],
}

impl<'a> PreparedKey<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.prepared_secret_key_len());
        let (secret_key, rotations) = bytes.split_at(params.secret_key_len());
        let SecretKey { h0, h1, sigma } = SecretKey::new(params, secret_key);
        let (of_h0, of_h1) = bytemuck::cast_slice(rotations).split_at(params.d);
        let h0 = Circulant { bytes: h0, rotations: of_h0 };
        let h1 = Circulant { bytes: h1, rotations: of_h1 };
        Self { h: [h0, h1], sigma }
    }
}

/// Writes all that decapsulation needs, for a key that passed [`is_secret_key`].
pub fn prepare_secret_key(backend: Backend, params: &Params, secret_key: &[u8], out: &mut [u8]) {
    assert_eq!(out.len(), params.prepared_secret_key_len());
    let (ring, key) = (Ring::new(backend, params.r), SecretKey::new(params, secret_key));
    let (copy, rotations) = out.split_at_mut(params.secret_key_len());
    copy.copy_from_slice(secret_key);
    Scratch::on_stack(2 * ring.blocks(), &mut |mut scratch| {
        let rotations = bytemuck::cast_slice_mut::<_, Rotation>(rotations).chunks_mut(params.d);
        for (h, rotations) in [key.h0, key.h1].into_iter().zip(rotations) {
            let (mut scratch, positions) = (scratch.lend(), &mut [0; MAX_WEIGHT][..params.d]);
            let h = Element::from_bytes(ring, h, &mut scratch);
            dispatch!(backend, |l| sparse::find_bits(l, h.blocks(), positions, scratch));
            for (rotation, &position) in rotations.iter_mut().zip(&*positions) {
                *rotation = Rotation::down(ring, position);
            }
        }
    });
}

/// c₀ ‖ c₁ (Table 3).
pub struct Ciphertext<'a> {
    /// The syndrome of the error.
    pub c0: &'a [u8],
    /// The message, hidden by L.
    pub c1: &'a [u8],
}

pub struct CiphertextPlace<'a> {
    pub c0: &'a mut [u8],
    pub c1: &'a mut [u8],
}

impl<'a> Ciphertext<'a> {
    pub fn new(params: &Params, bytes: &'a [u8]) -> Self {
        assert_eq!(bytes.len(), params.ciphertext_len());
        let (c0, c1) = bytes.split_at(params.public_key_len());
        Self { c0, c1 }
    }

    pub fn place(params: &Params, bytes: &'a mut [u8]) -> CiphertextPlace<'a> {
        assert_eq!(bytes.len(), params.ciphertext_len());
        let (c0, c1) = bytes.split_at_mut(params.public_key_len());
        CiphertextPlace { c0, c1 }
    }
}
