//! BIKE, revision 5.1.

use super::{Definition, Kem, Lengths, PreparedPublicKey, Rng, Sample, SecretBytes};
use super::{check_balance, check_padding};
use crate::{Error, Trust};
use codekem_arch::Backend;
use codekem_mdpc::bike::{self, Params};
use zeroize::Zeroizing;

pub const BIKE_1: Definition =
    define("bike-1", "1.3.6.1.4.1.22554.5.8.1", 1, Params::LEVEL_1, Sample::Path);
pub const BIKE_3: Definition =
    define("bike-3", "1.3.6.1.4.1.22554.5.8.2", 3, Params::LEVEL_3, Sample::Size);
pub const BIKE_5: Definition =
    define("bike-5", "1.3.6.1.4.1.22554.5.8.3", 5, Params::LEVEL_5, Sample::Size);

const fn define(
    name: &'static str,
    oid: &'static str,
    category: u8,
    params: &'static Params,
    sample: Sample,
) -> Definition {
    Definition {
        name,
        family: "bike",
        revision: "5.1",
        oid,
        title: "BIKE",
        category,
        trust: Trust::Caution,
        reason: "NIST did not choose it, and its failure rate is extrapolated, not proven",
        sample,
        lengths: Lengths {
            seed: Params::SEED_LEN,
            randomness: [Params::RANDOMNESS_LEN, 0],
            public_key: params.public_key_len(),
            prepared_public_key: 0,
            secret_key: params.secret_key_len(),
            older_secret_key: None,
            prepared_secret_key: params.prepared_secret_key_len(),
            ciphertext: params.ciphertext_len(),
            generation_scratch: 0,
            decapsulation_scratch: params.prepared_secret_key_len(),
        },
        kem: params,
    }
}

impl Kem for Params {
    fn generate(&self, seed: &[u8], public_key: &mut [u8], secret_key: &mut [u8], _: &mut [u8]) {
        bike::generate(Backend::current(), self, seed, public_key, secret_key)
    }

    fn encapsulate(
        &self,
        key: PreparedPublicKey,
        rng: &mut Rng,
        ciphertext: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error> {
        let mut randomness = Zeroizing::new([0; Params::RANDOMNESS_LEN]);
        rng.try_fill_bytes(&mut *randomness)?;
        bike::encapsulate(Backend::current(), self, key.bytes, &*randomness, ciphertext, secret);
        Ok(())
    }

    fn decapsulate(&self, prepared: &[u8], ciphertext: &[u8], secret: &mut SecretBytes) {
        bike::decapsulate(Backend::current(), self, prepared, ciphertext, secret)
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<(), Error> {
        check_padding("public key", bike::has_clear_padding(self, public_key))?;
        check_balance(public_key)
    }

    fn check_secret_key(&self, secret_key: &[u8]) -> Result<(), Error> {
        let why = "h0 or h1 has the wrong weight";
        match bike::is_secret_key(self, secret_key) {
            true => Ok(()),
            false => Err(Error::Malformed { what: "secret key", why }),
        }
    }

    /// A ciphertext starts with a polynomial, as a public key does.
    fn has_clear_padding(&self, ciphertext: &[u8]) -> bool {
        bike::has_clear_padding(self, &ciphertext[..self.public_key_len()])
    }

    fn prepare_secret_key(&self, secret_key: &[u8], prepared: &mut [u8]) {
        bike::prepare_secret_key(Backend::current(), self, secret_key, prepared)
    }

    #[cfg(feature = "alloc")]
    fn derive_public_key(&self, secret_key: &[u8]) -> Option<alloc::boxed::Box<[u8]>> {
        let mut public_key = crate::buffer::zeroed(self.public_key_len());
        bike::public_key(Backend::current(), self, secret_key, &mut public_key);
        Some(public_key)
    }
}
