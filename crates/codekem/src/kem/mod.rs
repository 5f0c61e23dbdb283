//! The KEMs alone, with the bytes that their specifications define.
//!
//! ```
//! # fn main() -> Result<(), codekem::Error> {
//! use codekem::{SysRng, kem};
//!
//! let (public_key, secret_key) = kem::generate("hqc-1".parse()?, &mut SysRng)?;
//! let (ciphertext, sent) = public_key.encapsulate(&mut SysRng)?;
//! assert_eq!(secret_key.decapsulate(&ciphertext)?, sent);
//! # Ok(()) }
//! ```
//!
//! These bytes name neither their scheme nor its revision, and nothing backs the KEM up if it
//! falls. To store keys or encrypt messages, prefer [`Identity`](crate::Identity).

mod batch;
#[cfg(feature = "alloc")]
mod derive;
#[cfg(feature = "pkcs8")]
mod key_file;
mod preparation;
mod public_key;
mod secret_key;
mod shared_secret;
mod stream;

#[cfg(feature = "pkcs8")]
pub use key_file::Encoding;
#[doc(hidden)]
#[cfg(all(feature = "pkcs8", feature = "alloc"))]
pub use key_file::Key;
#[doc(hidden)]
#[cfg(feature = "pkcs8")]
pub use key_file::MAX_KEY_FILE_LEN;
pub(crate) use preparation::Preparation;
pub use public_key::PublicKey;
pub use secret_key::{PreparedKey, SecretKey};
pub use shared_secret::SharedSecret;
pub use stream::Encapsulator;

#[cfg(feature = "alloc")]
use crate::buffer::zeroed;
use crate::buffer::{Public, Secret};
use crate::family::MAX_SEED_LEN;
use crate::{Error, Scheme};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// Memory for key generation without an allocator. Longer buffers are fine.
pub struct Buffers<'a, 'scratch> {
    /// Holds the public key: [`Scheme::public_key_len`] bytes, or [`Scheme::recipient_len`] for
    /// [`Identity::expand_in`](crate::Identity::expand_in).
    pub public: &'a mut [u8],
    /// Holds the secret key: [`Scheme::secret_key_len`] bytes. Wiped when the key is dropped.
    pub secret: &'a mut [u8],
    /// Working memory: [`Scheme::scratch_len`] bytes. Wiped before key generation returns.
    pub scratch: &'scratch mut [u8],
}

impl Buffers<'_, '_> {
    /// Cuts each buffer to the size it needs.
    pub(crate) fn fit(self, scheme: Scheme, public_len: usize) -> Result<Self, Error> {
        Ok(Self {
            public: Error::fit("public key's buffer", self.public, public_len)?,
            secret: Error::fit("secret key's buffer", self.secret, scheme.secret_key_len())?,
            scratch: Error::fit("scratch buffer", self.scratch, scheme.scratch_len())?,
        })
    }
}

/// Makes a new key pair.
#[cfg(feature = "alloc")]
pub fn generate<R: TryCryptoRng + ?Sized>(
    scheme: Scheme,
    rng: &mut R,
) -> Result<(PublicKey<'static>, SecretKey<'static>), Error> {
    with_random_seed(scheme, rng, |seed| from_seed(scheme, seed))
}

/// As [`generate`], for a key that is about to decapsulate, as in a handshake. HQC's key is made
/// only once this way, and not again at its first use.
#[cfg(feature = "alloc")]
pub fn generate_prepared<R: TryCryptoRng + ?Sized>(
    scheme: Scheme,
    rng: &mut R,
) -> Result<(PublicKey<'static>, SecretKey<'static>), Error> {
    with_random_seed(scheme, rng, |seed| {
        let (mut public, mut secret) =
            (zeroed(scheme.public_key_len()), zeroed(scheme.secret_key_len()));
        let scratch = &mut zeroed(scheme.scratch_len());
        let prepared = scheme.kem().generate_prepared(seed, &mut public, &mut secret, scratch);
        Ok((
            PublicKey::new(scheme, Public::Owned(public)),
            SecretKey::new(scheme, Secret::Owned(secret)).with_prepared(prepared),
        ))
    })
}

/// The key pair of a secret seed of [`Scheme::seed_len`] bytes: those that the specification's
/// key generation would draw.
#[cfg(feature = "alloc")]
pub fn from_seed(
    scheme: Scheme,
    seed: &[u8],
) -> Result<(PublicKey<'static>, SecretKey<'static>), Error> {
    Error::check_len("seed", seed, scheme.seed_len())?;
    let (mut public, mut secret) =
        (zeroed(scheme.public_key_len()), zeroed(scheme.secret_key_len()));
    scheme.kem().generate(seed, &mut public, &mut secret, &mut zeroed(scheme.scratch_len()));
    Ok((
        PublicKey::new(scheme, Public::Owned(public)),
        SecretKey::new(scheme, Secret::Owned(secret)),
    ))
}

/// Makes a new key pair in the caller's memory.
pub fn generate_in<'a, R: TryCryptoRng + ?Sized>(
    scheme: Scheme,
    rng: &mut R,
    buffers: Buffers<'a, '_>,
) -> Result<(PublicKey<'a>, SecretKey<'a>), Error> {
    with_random_seed(scheme, rng, |seed| from_seed_in(scheme, seed, buffers))
}

/// The key pair of a secret seed of [`Scheme::seed_len`] bytes, in the caller's memory.
pub fn from_seed_in<'a>(
    scheme: Scheme,
    seed: &[u8],
    buffers: Buffers<'a, '_>,
) -> Result<(PublicKey<'a>, SecretKey<'a>), Error> {
    Error::check_len("seed", seed, scheme.seed_len())?;
    let Buffers { public, secret, scratch } = buffers.fit(scheme, scheme.public_key_len())?;
    scheme.kem().generate(seed, public, secret, scratch);
    Ok((
        PublicKey::new(scheme, Public::Borrowed(public)),
        SecretKey::new(scheme, Secret::Lent(secret)),
    ))
}

fn with_random_seed<R: TryCryptoRng + ?Sized, T>(
    scheme: Scheme,
    rng: &mut R,
    then: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut seed = Zeroizing::new([0; MAX_SEED_LEN]);
    let seed = &mut seed[..scheme.seed_len()];
    rng.try_fill_bytes(seed).map_err(|_| Error::Randomness)?;
    then(seed)
}
