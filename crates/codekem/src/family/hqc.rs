//! HQC, revision 5.1.

use super::{Batch, Definition, Kem, Lengths, PreparedPublicKey, Rng, Sample, SecretBytes};
use super::{MAX_RANDOMNESS_LEN, check_balance, check_padding};
use crate::{Error, Trust};
use codekem_arch::Backend;
use codekem_hqc::{self as hqc, Params};
use codekem_math::sponge::Task;
use zeroize::Zeroizing;

pub const HQC_1: Definition =
    define("hqc-1", "1.3.6.1.4.1.22554.5.9.1", "HQC-1", 1, Params::LEVEL_1, Sample::Path);
pub const HQC_3: Definition =
    define("hqc-3", "1.3.6.1.4.1.22554.5.9.2", "HQC-3", 3, Params::LEVEL_3, Sample::Size);
pub const HQC_5: Definition =
    define("hqc-5", "1.3.6.1.4.1.22554.5.9.3", "HQC-5", 5, Params::LEVEL_5, Sample::Size);

const fn define(
    name: &'static str,
    oid: &'static str,
    title: &'static str,
    category: u8,
    params: &'static Params,
    sample: Sample,
) -> Definition {
    Definition {
        name,
        family: "hqc",
        revision: "5.1",
        oid,
        title,
        category,
        trust: Trust::Recommended,
        reason: "NIST's choice among code-based KEMs",
        sample,
        lengths: Lengths {
            seed: Params::SECRET_KEY_LEN,
            randomness: params.randomness_requests(),
            public_key: params.public_key_len(),
            prepared_public_key: params.prepared_public_key_len(),
            secret_key: Params::SECRET_KEY_LEN,
            older_secret_key: Some(params.older_secret_key_len()),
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
        secret_key.copy_from_slice(seed);
        hqc::generate(Backend::current(), self, secret_key, public_key)
    }

    fn encapsulate(
        &self,
        PreparedPublicKey { bytes, derived }: PreparedPublicKey,
        rng: &mut Rng,
        ciphertext: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error> {
        let [message_len, salt_len] = self.randomness_requests();
        let mut randomness = Zeroizing::new([0; MAX_RANDOMNESS_LEN]);
        let randomness = &mut randomness[..message_len + salt_len];
        rng.try_fill_bytes(&mut randomness[..message_len])?;
        rng.try_fill_bytes(&mut randomness[message_len..])?;
        hqc::encapsulate(Backend::current(), self, bytes, derived, randomness, ciphertext, secret);
        Ok(())
    }

    fn decapsulate(&self, prepared: &[u8], ciphertext: &[u8], secret: &mut SecretBytes) {
        self.decapsulate_beside(prepared, ciphertext, secret, &mut [])
    }

    fn decapsulate_beside(
        &self,
        prepared: &[u8],
        ciphertext: &[u8],
        secret: &mut SecretBytes,
        hashes: &mut [Task],
    ) {
        hqc::decapsulate(Backend::current(), self, prepared, ciphertext, secret, hashes)
    }

    #[cfg(feature = "alloc")]
    fn generate_prepared(
        &self,
        seed: &[u8],
        public_key: &mut [u8],
        secret_key: &mut [u8],
        _scratch: &mut [u8],
    ) -> Option<alloc::boxed::Box<[u8]>> {
        let mut prepared = crate::buffer::zeroed(self.prepared_secret_key_len());
        secret_key.copy_from_slice(seed);
        self.prepare_secret_key(secret_key, &mut prepared);
        public_key.copy_from_slice(hqc::public_key_in(self, &prepared));
        Some(prepared)
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<(), Error> {
        check_padding("public key", hqc::has_clear_padding(self, public_key))?;
        check_balance(public_key)
    }

    fn has_clear_padding(&self, ciphertext: &[u8]) -> bool {
        hqc::has_clear_ciphertext_padding(self, ciphertext)
    }

    fn prepare_public_key(&self, public_key: &[u8], derived: &mut [u8]) {
        hqc::prepare_public_key(self, public_key, derived)
    }

    fn prepare_secret_key(&self, secret_key: &[u8], prepared: &mut [u8]) {
        hqc::prepare_secret_key(Backend::current(), self, secret_key, prepared)
    }

    fn encapsulation_batch(&self, count: usize) -> Batch {
        let (count, scratch_len) = Params::encapsulation_batch(self, count);
        let each: usize = self.randomness_requests().iter().sum();
        Batch { count, scratch_len: count * each + scratch_len }
    }

    fn decapsulation_batch(&self, count: usize) -> Batch {
        let (count, scratch_len) = Params::decapsulation_batch(self, count);
        Batch { count, scratch_len }
    }

    fn encapsulate_batch(
        &self,
        PreparedPublicKey { bytes, derived }: PreparedPublicKey,
        count: usize,
        rng: &mut Rng,
        scratch: &mut [u8],
        emit: &mut dyn FnMut(&[u8], &SecretBytes),
    ) -> Result<(), Error> {
        let each: usize = self.randomness_requests().iter().sum();
        let (random, scratch) = scratch.split_at_mut(count * each);
        rng.try_fill_bytes(random)?;
        hqc::encapsulate_batch(Backend::current(), self, (bytes, derived), random, scratch, emit);
        Ok(())
    }

    fn decapsulate_batch(
        &self,
        prepared: &[u8],
        ciphertexts: &[&[u8]],
        scratch: &mut [u8],
        emit: &mut dyn FnMut(&SecretBytes),
    ) {
        hqc::decapsulate_batch(Backend::current(), self, prepared, ciphertexts, scratch, emit)
    }
}
