//! The public side: both public keys behind a header.

use super::header::{self, Kind};
use crate::buffer::{Public, debug_as_scheme};
use crate::kem::{Expansion, SharedSecret};
use crate::{Error, Scheme};
use rand_core::TryCryptoRng;
use sha3::{Digest, Sha3_256};

/// A public key that messages are sealed to. It borrows its bytes, or owns them if the lifetime
/// is `'static`.
#[derive(Clone)]
pub struct Recipient<'a> {
    scheme: Scheme,
    bytes: Public<'a>,
    fingerprint: [u8; 32],
    expansion: Expansion<'static>,
}

impl Scheme {
    /// The bytes in a [`Recipient`].
    pub const fn recipient_len(self) -> usize {
        header::len(self) + self.public_key_len() + x_wing::ENCAPSULATION_KEY_SIZE
    }
}

impl<'a> Recipient<'a> {
    pub(super) fn new(scheme: Scheme, bytes: Public<'a>) -> Self {
        Self {
            scheme,
            fingerprint: Sha3_256::digest(&*bytes).into(),
            bytes,
            expansion: Expansion::default(),
        }
    }

    /// Checks what [`as_bytes`](Self::as_bytes) gave, without copying it.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let (scheme, _) = header::read(Kind::Recipient, bytes)?;
        Error::check_len("recipient", bytes, scheme.recipient_len())?;
        let recipient = Self::new(scheme, Public::Borrowed(bytes));
        scheme.algorithm().check_public_key(recipient.code_key())?;
        recipient.x_wing()?;
        Ok(recipient)
    }

    /// The same recipient, with its own copy of the bytes.
    #[cfg(feature = "alloc")]
    pub fn into_owned(self) -> Recipient<'static> {
        Recipient {
            scheme: self.scheme,
            bytes: self.bytes.into_owned(),
            fingerprint: self.fingerprint,
            expansion: self.expansion,
        }
    }

    /// The stored form.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The recipient's scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// SHA3-256 of the stored form.
    pub fn fingerprint(&self) -> [u8; 32] {
        self.fingerprint
    }

    fn code_key(&self) -> &[u8] {
        &self.bytes[header::len(self.scheme)..][..self.scheme.public_key_len()]
    }

    pub(super) fn encapsulate_code<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
    ) -> Result<SharedSecret, Error> {
        self.expansion.encapsulate(self.scheme, self.code_key(), rng, ciphertext)
    }

    pub(super) fn x_wing(&self) -> Result<x_wing::EncapsulationKey, Error> {
        let bytes = &self.bytes[self.bytes.len() - x_wing::ENCAPSULATION_KEY_SIZE..];
        bytes.try_into().map_err(|_| Kind::Recipient.malformed("its ML-KEM key is out of range"))
    }
}

impl PartialEq for Recipient<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Recipient<'_> {}

debug_as_scheme!(Recipient<'_>, "Recipient");
