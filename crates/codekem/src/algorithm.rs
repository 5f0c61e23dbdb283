//! The seam between the typed keys and the crates of the code families.
//!
//! Every slice that reaches this module has the length that [`Lengths`] gives for it.

use crate::Error;
use codekem_arch::{Backend, wipe};
use codekem_goppa::mceliece;
use codekem_hqc as hqc;
use codekem_mdpc::bike;
use rand_core::TryCryptoRng;

/// The longest seed of any scheme.
pub(crate) const MAX_SEED_LEN: usize = bike::Params::SEED_LEN;

/// A family and its parameters.
pub(crate) enum Algorithm {
    Hqc(&'static hqc::Params),
    Bike(&'static bike::Params),
    McEliece(mceliece::Params),
}

pub(crate) struct Lengths {
    pub seed: usize,
    pub public_key: usize,
    pub prepared_public_key: usize,
    pub secret_key: usize,
    pub older_secret_key: Option<usize>,
    pub prepared_key: usize,
    pub ciphertext: usize,
    pub scratch: usize,
}

/// The random bytes of one encapsulation in HQC or BIKE. Wiped on drop.
pub(crate) struct Randomness {
    bytes: [u8; bike::Params::RANDOMNESS_LEN],
    len: usize,
}

impl Drop for Randomness {
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}

/// Names the input that an error of Classic McEliece's is about.
pub(crate) fn blame(what: &'static str) -> impl Fn(mceliece::Error) -> Error {
    move |error| match error {
        mceliece::Error::Padding => set_padding(what),
        mceliece::Error::Randomness => Error::Randomness,
    }
}

fn set_padding(what: &'static str) -> Error {
    Error::Malformed { what, why: "its padding bits are not zero" }
}

impl Algorithm {
    pub const fn lengths(&self) -> Lengths {
        match self {
            Self::Hqc(params) => Lengths {
                seed: hqc::Params::SECRET_KEY_LEN,
                public_key: params.public_key_len(),
                prepared_public_key: params.loaded_public_key_len(),
                secret_key: hqc::Params::SECRET_KEY_LEN,
                older_secret_key: Some(params.older_secret_key_len()),
                prepared_key: params.loaded_secret_key_len(),
                ciphertext: params.ciphertext_len(),
                scratch: 0,
            },
            Self::Bike(params) => Lengths {
                seed: bike::Params::SEED_LEN,
                public_key: params.public_key_len(),
                prepared_public_key: 0,
                secret_key: params.secret_key_len(),
                older_secret_key: None,
                prepared_key: params.loaded_secret_key_len(),
                ciphertext: params.ciphertext_len(),
                scratch: 0,
            },
            Self::McEliece(params) => Lengths {
                seed: size_of::<mceliece::Seed>(),
                public_key: params.public_key_len(),
                prepared_public_key: 0,
                secret_key: params.secret_key_len(),
                older_secret_key: None,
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
        let backend = Backend::current();
        match self {
            Self::Hqc(params) => {
                secret_key.copy_from_slice(seed);
                hqc::generate(backend, params, secret_key, public_key)
            }
            Self::Bike(params) => bike::generate(backend, params, seed, public_key, secret_key),
            Self::McEliece(params) => mceliece::generate(
                backend,
                params,
                &seed.as_chunks().0[0],
                public_key,
                secret_key,
                scratch,
            ),
        }
    }

    pub fn check_public_key(&self, public_key: &[u8]) -> Result<(), Error> {
        let sound = match self {
            Self::Hqc(params) => hqc::has_clear_padding(params, public_key),
            Self::Bike(params) => bike::has_clear_padding(params, public_key),
            Self::McEliece(params) => mceliece::check_public_key(params, public_key).is_ok(),
        };
        if sound { Ok(()) } else { Err(set_padding("public key")) }
    }

    pub fn check_secret_key(&self, secret_key: &[u8]) -> Result<(), Error> {
        match self {
            Self::Bike(params) if !bike::is_secret_key(params, secret_key) => {
                Err(Error::Malformed { what: "secret key", why: "h0 or h1 has the wrong weight" })
            }
            _ => Ok(()),
        }
    }

    pub fn prepare_public(&self, public_key: &[u8], prepared: &mut [u8]) {
        if let Self::Hqc(params) = self {
            hqc::load_public_key(params, public_key, prepared);
        }
    }

    pub fn prepare(&self, secret_key: &[u8], prepared: &mut [u8]) {
        let backend = Backend::current();
        match self {
            Self::Hqc(params) => hqc::load_secret_key(backend, params, secret_key, prepared),
            Self::Bike(params) => bike::load_secret_key(backend, params, secret_key, prepared),
            Self::McEliece(params) => mceliece::prepare(backend, params, secret_key, prepared),
        }
    }

    pub fn encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        public_key: &[u8],
        prepared: &[u8],
        rng: &mut R,
        ciphertext: &mut [u8],
    ) -> Result<[u8; 32], Error> {
        match self {
            Self::McEliece(params) => {
                mceliece::encapsulate(Backend::current(), params, public_key, rng, ciphertext)
                    .map_err(blame("public key"))
            }
            // Returning the randomness may leave a copy of it in this frame.
            _ => codekem_arch::scrubbed::<1024, _>(|| {
                Ok(self.encapsulate_drawn(public_key, prepared, &self.draw(rng)?, ciphertext))
            }),
        }
    }

    /// The first half of an encapsulation in HQC or BIKE. Known answers depend on how the bytes
    /// are split into requests.
    pub fn draw<R: TryCryptoRng + ?Sized>(&self, rng: &mut R) -> Result<Randomness, Error> {
        let requests: &[usize] = match self {
            Self::Hqc(params) => &params.randomness_requests(),
            _ => &[bike::Params::RANDOMNESS_LEN],
        };
        let mut randomness = Randomness { bytes: [0; _], len: 0 };
        for &len in requests {
            rng.try_fill_bytes(&mut randomness.bytes[randomness.len..][..len])
                .map_err(|_| Error::Randomness)?;
            randomness.len += len;
        }
        Ok(randomness)
    }

    /// The second half.
    pub fn encapsulate_drawn(
        &self,
        public_key: &[u8],
        prepared: &[u8],
        randomness: &Randomness,
        ciphertext: &mut [u8],
    ) -> [u8; 32] {
        let (backend, randomness) = (Backend::current(), &randomness.bytes[..randomness.len]);
        match self {
            Self::Hqc(params) => {
                hqc::encapsulate(backend, params, public_key, prepared, randomness, ciphertext)
            }
            Self::Bike(params) => {
                bike::encapsulate(backend, params, public_key, randomness, ciphertext)
            }
            Self::McEliece(_) => unreachable!("Classic McEliece draws its randomness as it goes"),
        }
    }

    /// Decapsulates from a secret key's own bytes, if the family gains by that.
    pub fn decapsulate_unprepared(
        &self,
        secret_key: &[u8],
        ciphertext: &[u8],
    ) -> Option<Result<[u8; 32], Error>> {
        let Self::McEliece(params) = self else { return None };
        Some(
            mceliece::decapsulate(Backend::current(), params, secret_key, ciphertext)
                .map_err(blame("ciphertext")),
        )
    }

    pub fn decapsulate(&self, prepared: &[u8], ciphertext: &[u8]) -> Result<[u8; 32], Error> {
        let backend = Backend::current();
        match self {
            Self::Hqc(params) => Ok(hqc::decapsulate(backend, params, prepared, ciphertext)),
            Self::Bike(params) => Ok(bike::decapsulate(backend, params, prepared, ciphertext)),
            Self::McEliece(params) => {
                mceliece::decapsulate_prepared(backend, params, prepared, ciphertext)
                    .map_err(blame("ciphertext"))
            }
        }
    }
}
