//! The secret side: a seed, and the keys that it expands to.

use super::header::{self, Kind};
use super::{Recipient, STACK, x_wing};
use crate::buffer::{Public, Secret, debug_as_scheme};
use crate::family::MAX_SEED_LEN;
use crate::kem::{Buffers, PreparedKey, SecretKey, SharedSecret};
use crate::{Error, Scheme};
use codekem_arch::{scrubbed, wipe};
use codekem_math::sponge::Task;
use rand_core::TryCryptoRng;
use shake::{ExtendableOutput, Shake256, Update, XofReader};

const SEED_LEN: usize = 32;

/// A secret key as it is stored: a scheme, its revision and a 32-byte seed. Wiped on drop.
pub struct Identity {
    scheme: Scheme,
    bytes: [u8; header::MAX_LEN + SEED_LEN],
}

impl Scheme {
    /// The bytes in an [`Identity`].
    pub const fn identity_len(self) -> usize {
        header::len(self) + SEED_LEN
    }
}

impl Identity {
    /// Makes a new identity.
    pub fn generate<R: TryCryptoRng + ?Sized>(scheme: Scheme, rng: &mut R) -> Result<Self, Error> {
        let mut staying = Self::blank(scheme);
        rng.try_fill_bytes(staying.seed_mut()).map_err(|_| Error::Randomness)?;
        Ok(staying.copy())
    }

    /// The identity of a secret, uniformly random seed.
    pub fn from_seed(scheme: Scheme, seed: &[u8; SEED_LEN]) -> Self {
        let mut staying = Self::blank(scheme);
        staying.seed_mut().copy_from_slice(seed);
        staying.copy()
    }

    fn blank(scheme: Scheme) -> Self {
        let mut identity = Self { scheme, bytes: [0; _] };
        header::write(Kind::Identity, scheme, &mut identity.bytes);
        identity
    }

    fn seed_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[header::len(self.scheme)..][..SEED_LEN]
    }

    /// A move would leave the seed behind in its frame. So an identity is made in a value that
    /// stays there and is wiped, and a copy is returned.
    #[inline(always)]
    fn copy(&self) -> Self {
        Self { scheme: self.scheme, bytes: self.bytes }
    }

    /// Reads what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        // A label whose length is damaged runs into the seed, which no error may show.
        let (scheme, seed) = header::read(Kind::Identity, bytes).map_err(|error| match error {
            Error::UnknownScheme { .. } | Error::UnknownRevision { .. }
                if header::stated_len(bytes) + SEED_LEN > bytes.len() =>
            {
                Kind::Identity.malformed("its label leaves no room for a seed")
            }
            _ => error,
        })?;
        Error::check_len("identity", bytes, scheme.identity_len())?;
        let mut staying = Self::blank(scheme);
        staying.seed_mut().copy_from_slice(seed);
        Ok(staying.copy())
    }

    /// The stored form, which is secret.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.scheme.identity_len()]
    }

    /// The identity's scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Derives the keys. This runs key generation, so keep the result while it is needed.
    #[cfg(feature = "alloc")]
    pub fn expand(&self) -> KeyPair<'static> {
        use crate::buffer::zeroed;
        let scheme = self.scheme;
        let (mut public, mut secret) =
            (zeroed(scheme.recipient_len()), zeroed(scheme.secret_key_len()));
        let prepared = self.derive_code(&mut public, |seed, code_key| {
            let scratch = &mut zeroed(scheme.scratch_len());
            let prepared = scheme.kem().generate_prepared(seed, code_key, &mut secret, scratch);
            prepared.map(|bytes| PreparedKey::new(scheme, bytes))
        });
        scrubbed::<STACK, _>(|| {
            let x_wing = self.derive_x_wing(&mut public);
            KeyPair::new(scheme, Public::Owned(public), Secret::Owned(secret), prepared, x_wing)
        })
    }

    /// Derives the keys in the caller's memory.
    pub fn expand_in<'a>(&self, buffers: Buffers<'a, '_>) -> Result<KeyPair<'a>, Error> {
        let Buffers { public, secret, scratch } =
            buffers.fit(self.scheme, self.scheme.recipient_len())?;
        self.derive_code(public, |seed, code_key| {
            self.scheme.kem().generate(seed, code_key, secret, scratch)
        });
        scrubbed::<STACK, _>(|| {
            let x_wing = self.derive_x_wing(public);
            Ok(KeyPair::new(
                self.scheme,
                Public::Borrowed(public),
                Secret::Lent(secret),
                None,
                x_wing,
            ))
        })
    }

    /// Writes the recipient up to its X-Wing key. `generate` gets the code-based KEM's seed, and the
    /// place of its public key.
    ///
    /// This goes deepest into the stack, so it runs before any frame holds X-Wing's keys.
    fn derive_code<T>(
        &self,
        recipient: &mut [u8],
        generate: impl FnOnce(&[u8], &mut [u8]) -> T,
    ) -> T {
        /// Room for the seed and its hashing. A KEM clears its own frames.
        const SEED_STACK: usize = 4 << 10;
        let scheme = self.scheme;
        let keys = header::write(Kind::Recipient, scheme, recipient);
        scrubbed::<SEED_STACK, _>(|| {
            let seed = &mut [0; MAX_SEED_LEN][..scheme.seed_len()];
            self.component_seed("code", seed);
            generate(seed, &mut keys[..scheme.public_key_len()])
        })
    }

    /// Writes the rest of the recipient. The caller clears the stack.
    fn derive_x_wing(&self, recipient: &mut [u8]) -> (x_wing::PublicKey, x_wing::SecretKey) {
        let (mut seed, start) = ([0; _], recipient.len() - x_wing::PUBLIC_KEY_LEN);
        self.component_seed("x-wing", &mut seed);
        x_wing::expand(&seed, &mut recipient[start..])
    }

    /// No component sees the identity's own seed: two could expand it to the same stream.
    fn component_seed(&self, component: &str, out: &mut [u8]) {
        let mut shake = Shake256::default();
        for part in [b"codekem seed\0", component.as_bytes(), b"\0", self.as_bytes()] {
            shake.update(part);
        }
        shake.finalize_xof().read(out);
    }
}

