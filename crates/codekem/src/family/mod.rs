//! The seam between the typed keys and the code families.
//!
//! A family implements [`Kem`] in a module of its own, and gives each parameter set a
//! [`Definition`], which is one row of the table of schemes.

pub(crate) mod bike;
pub(crate) mod hqc;
pub(crate) mod mceliece;
mod random;

pub use random::{Rng, Source};

use crate::{Error, Trust, degenerate};
use codekem_math::sponge::{Task, side_by_side};

/// The longest seed of any scheme.
pub(crate) const MAX_SEED_LEN: usize = 64;
/// The most random bytes that [`Lengths::randomness`] may add up to.
pub(crate) const MAX_RANDOMNESS_LEN: usize = 64;

/// Where a shared secret is written. To return one would leave copies of it on the stack.
pub type SecretBytes = [u8; 32];

/// All that the library knows of a scheme.
pub struct Definition {
    /// What users ask for. The first revision that is released keeps the bare name for good, since
    /// raw keys carry no revision. A later one is `name/revision`.
    pub name: &'static str,
    /// The name of its family, such as `hqc`.
    pub family: &'static str,
    /// The revision of the specification.
    pub revision: &'static str,
    /// What standard key files call it, in dotted form. It too stands for this revision for good.
    pub oid: &'static str,
    /// What the first line of its official known answers calls it.
    pub title: &'static str,
    /// The NIST security category that its designers claim.
    pub category: u8,
    /// How far it can be relied on.
    pub trust: Trust,
    /// Why, in one line.
    pub reason: &'static str,
    /// Which of our slow checks take it.
    pub sample: Sample,
    /// Its sizes.
    pub lengths: Lengths,
    /// Its operations.
    pub kem: &'static dyn Kem,
}

/// What a scheme stands for in the checks that are too slow to take every row of the table. A check
/// that takes one of these takes the later ones too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sample {
    /// Nothing: other rows have its sizes, and run all of its code.
    Covered,
    /// Its sizes.
    Size,
    /// A path through its family's code. Each revision of a family has at least one such row.
    Path,
}

/// A scheme's sizes, in bytes.
#[derive(Clone, Copy)]
pub struct Lengths {
    /// What key generation draws.
    pub seed: usize,
    /// What an encapsulation draws, request by request: known answers depend on the split. It is
    /// empty if the amount varies, and then the scheme must have [`Kem::start_stream`].
    pub randomness: [usize; 2],
    /// A public key.
    pub public_key: usize,
    /// What [`Kem::prepare_public_key`] writes.
    pub prepared_public_key: usize,
    /// A secret key.
    pub secret_key: usize,
    /// A secret key of a revision that we do not implement, so that an error can name the cause.
    pub older_secret_key: Option<usize>,
    /// What [`Kem::prepare_secret_key`] writes.
    pub prepared_secret_key: usize,
    /// A ciphertext.
    pub ciphertext: usize,
    /// The working memory of [`Kem::generate`].
    pub generation_scratch: usize,
    /// The working memory of a decapsulation that keeps nothing: room for a prepared key, or none
    /// if the scheme has [`Kem::decapsulate_unprepared`].
    pub decapsulation_scratch: usize,
}

/// A public key that has passed its check.
#[derive(Clone, Copy)]
pub struct PreparedPublicKey<'a> {
    /// The key in the specification's format.
    pub bytes: &'a [u8],
    /// What [`Kem::prepare_public_key`] wrote for it.
    pub derived: &'a [u8],
}

/// The part of some operations that is faster when they are done together.
#[derive(Clone, Copy, Default)]
pub struct Batch {
    /// How many of them. The rest are done one at a time.
    pub count: usize,
    /// The bytes of working memory, which the caller wipes.
    pub scratch_len: usize,
}

/// A KEM with its parameters.
///
/// Every slice has the length that [`Lengths`] gives for it, and every key and ciphertext has
/// passed its check. No method leaves a secret on the stack.
pub trait Kem: Sync + core::panic::RefUnwindSafe {
    /// KeyGen, from the bytes that it would draw. It wipes `scratch`.
    fn generate(&self, seed: &[u8], public_key: &mut [u8], secret: &mut [u8], scratch: &mut [u8]);

