use super::SharedSecret;
use crate::buffer::{Secret, debug_as_scheme};
use crate::family::SecretBytes;
use crate::{Error, Scheme};
use codekem_math::sponge::Task;

/// A KEM's secret key. Bytes that this crate wrote or copied are wiped on drop.
///
/// HQC and BIKE can decapsulate only from a prepared key. If there is an allocator, this keeps
/// one; if not, call [`prepare_in`](Self::prepare_in), or each decapsulation prepares it again.
pub struct SecretKey<'a> {
    scheme: Scheme,
    bytes: Secret<'a>,
    #[cfg(feature = "alloc")]
    prepared: once_cell::race::OnceBox<PreparedKey<'static>>,
}

impl<'a> SecretKey<'a> {
    pub(crate) fn new(scheme: Scheme, bytes: Secret<'a>) -> Self {
        Self {
            scheme,
            bytes,
            #[cfg(feature = "alloc")]
            prepared: Default::default(),
        }
    }

    /// Keeps what key generation has prepared, if anything.
    #[cfg(feature = "alloc")]
    pub(crate) fn with_prepared(mut self, bytes: Option<alloc::boxed::Box<[u8]>>) -> Self {
        if let Some(key) = bytes.map(|bytes| PreparedKey::new(self.scheme, bytes)) {
            self.prepared = once_cell::race::OnceBox::with_value(key.into());
        }
        self
    }

    /// Borrows a key in the specification's format. Wiping `bytes` is left to their owner.
    pub fn from_bytes(scheme: Scheme, bytes: &'a [u8]) -> Result<Self, Error> {
        if Some(bytes.len()) == scheme.lengths().older_secret_key {
            return Err(Error::OlderKey { scheme, actual: bytes.len() });
        }
        Error::check_len("secret key", bytes, scheme.secret_key_len())?;
        scheme.kem().check_secret_key(bytes)?;
        Ok(Self::new(scheme, Secret::Borrowed(bytes)))
    }

    /// The same key, with its own copy of the bytes.
    #[cfg(feature = "alloc")]
    pub fn into_owned(self) -> SecretKey<'static> {
        let bytes = Secret::Owned(self.as_bytes().into());
        SecretKey { scheme: self.scheme, bytes, prepared: self.prepared }
    }

    /// The key's scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The key in the specification's format.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The secret that `ciphertext` carries.
    ///
    /// A damaged ciphertext, or one for another key, is no error: it yields an unrelated secret
    /// in the same time. Only a wrong length is, or in Classic McEliece a set padding bit.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        #[cfg(feature = "alloc")]
        if self.scheme.decapsulation_scratch_len() > 0 {
            return self.prepared().decapsulate(ciphertext);
        }
        check_ciphertext(self.scheme, ciphertext)?;
        SharedSecret::of(|secret| match self.scheme.decapsulation_scratch_len() {
            #[cfg(not(feature = "alloc"))]
            len @ 1.. => crate::buffer::on_stack(len, |scratch| {
                self.decapsulate_once(ciphertext, scratch, secret)
            }),
            _ => self.decapsulate_once(ciphertext, &mut [], secret),
        })
    }

    /// As [`decapsulate`](Self::decapsulate), for a key that is used once. It keeps nothing, and
    /// works in the first [`Scheme::decapsulation_scratch_len`] bytes of `scratch`, which it wipes.
    pub fn decapsulate_in(
        &self,
        ciphertext: &[u8],
        scratch: &mut [u8],
    ) -> Result<SharedSecret, Error> {
        let scratch =
            Error::fit("scratch buffer", scratch, self.scheme.decapsulation_scratch_len())?;
        check_ciphertext(self.scheme, ciphertext)?;
        SharedSecret::of(|secret| self.decapsulate_once(ciphertext, scratch, secret))
    }

    /// `scratch` has just the length that the scheme needs, and the ciphertext has been checked.
    fn decapsulate_once(
        &self,
        ciphertext: &[u8],
        scratch: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error> {
        let kem = self.scheme.kem();
        match scratch {
            [] => kem.decapsulate_unprepared(&self.bytes, ciphertext, secret),
            _ => kem.decapsulate(&self.prepare_in(scratch)?.bytes, ciphertext, secret),
        }
        Ok(())
    }

    /// Does once the work that every decapsulation under this key shares.
    #[cfg(feature = "alloc")]
    pub fn prepare(&self) -> PreparedKey<'static> {
        let mut bytes = crate::buffer::zeroed(self.scheme.prepared_key_len());
        self.scheme.kem().prepare_secret_key(&self.bytes, &mut bytes);
        PreparedKey::new(self.scheme, bytes)
    }

    /// The prepared key, which is kept from its first use on.
    #[cfg(feature = "alloc")]
    pub(crate) fn prepared(&self) -> &PreparedKey<'static> {
        self.prepared.get_or_init(|| self.prepare().into())
    }

    /// Prepares the key in the first [`Scheme::prepared_key_len`] bytes of `buffer`.
    pub fn prepare_in<'b>(&self, buffer: &'b mut [u8]) -> Result<PreparedKey<'b>, Error> {
        let bytes = Error::fit("prepared key's buffer", buffer, self.scheme.prepared_key_len())?;
        self.scheme.kem().prepare_secret_key(&self.bytes, bytes);
        Ok(PreparedKey { scheme: self.scheme, bytes: Secret::Lent(bytes) })
    }
}

/// A secret key in the form that decapsulates fastest. Threads can share one. Wiped on drop.
pub struct PreparedKey<'a> {
    scheme: Scheme,
    pub(super) bytes: Secret<'a>,
}

impl PreparedKey<'_> {
    /// Takes what a scheme has prepared.
    #[cfg(feature = "alloc")]
    pub(crate) fn new(scheme: Scheme, bytes: alloc::boxed::Box<[u8]>) -> Self {
        Self { scheme, bytes: Secret::Owned(bytes) }
    }

    /// The key's scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// As [`SecretKey::decapsulate`].
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        check_ciphertext(self.scheme, ciphertext)?;
        SharedSecret::of(|secret| {
            self.scheme.kem().decapsulate(&self.bytes, ciphertext, secret);
            Ok(())
        })
    }

    /// The same, and up to two `hashes` beside it.
    pub(crate) fn decapsulate_beside(
        &self,
        ciphertext: &[u8],
        hashes: &mut [Task],
    ) -> Result<SharedSecret, Error> {
        check_ciphertext(self.scheme, ciphertext)?;
        SharedSecret::of(|secret| {
            self.scheme.kem().decapsulate_beside(&self.bytes, ciphertext, secret, hashes);
            Ok(())
        })
    }
}

pub(super) fn check_ciphertext(scheme: Scheme, ciphertext: &[u8]) -> Result<(), Error> {
    Error::check_len("ciphertext", ciphertext, scheme.ciphertext_len())?;
    scheme.kem().check_ciphertext(ciphertext)
}

debug_as_scheme!(SecretKey<'_>, "SecretKey");
debug_as_scheme!(PreparedKey<'_>, "PreparedKey");
