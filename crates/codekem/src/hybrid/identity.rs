//! The secret side: a seed, and the keys that it expands to.

use super::header::{self, Kind};
use super::{Recipient, STACK};
use crate::algorithm::MAX_SEED_LEN;
use crate::buffer::{Public, Secret, debug_as_scheme};
use crate::kem::{Buffers, SecretKey};
use crate::{Error, Scheme};
use codekem_arch::{scrubbed, wipe};
use rand_core::TryCryptoRng;
use shake::{ExtendableOutput, Shake256, Update, XofReader};
use x_wing::{Decapsulator, KeyExport};

const SEED_LEN: usize = 32;

/// A secret key as it is stored: a scheme, its revision and a 32-byte seed. Wiped on drop.
pub struct Identity {
    scheme: Scheme,
    bytes: [u8; header::MAX_LEN + SEED_LEN],
}

impl Identity {
    /// Makes a new identity.
    pub fn generate<R: TryCryptoRng + ?Sized>(scheme: Scheme, rng: &mut R) -> Result<Self, Error> {
        let mut identity = Self::from_seed(scheme, &[0; SEED_LEN]);
        let seed = &mut identity.bytes[header::len(scheme)..][..SEED_LEN];
        rng.try_fill_bytes(seed).map_err(|_| Error::Randomness)?;
        Ok(identity)
    }

    /// The identity of a secret, uniformly random seed.
    pub fn from_seed(scheme: Scheme, seed: &[u8; SEED_LEN]) -> Self {
        let mut identity = Self { scheme, bytes: [0; _] };
        header::write(Kind::Identity, scheme, &mut identity.bytes)[..SEED_LEN]
            .copy_from_slice(seed);
        identity
    }

    /// Reads what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (scheme, seed) = header::read(Kind::Identity, bytes)?;
        Error::check_len("identity", bytes, header::len(scheme) + SEED_LEN)?;
        Ok(Self::from_seed(scheme, &seed.as_chunks().0[0]))
    }

    /// The stored form, which is secret.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..header::len(self.scheme) + SEED_LEN]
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
        let x_wing = self.derive(&mut public, &mut secret, &mut zeroed(scheme.scratch_len()));
        KeyPair::new(scheme, Public::Owned(public), Secret::Owned(secret), x_wing)
    }

    /// Derives the keys in the caller's memory.
    pub fn expand_in<'a>(&self, buffers: Buffers<'a, '_>) -> Result<KeyPair<'a>, Error> {
        let Buffers { public, secret, scratch } =
            buffers.fit(self.scheme, self.scheme.recipient_len())?;
        let x_wing = self.derive(public, secret, scratch);
        Ok(KeyPair::new(self.scheme, Public::Borrowed(public), Secret::Lent(secret), x_wing))
    }

    fn derive(
        &self,
        recipient: &mut [u8],
        secret_key: &mut [u8],
        scratch: &mut [u8],
    ) -> x_wing::DecapsulationKey {
        let scheme = self.scheme;
        let keys = header::write(Kind::Recipient, scheme, recipient);
        let (code_key, x_wing_key) = keys.split_at_mut(scheme.public_key_len());
        scrubbed::<STACK, _>(|| {
            let seed = &mut [0; MAX_SEED_LEN][..scheme.seed_len()];
            self.component_seed("code", seed);
            scheme.algorithm().generate(seed, code_key, secret_key, scratch);

            let mut seed = [0; x_wing::DECAPSULATION_KEY_SIZE];
            self.component_seed("x-wing", &mut seed);
            let x_wing = x_wing::DecapsulationKey::from(seed);
            x_wing_key.copy_from_slice(&x_wing.encapsulation_key().to_bytes());
            x_wing
        })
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
    pub(super) code: SecretKey<'a>,
    pub(super) x_wing: x_wing::DecapsulationKey,
}

impl<'a> KeyPair<'a> {
    fn new(
        scheme: Scheme,
        public: Public<'a>,
        secret: Secret<'a>,
        x_wing: x_wing::DecapsulationKey,
    ) -> Self {
        Self {
            recipient: Recipient::new(scheme, public),
            code: SecretKey::new(scheme, secret),
            x_wing,
        }
    }

    /// The public half, for senders.
    pub fn recipient(&self) -> &Recipient<'a> {
        &self.recipient
    }

    /// The keys' scheme.
    pub fn scheme(&self) -> Scheme {
        self.code.scheme()
    }
}

/// X-Wing wipes its own key only with a feature that needs an allocator.
#[cfg(not(feature = "alloc"))]
impl Drop for KeyPair<'_> {
    fn drop(&mut self) {
        self.x_wing = [0; x_wing::DECAPSULATION_KEY_SIZE].into();
        zeroize::optimization_barrier(&self.x_wing);
    }
}

debug_as_scheme!(Identity, "Identity");
debug_as_scheme!(KeyPair<'_>, "KeyPair");
