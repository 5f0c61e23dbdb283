//! The public key of a secret key.

use super::{PublicKey, SecretKey, from_seed};
use crate::Error;
use crate::buffer::Public;
use codekem_arch::ct;

impl SecretKey<'_> {
    /// Works out the public key, which takes as long as key generation.
    pub fn public_key(&self) -> Result<PublicKey<'static>, Error> {
        let (scheme, bytes) = (self.scheme(), self.as_bytes());
        if let Some(public_key) = scheme.kem().derive_public_key(bytes) {
            return Ok(PublicKey::new(scheme, Public::Owned(public_key)));
        }
        let (public, again) = from_seed(scheme, &bytes[..scheme.seed_len()])?;
        // Every real key gives the same answer.
        match ct::Mask::equal_bytes(bytes, again.as_bytes()).declassify() {
            true => Ok(public),
            false => Err(Error::Malformed { what: "secret key", why: "it does not fit its seed" }),
        }
    }
}
