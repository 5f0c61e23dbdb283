//! The key of one file, and the ways in which age derives other keys from it and wraps it.

use super::aead::{Aead, TAG_LEN};
use crate::{Error, Result};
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
    pub const WRAPPED_LEN: usize = Self::LEN + TAG_LEN;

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
        let tag = Aead::new(key).seal([0; _], &mut body);
        body.extend(tag);
        body
    }

    /// `None` if the body is for another key.
    pub fn unwrap(key: &Key, body: &[u8]) -> Option<Self> {
        let (ciphertext, tag) = body.split_last_chunk().filter(|it| it.0.len() == Self::LEN)?;
        let mut opened = Self(Box::default());
        Aead::new(key).open([0; _], ciphertext, tag, &mut opened.0[..]).then_some(opened)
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
