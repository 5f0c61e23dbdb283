//! Classic McEliece, round 4.

use super::{Batch, Definition, Kem, Lengths, PreparedPublicKey, Rng, Sample, SecretBytes};
use super::{check_balance, check_padding};
use crate::degenerate::SAMPLE_LEN;
use crate::{Error, Trust};
use codekem_arch::Backend;
use codekem_goppa::mceliece::{self, Params};

/// The variant of a size that a suffix names: `f` for the semi-systematic form, and `pc` for
/// plaintext confirmation.
macro_rules! variant {
    ($name:literal, $oid:expr, $size:ident, $category:literal, $sample:ident) => {{
        use codekem_goppa::mceliece::{Params, Size};
        const CONFIRMED: bool =
            matches!($name.as_bytes(), [.., b'p', b'c'] | [.., b'p', b'c', b'f']);
        const SEMI_SYSTEMATIC: bool = matches!($name.as_bytes(), [.., b'f']);
        const PARAMS: &Params = &Params::new(Size::$size, CONFIRMED, SEMI_SYSTEMATIC);
        let sample = crate::family::Sample::$sample;
        crate::family::mceliece::define($name, $oid, $category, PARAMS, sample)
    }};
}
pub(crate) use variant;

pub const fn define(
    name: &'static str,
    oid: &'static str,
    category: u8,
    params: &'static Params,
    sample: Sample,
) -> Definition {
    Definition {
        name,
        family: "mceliece",
        revision: "r4",
        oid,
        title: name,
        category,
        trust: Trust::Caution,
        reason: "preprints of 2026 estimate key recovery at 2^94 to 2^128 operations for every size",
        sample,
        lengths: Lengths {
            seed: size_of::<mceliece::Seed>(),
            randomness: [0, 0],
            public_key: params.public_key_len(),
            prepared_public_key: 0,
            secret_key: params.secret_key_len(),
            older_secret_key: None,
            prepared_secret_key: params.prepared_key_len(),
            ciphertext: params.ciphertext_len(),
            generation_scratch: params.scratch_len(),
            decapsulation_scratch: 0,
        },
        kem: params,
    }
}

impl Kem for Params {
    fn generate(&self, seed: &[u8], public_key: &mut [u8], secret: &mut [u8], scratch: &mut [u8]) {
        let seed = &seed.as_chunks().0[0];
        mceliece::generate(Backend::current(), self, seed, public_key, secret, scratch)
    }

    fn encapsulate(
        &self,
        key: PreparedPublicKey,
        rng: &mut Rng,
        ciphertext: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error> {
        mceliece::encapsulate(Backend::current(), self, key.bytes, rng, ciphertext, secret)
            .map_err(|_| Error::Randomness)
    }

    fn decapsulate(&self, prepared: &[u8], ciphertext: &[u8], secret: &mut SecretBytes) {
        mceliece::decapsulate_prepared(Backend::current(), self, prepared, ciphertext, secret)
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<(), Error> {
        check_padding("public key", mceliece::check_public_key(self, public_key).is_ok())?;
        check_balance(public_key)
    }

    /// The seed is followed by the column selection, which marks 32 of 64 columns. Nearly all of
    /// those are among the first.
    fn is_typical_secret_key(&self, secret_key: &[u8]) -> bool {
        let selection = &secret_key[size_of::<mceliece::Seed>()..][..size_of::<u64>()];
        selection.iter().map(|byte| byte.count_ones()).sum::<u32>() == 32 && selection[0] == 0xff
    }

    fn check_ciphertext(&self, ciphertext: &[u8]) -> Result<(), Error> {
        check_padding("ciphertext", mceliece::check_ciphertext(self, ciphertext).is_ok())
    }

    fn prepare_secret_key(&self, secret_key: &[u8], prepared: &mut [u8]) {
        mceliece::prepare(Backend::current(), self, secret_key, prepared)
    }

    fn decapsulate_unprepared(&self, key: &[u8], ciphertext: &[u8], secret: &mut SecretBytes) {
        mceliece::decapsulate(Backend::current(), self, key, ciphertext, secret)
    }

    fn start_stream(&self, rng: &mut Rng) -> Result<Option<Stream>, Error> {
        let state = mceliece::Encapsulator::new(Backend::current(), self, rng);
        let (state, len) = (state.map_err(|_| Error::Randomness)?, self.public_key_len());
        Ok(Some(Stream { state, len, end: [0; _] }))
    }

    fn encapsulation_batch(&self, count: usize) -> Batch {
        let (count, scratch_len) = Params::encapsulation_batch(self, count);
        Batch { count, scratch_len }
    }

    fn decapsulation_batch(&self, count: usize) -> Batch {
        let (count, scratch_len) = Params::decapsulation_batch(self, count);
        Batch { count, scratch_len }
    }

    fn encapsulate_batch(
        &self,
        key: PreparedPublicKey,
        count: usize,
        rng: &mut Rng,
        scratch: &mut [u8],
        emit: &mut dyn FnMut(&[u8], &SecretBytes),
    ) -> Result<(), Error> {
        let backend = Backend::current();
        mceliece::encapsulate_batch(backend, self, key.bytes, (rng, count), scratch, emit)
            .map_err(|_| Error::Randomness)
    }

    fn decapsulate_batch(
        &self,
        prepared: &[u8],
        ciphertexts: &[&[u8]],
        scratch: &mut [u8],
        emit: &mut dyn FnMut(&SecretBytes),
    ) {
        mceliece::decapsulate_batch(Backend::current(), self, prepared, ciphertexts, scratch, emit)
    }
}

/// An encapsulation that takes the public key in pieces, and never holds it.
pub struct Stream {
    state: mceliece::Encapsulator,
    /// The key's length.
    len: usize,
    /// The key's last bytes, as they arrive.
    end: [u8; SAMPLE_LEN],
}

impl Stream {
    pub(crate) fn taken(&self) -> usize {
        self.state.absorbed()
    }

    /// Takes a piece that does not reach past the key's end, or none of it.
    pub(crate) fn update(&mut self, piece: &[u8]) -> Result<(), Error> {
        check_padding("public key", self.state.update(piece).is_ok())?;
        let left = self.len - self.taken();
        for (slot, byte) in self.end.iter_mut().rev().skip(left).zip(piece.iter().rev()) {
            *slot = *byte;
        }
        Ok(())
    }

    /// Ends it, once the whole key has been taken.
    pub(crate) fn finish(&self, out: &mut [u8], secret: &mut SecretBytes) -> Result<(), Error> {
        check_balance(&self.end)?;
        self.state.finish(out, secret);
        Ok(())
    }
}
