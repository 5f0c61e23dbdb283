use super::{Nonce, SHORT_ENOUGH, TAG_LEN};
use aws_lc_rs::aead::{self, Aad, CHACHA20_POLY1305, LessSafeKey, UnboundKey};

pub struct Aead(LessSafeKey);

impl Aead {
    pub fn new(key: &[u8; 32]) -> Self {
        Self(LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key).expect("keys are 32 bytes")))
    }

    /// Encrypts in place, and gives the tag.
    pub fn seal(&self, nonce: Nonce, bytes: &mut [u8]) -> [u8; TAG_LEN] {
        let nonce = aead::Nonce::assume_unique_for_key(nonce);
        let tag = self.0.seal_in_place_separate_tag(nonce, Aad::empty(), bytes);
        tag.expect(SHORT_ENOUGH).as_ref().as_chunks().0[0]
    }

    /// Whether the ciphertext is authentic. If so, `plain` has its plaintext.
    pub fn open(
        &self,
        nonce: Nonce,
        ciphertext: &[u8],
        tag: &[u8; TAG_LEN],
        plain: &mut [u8],
    ) -> bool {
        let nonce = aead::Nonce::assume_unique_for_key(nonce);
        self.0.open_separate_gather(nonce, Aad::empty(), ciphertext, tag, plain).is_ok()
    }
}
