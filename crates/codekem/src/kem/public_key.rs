use super::{Expansion, SharedSecret};
use crate::buffer::{Public, debug_as_scheme};
use crate::{Error, Scheme};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use rand_core::TryCryptoRng;

/// A KEM's public key. It borrows its bytes, or owns them if the lifetime is `'static`.
///
/// What HQC derives from a key is kept from its first use on, if there is an allocator.
#[derive(Clone)]
pub struct PublicKey<'a> {
    scheme: Scheme,
    bytes: Public<'a>,
    pub(super) expansion: Expansion<'a>,
}

impl<'a> PublicKey<'a> {
    /// Wraps bytes that are known to be valid.
    pub(crate) fn new(scheme: Scheme, bytes: Public<'a>) -> Self {
        Self { scheme, bytes, expansion: Expansion::default() }
    }

    /// Checks a key in the specification's format, without copying it.
    pub fn from_bytes(scheme: Scheme, bytes: &'a [u8]) -> Result<Self, Error> {
        Error::check_len("public key", bytes, scheme.public_key_len())?;
        scheme.algorithm().check_public_key(bytes)?;
        Ok(Self::new(scheme, Public::Borrowed(bytes)))
    }

    /// The same key, with its own copy of the bytes.
    #[cfg(feature = "alloc")]
    pub fn into_owned(self) -> PublicKey<'static> {
        PublicKey::new(self.scheme, self.bytes.into_owned())
    }

    /// Keeps what encapsulation derives from the key in the first
    /// [`Scheme::prepared_public_key_len`] bytes of `buffer`. That is of use without an allocator.
    pub fn prepare_in(&mut self, buffer: &'a mut [u8]) -> Result<(), Error> {
        self.expansion.fill(self.scheme, &self.bytes, buffer)
    }

    /// The key's scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The key in the specification's format.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Makes a fresh secret, and the ciphertext that carries it to the key's owner.
    #[cfg(feature = "alloc")]
    pub fn encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), Error> {
        let mut ciphertext = alloc::vec![0; self.scheme.ciphertext_len()];
        let secret = self.encapsulate_into(rng, &mut ciphertext)?;
        Ok((ciphertext, secret))
    }

    /// Makes a fresh secret, and writes its ciphertext over the first
    /// [`Scheme::ciphertext_len`] bytes of `ciphertext`.
    pub fn encapsulate_into<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
    ) -> Result<SharedSecret, Error> {
        let ciphertext =
            Error::fit("ciphertext's buffer", ciphertext, self.scheme.ciphertext_len())?;
        self.expansion.encapsulate(self.scheme, &self.bytes, rng, ciphertext)
    }
}

impl PartialEq for PublicKey<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.scheme, self.as_bytes()) == (other.scheme, other.as_bytes())
    }
}

impl Eq for PublicKey<'_> {}

debug_as_scheme!(PublicKey<'_>, "PublicKey");
