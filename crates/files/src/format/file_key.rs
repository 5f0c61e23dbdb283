//! The key of one file, and the ways in which age derives other keys from it and wraps it.

use crate::{Error, Result};
use aws_lc_rs::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use codekem_arch::scrubbed;
use hkdf::Hkdf;
use sha2::Sha256;
use zeroize::Zeroizing;

pub type Key = Zeroizing<[u8; 32]>;

/// In a box, it leaves no copies as it moves.
pub struct FileKey(Box<Zeroizing<[u8; Self::LEN]>>);

impl FileKey {
    pub const LEN: usize = 16;
    /// With ChaCha20-Poly1305's tag.
    pub const WRAPPED_LEN: usize = Self::LEN + 16;

    pub fn generate() -> Result<Self> {
        let mut key = Self(Box::default());
        random(&mut key.0[..])?;
        Ok(key)
    }

    /// `None` for a wrong length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut key = Self(Box::default());
        (bytes.len() == Self::LEN).then(|| key.0.copy_from_slice(bytes))?;
        Some(key)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..]
    }

    /// Encrypts the file key under a key that is used only once.
    pub fn wrap(&self, key: &Key) -> Vec<u8> {
        let mut body = Vec::with_capacity(Self::WRAPPED_LEN);
        body.extend(self.as_bytes());
        let sealed = cipher(key).seal_in_place_append_tag(zero_nonce(), Aad::empty(), &mut body);
        sealed.expect("a key is far below the cipher's limit");
        body
    }

    /// `None` if the body is for another key.
    pub fn unwrap(key: &Key, body: &[u8]) -> Option<Self> {
        let mut body = Zeroizing::new(body.to_vec());
        Self::from_bytes(cipher(key).open_in_place(zero_nonce(), Aad::empty(), &mut body).ok()?)
    }
}

pub fn random(bytes: &mut [u8]) -> Result<()> {
    getrandom::fill(bytes).map_err(Error::other)
}

/// HKDF-SHA-256.
pub fn derive(secret: &[u8], salt: &[u8], label: &str) -> Key {
    scrubbed::<4096, _>(|| {
        let mut key = Key::default();
        let expanded = Hkdf::<Sha256>::new(Some(salt), secret).expand(label.as_bytes(), &mut *key);
        expanded.expect("one block is within HKDF's limit");
        key
    })
}

/// ChaCha20-Poly1305, which wipes its key when it is dropped.
pub fn cipher(key: &Key) -> LessSafeKey {
    LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &**key).expect("keys are 32 bytes"))
}

fn zero_nonce() -> Nonce {
    Nonce::assume_unique_for_key([0; 12])
}
