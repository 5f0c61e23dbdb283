//! The seam between the typed keys and the crates of the code families.
//!
//! Every slice that reaches this module has the length that [`Lengths`] gives for it.

use crate::Error;
use codekem_arch::Backend;
use codekem_goppa::mceliece;
use rand_core::TryCryptoRng;

/// The longest seed of any scheme.
pub(crate) const MAX_SEED_LEN: usize = 32;

/// A family and its parameters.
pub(crate) enum Algorithm {
    McEliece(mceliece::Params),
}

pub(crate) struct Lengths {
    pub seed: usize,
    pub public_key: usize,
    pub secret_key: usize,
    pub prepared_key: usize,
    pub ciphertext: usize,
    pub scratch: usize,
}

/// Names the input that a family's error is about.
pub(crate) fn blame(what: &'static str) -> impl Fn(mceliece::Error) -> Error {
    move |error| match error {
        mceliece::Error::Padding => Error::Malformed { what, why: "its padding bits are not zero" },
        mceliece::Error::Randomness => Error::Randomness,
    }
}

impl Algorithm {
    pub const fn lengths(&self) -> Lengths {
        match self {
            Self::McEliece(params) => Lengths {
                seed: size_of::<mceliece::Seed>(),
                public_key: params.public_key_len(),
                secret_key: params.secret_key_len(),
                prepared_key: params.prepared_key_len(),
                ciphertext: params.ciphertext_len(),
                scratch: params.scratch_len(),
            },
        }
    }

    pub fn generate(
        &self,
        seed: &[u8],
        public_key: &mut [u8],
        secret_key: &mut [u8],
        scratch: &mut [u8],
    ) {
        match self {
            Self::McEliece(params) => {
                let seed = &seed.as_chunks().0[0];
                mceliece::generate(
                    Backend::current(),
                    params,
                    seed,
                    public_key,
                    secret_key,
                    scratch,
                )
            }
        }
    }

    pub fn check_public_key(&self, public_key: &[u8]) -> Result<(), Error> {
        match self {
            Self::McEliece(params) => {
                mceliece::check_public_key(params, public_key).map_err(blame("public key"))
            }
        }
    }

    pub fn encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        public_key: &[u8],
        rng: &mut R,
        ciphertext: &mut [u8],
    ) -> Result<[u8; 32], Error> {
        match self {
            Self::McEliece(params) => {
                mceliece::encapsulate(Backend::current(), params, public_key, rng, ciphertext)
                    .map_err(blame("public key"))
            }
        }
    }

    pub fn decapsulate(&self, secret_key: &[u8], ciphertext: &[u8]) -> Result<[u8; 32], Error> {
        match self {
            Self::McEliece(params) => {
                mceliece::decapsulate(Backend::current(), params, secret_key, ciphertext)
                    .map_err(blame("ciphertext"))
            }
        }
    }

    pub fn prepare(&self, secret_key: &[u8], prepared: &mut [u8]) {
        match self {
            Self::McEliece(params) => {
                mceliece::prepare(Backend::current(), params, secret_key, prepared)
            }
        }
    }

    pub fn decapsulate_prepared(
        &self,
        prepared: &[u8],
        ciphertext: &[u8],
    ) -> Result<[u8; 32], Error> {
        match self {
            Self::McEliece(params) => {
                mceliece::decapsulate_prepared(Backend::current(), params, prepared, ciphertext)
                    .map_err(blame("ciphertext"))
            }
        }
    }
}
