//! `ssh-ed25519`: X25519 with the same point on the Montgomery curve, and a tweak that binds the
//! secret to the SSH key.

use crate::format::file_key::{FileKey, Key, derive};
use crate::format::stanza;
use crate::kinds::x25519;
use crate::{Error, Result};
use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsPoint};
use sha2::{Digest, Sha512};
use x25519_dalek::{SharedSecret, StaticSecret};
use zeroize::Zeroizing;

pub const TAG: &str = "ssh-ed25519";
const LABEL: &str = "age-encryption.org/v1/ssh-ed25519";

#[derive(Clone)]
pub struct PublicKey {
    point: x25519_dalek::PublicKey,
    tweak: [u8; 32],
}

impl PublicKey {
    /// `wire` is the whole key in SSH's encoding.
    pub fn new(point: &[u8; 32], wire: &[u8]) -> Result<Self> {
        let point = CompressedEdwardsY(*point).decompress();
        let point = point.ok_or_else(|| Error::other("the SSH key is no point of its curve"))?;
        let point = x25519::public_key(point.to_montgomery().to_bytes())?;
        Ok(Self { point, tweak: *derive(&[], wire, LABEL) })
    }

    /// The sender's share, as an argument, and the stanza's body.
    pub fn wrap(&self, file_key: &FileKey) -> Result<(String, Vec<u8>)> {
        let (share, secret) = x25519::agree_as_sender(&self.point)?;
        Ok((stanza::encode(share.as_bytes()), file_key.wrap(&self.wrapping_key(&secret, &share))))
    }

    fn wrapping_key(&self, secret: &SharedSecret, share: &x25519_dalek::PublicKey) -> Key {
        let tweaked = StaticSecret::from(self.tweak).diffie_hellman(&secret.to_bytes().into());
        x25519::wrapping_key(&tweaked, share, &self.point, LABEL)
    }
}

pub struct SecretKey(x25519::SecretKey);

impl SecretKey {
    /// The key, and its public point. RFC 8032, section 5.1.5, gives the steps.
    pub fn new(seed: &[u8; 32]) -> (Self, [u8; 32]) {
        let hash = Zeroizing::new(<[u8; 64]>::from(Sha512::digest(seed)));
        let scalar = &hash.as_chunks().0[0];
        let point = EdwardsPoint::mul_base_clamped(*scalar).compress();
        (Self(x25519::SecretKey::new(scalar)), point.to_bytes())
    }

    pub fn unwrap(&self, public: &PublicKey, share: &str, body: &[u8]) -> Result<Option<FileKey>> {
        let (share, secret) = self.0.agree(share)?;
        Ok(FileKey::unwrap(&public.wrapping_key(&secret, &share), body))
    }
}