impl Drop for Identity {
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}

/// An expanded [`Identity`], which opens messages. Threads can share one. Wiped on drop.
pub struct KeyPair<'a> {
    recipient: Recipient<'a>,
    code: SecretKey<'a>,
    prepared: Option<PreparedKey<'a>>,
    pub(super) x_wing: x_wing::SecretKey,
}

impl<'a> KeyPair<'a> {
    fn new(
        scheme: Scheme,
        public: Public<'a>,
        secret: Secret<'a>,
        prepared: Option<PreparedKey<'a>>,
        (x_wing_public, x_wing): (x_wing::PublicKey, x_wing::SecretKey),
    ) -> Self {
        Self {
            recipient: Recipient::new(scheme, public, x_wing_public),
            code: SecretKey::new(scheme, secret),
            prepared,
            x_wing,
        }
    }

    /// Keeps what sealing and opening derive from the code-based keys. That is of use without an
    /// allocator. It takes the first [`Scheme::prepared_public_key_len`] bytes of `public`, and the
    /// first [`Scheme::prepared_key_len`] of `secret`, which are wiped when the keys are dropped.
    pub fn prepare_in(&mut self, public: &'a mut [u8], secret: &'a mut [u8]) -> Result<(), Error> {
        self.recipient.prepare_in(public)?;
        self.prepared = Some(self.code.prepare_in(secret)?);
        Ok(())
    }

    /// The public half, for senders.
    pub fn recipient(&self) -> &Recipient<'a> {
        &self.recipient
    }

    /// The keys' scheme.
    pub fn scheme(&self) -> Scheme {
        self.code.scheme()
    }

    /// Decapsulates, and does `hashes` unless that fails. A key pair is made to be kept, so every
    /// scheme gains by a prepared key.
    pub(super) fn decapsulate_code(
        &self,
        ciphertext: &[u8],
        hashes: &mut [Task],
    ) -> Result<SharedSecret, Error> {
        match &self.prepared {
            Some(prepared) => prepared.decapsulate_beside(ciphertext, hashes),
            #[cfg(feature = "alloc")]
            None => self.code.prepared().decapsulate_beside(ciphertext, hashes),
            #[cfg(not(feature = "alloc"))]
            None => {
                codekem_math::sponge::side_by_side(hashes);
                self.code.decapsulate(ciphertext)
            }
        }
    }
}

debug_as_scheme!(Identity, "Identity");
debug_as_scheme!(KeyPair<'_>, "KeyPair");
