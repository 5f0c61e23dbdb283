use super::{Nonce, SHORT_ENOUGH, TAG_LEN};
use chacha20poly1305::aead::inout::InOutBuf;
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};
use std::sync::OnceLock;
use zeroize::Zeroizing;

type Key = [u8; 32];
type Tag = [u8; TAG_LEN];

/// The cipher of the program that runs the WebAssembly, with the methods of [`Aead`].
pub trait HostCipher: Sync {
    /// Encrypts in place, and gives the tag.
    fn seal(&self, key: &Key, nonce: &Nonce, bytes: &mut [u8]) -> Tag;
    /// Whether the ciphertext is authentic. If so, `plain` has its plaintext.
    fn open(&self, key: &Key, nonce: &Nonce, sealed: &[u8], tag: &Tag, plain: &mut [u8]) -> bool;
}

/// If set, it takes the place of RustCrypto's, which has no code for WebAssembly's vectors.
pub static HOST_CIPHER: OnceLock<&dyn HostCipher> = OnceLock::new();

pub struct Aead(Zeroizing<Key>);

impl Aead {
    pub fn new(key: &Key) -> Self {
        Self((*key).into())
    }

    fn library(&self) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new((&*self.0).into())
    }

    /// Encrypts in place, and gives the tag.
    pub fn seal(&self, nonce: Nonce, bytes: &mut [u8]) -> Tag {
        if let Some(host) = HOST_CIPHER.get() {
            return host.seal(&self.0, &nonce, bytes);
        }
        let tag = self.library().encrypt_inout_detached(&nonce.into(), &[], bytes.into());
        tag.expect(SHORT_ENOUGH).into()
    }

    /// Whether the ciphertext is authentic. If so, `plain` has its plaintext.
    pub fn open(&self, nonce: Nonce, ciphertext: &[u8], tag: &Tag, plain: &mut [u8]) -> bool {
        if let Some(host) = HOST_CIPHER.get() {
            return host.open(&self.0, &nonce, ciphertext, tag, plain);
        }
        InOutBuf::new(ciphertext, plain).is_ok_and(|both| {
            self.library().decrypt_inout_detached(&nonce.into(), &[], both, tag.into()).is_ok()
        })
    }
}