    /// Encaps.
    fn encapsulate(
        &self,
        key: PreparedPublicKey,
        rng: &mut Rng,
        ciphertext: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error>;

    /// Decaps, from what [`prepare_secret_key`](Self::prepare_secret_key) wrote.
    fn decapsulate(&self, prepared: &[u8], ciphertext: &[u8], secret: &mut SecretBytes);

    /// Refuses a public key that is malformed or degenerate.
    fn check_public_key(&self, public_key: &[u8]) -> Result<(), Error>;

    /// Refuses a malformed secret key.
    fn check_secret_key(&self, _secret_key: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Whether key generation could well have written a secret key that has passed its check. It
    /// tells a key from another file of the same size, so that no output replaces it.
    fn is_typical_secret_key(&self, _secret_key: &[u8]) -> bool {
        true
    }

    /// Refuses a ciphertext that the specification does not leave to implicit rejection.
    fn check_ciphertext(&self, _ciphertext: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Whether a ciphertext's padding bits are zero, where the specification leaves them to implicit
    /// rejection.
    fn has_clear_padding(&self, _ciphertext: &[u8]) -> bool {
        true
    }

    /// Does the part of encapsulation that depends on the key alone.
    fn prepare_public_key(&self, _public_key: &[u8], _derived: &mut [u8]) {}

    /// Does the part of decapsulation that depends on the key alone.
    fn prepare_secret_key(&self, secret_key: &[u8], prepared: &mut [u8]);

    /// Decaps from a secret key's own bytes, for a scheme that needs no scratch for it.
    fn decapsulate_unprepared(&self, _key: &[u8], _ciphertext: &[u8], _secret: &mut SecretBytes) {
        unreachable!("this scheme's lengths ask for a prepared key")
    }

    /// [`decapsulate`](Self::decapsulate), and up to two `hashes` that a scheme may do beside its own.
    fn decapsulate_beside(
        &self,
        prepared: &[u8],
        ciphertext: &[u8],
        secret: &mut SecretBytes,
        hashes: &mut [Task],
    ) {
        side_by_side(hashes);
        self.decapsulate(prepared, ciphertext, secret)
    }

    /// [`generate`](Self::generate), which also gives the prepared secret key if preparing it later
    /// would repeat the work.
    #[cfg(feature = "alloc")]
    fn generate_prepared(
        &self,
        seed: &[u8],
        public_key: &mut [u8],
        secret_key: &mut [u8],
        scratch: &mut [u8],
    ) -> Option<alloc::boxed::Box<[u8]>> {
        self.generate(seed, public_key, secret_key, scratch);
        None
    }

    /// The public key of a secret key. Gives `None` to have it generated anew instead, from the
    /// seed that the secret key starts with.
    #[cfg(feature = "alloc")]
    fn derive_public_key(&self, _secret_key: &[u8]) -> Option<alloc::boxed::Box<[u8]>> {
        None
    }

    /// Starts an encapsulation that never holds the public key, if the scheme has one. It must work
    /// without an allocator, so the state has the type of the one family that needs it.
    fn start_stream(&self, _rng: &mut Rng) -> Result<Option<mceliece::Stream>, Error> {
        Ok(None)
    }

    /// Which part of `count` encapsulations to do together.
    fn encapsulation_batch(&self, _count: usize) -> Batch {
        Batch::default()
    }

    /// Which part of `count` decapsulations to do together.
    fn decapsulation_batch(&self, _count: usize) -> Batch {
        Batch::default()
    }

    /// Gives `emit` the ciphertexts and secrets of an
    /// [`encapsulation_batch`](Self::encapsulation_batch) that is not empty.
    fn encapsulate_batch(
        &self,
        _key: PreparedPublicKey,
        _count: usize,
        _rng: &mut Rng,
        _scratch: &mut [u8],
        _emit: &mut dyn FnMut(&[u8], &SecretBytes),
    ) -> Result<(), Error> {
        unreachable!("this scheme's batches are empty")
    }

    /// Gives `emit` the secrets of a [`decapsulation_batch`](Self::decapsulation_batch) that is not
    /// empty.
    fn decapsulate_batch(
        &self,
        _prepared: &[u8],
        _ciphertexts: &[&[u8]],
        _scratch: &mut [u8],
        _emit: &mut dyn FnMut(&SecretBytes),
    ) {
        unreachable!("this scheme's batches are empty")
    }
}

/// Refuses a lopsided public key, given at least its last [`degenerate::SAMPLE_LEN`] bytes.
fn check_balance(end: &[u8]) -> Result<(), Error> {
    if degenerate::is_lopsided(end) {
        let why = "its code is mostly zeros or mostly ones, so it would keep nothing secret";
        return Err(Error::Malformed { what: "public key", why });
    }
    Ok(())
}

fn check_padding(what: &'static str, is_clear: bool) -> Result<(), Error> {
    match is_clear {
        true => Ok(()),
        false => Err(Error::Malformed { what, why: "its padding bits are not zero" }),
    }
}
