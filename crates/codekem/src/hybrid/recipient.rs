//! The public side: both public keys behind a header.

use super::fingerprint::Fingerprint;
use super::header::{self, Kind};
use super::x_wing;
use crate::buffer::{Public, debug_as_scheme};
use crate::family::Source;
use crate::kem::{Preparation, SharedSecret};
use crate::{Error, Scheme};
use codekem_math::sponge::Task;
use rand_core::TryCryptoRng;

/// A public key that messages are sealed to. It borrows its bytes, or owns them if the lifetime
/// is `'static`.
#[derive(Clone)]
pub struct Recipient<'a> {
    scheme: Scheme,
    bytes: Public<'a>,
    fingerprint: Fingerprint,
    preparation: Preparation<'a>,
    pub(super) x_wing: x_wing::PublicKey,
}

impl Scheme {
    /// The bytes in a [`Recipient`].
    pub const fn recipient_len(self) -> usize {
        header::len(self) + self.public_key_len() + x_wing::PUBLIC_KEY_LEN
    }
}

impl<'a> Recipient<'a> {
    pub(super) fn new(scheme: Scheme, bytes: Public<'a>, x_wing: x_wing::PublicKey) -> Self {
        Self {
            scheme,
            bytes,
            fingerprint: Fingerprint::default(),
            preparation: Preparation::default(),
            x_wing,
        }
    }

    /// Checks what [`as_bytes`](Self::as_bytes) gave, without copying it. It refuses degenerate
    /// keys, such as all zeros. Keep the result to seal many messages.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        let (scheme, keys) = header::read(Kind::Recipient, bytes)?;
        Error::check_len("recipient", bytes, scheme.recipient_len())?;
        let (code, x_wing) = keys.split_at(scheme.public_key_len());
        scheme.kem().check_public_key(code)?;
        Ok(Self::new(scheme, Public::Borrowed(bytes), x_wing::PublicKey::from_bytes(x_wing)?))
    }

    /// The same recipient, with its own copy of the bytes.
    #[cfg(feature = "alloc")]
    pub fn into_owned(self) -> Recipient<'static> {
        Recipient {
            scheme: self.scheme,
            bytes: self.bytes.into_owned(),
            fingerprint: self.fingerprint,
            preparation: Preparation::default(),
            x_wing: self.x_wing,
        }
    }

    /// The same recipient, with a copy of its bytes in the first [`Scheme::recipient_len`] of
    /// `buffer`.
    pub fn copy_into<'b>(&self, buffer: &'b mut [u8]) -> Result<Recipient<'b>, Error> {
        let copy = Error::fit("recipient's buffer", buffer, self.bytes.len())?;
        copy.copy_from_slice(&self.bytes);
        Ok(Recipient {
            scheme: self.scheme,
            bytes: Public::Borrowed(copy),
            fingerprint: self.fingerprint.clone(),
            preparation: Preparation::default(),
            x_wing: self.x_wing.clone(),
        })
    }

    /// Keeps what sealing derives from the code-based key in the first
    /// [`Scheme::prepared_public_key_len`] bytes of `buffer`. That is of use without an allocator.
    pub fn prepare_in(&mut self, buffer: &'a mut [u8]) -> Result<(), Error> {
        self.preparation.fill(self.scheme, code_key(self.scheme, &self.bytes), buffer)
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
        self.fingerprint.get(&self.bytes)
    }

    /// The fingerprint, and then SHA3-256 of `ciphertexts`. `run` does the hashing, or fails.
    pub(super) fn hashes<T>(
        &self,
        ciphertexts: &[u8],
        run: impl FnOnce(&mut [Task]) -> Result<T, Error>,
    ) -> Result<(T, [[u8; 32]; 2]), Error> {
        self.fingerprint.get_beside(&self.bytes, ciphertexts, run)
    }

    pub(super) fn encapsulate_code<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertext: &mut [u8],
    ) -> Result<SharedSecret, Error> {
        let (key, rng) = (code_key(self.scheme, &self.bytes), &mut Source::of(rng));
        SharedSecret::of(|secret| {
            self.preparation.encapsulate(self.scheme, key, rng, ciphertext, secret)
        })
    }
}

fn code_key(scheme: Scheme, recipient: &[u8]) -> &[u8] {
    &recipient[header::len(scheme)..][..scheme.public_key_len()]
}

impl PartialEq for Recipient<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Recipient<'_> {}

debug_as_scheme!(Recipient<'_>, "Recipient");
