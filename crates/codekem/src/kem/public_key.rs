use super::{Preparation, SharedSecret};
use crate::buffer::{Public, debug_as_scheme};
use crate::family::Source;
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
    pub(super) preparation: Preparation<'a>,
}

impl<'a> PublicKey<'a> {
    /// Wraps bytes that are known to be valid.
    pub(crate) fn new(scheme: Scheme, bytes: Public<'a>) -> Self {
        Self { scheme, bytes, preparation: Preparation::default() }
    }

    /// Checks a key in the specification's format, without copying it. A key that is mostly zeros
    /// or mostly ones is refused.
    pub fn from_bytes(scheme: Scheme, bytes: &'a [u8]) -> Result<Self, Error> {
        Error::check_len("public key", bytes, scheme.public_key_len())?;
        scheme.kem().check_public_key(bytes)?;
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
        self.preparation.fill(self.scheme, &self.bytes, buffer)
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
        let (scheme, rng) = (self.scheme, &mut Source::of(rng));
        let work = |secret: &mut _| {
            let mut ciphertext = alloc::vec![0; scheme.ciphertext_len()];
            self.preparation.encapsulate(scheme, &self.bytes, rng, &mut ciphertext, secret)?;
            Ok(ciphertext)
        };
        SharedSecret::written_by(work, |ciphertext, secret| (ciphertext, secret))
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
        let rng = &mut Source::of(rng);
        SharedSecret::of(|secret| {
            self.preparation.encapsulate(self.scheme, &self.bytes, rng, ciphertext, secret)
        })
    }
}

impl PartialEq for PublicKey<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.scheme, self.as_bytes()) == (other.scheme, other.as_bytes())
    }
}

impl Eq for PublicKey<'_> {}

debug_as_scheme!(PublicKey<'_>, "PublicKey");
