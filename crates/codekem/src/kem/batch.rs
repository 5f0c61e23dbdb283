//! Many operations under one key. What a family cannot batch with profit is done one at a time.

use super::secret_key::check_ciphertext;
use super::{PreparedKey, PublicKey};
use crate::family::{Batch, PreparedPublicKey, SecretBytes, Source};
use crate::{Error, Scheme};
use core::iter::zip;
use rand_core::TryCryptoRng;
#[cfg(feature = "alloc")]
use {
    super::{SecretKey, SharedSecret},
    alloc::{vec, vec::Vec},
    codekem_math::wiped::Wiped,
};

#[cfg(feature = "alloc")]
impl PublicKey<'_> {
    /// Makes `count` fresh secrets, each with its own ciphertext.
    ///
    /// The results are those of as many calls of [`encapsulate`](Self::encapsulate), but `rng`
    /// gets fewer and longer requests. In HQC and Classic McEliece it is much faster, and
    /// fastest if `count` is a multiple of 256. It takes up to 1.3 MB of working memory.
    ///
    /// ```
    /// # fn main() -> Result<(), codekem::Error> {
    /// use codekem::{Scheme, SysRng, kem};
    ///
    /// let (public_key, secret_key) = kem::generate(Scheme::DEFAULT, &mut SysRng)?;
    /// let sent = public_key.encapsulate_batch(256, &mut SysRng)?;
    /// let ciphertexts: Vec<_> = sent.iter().map(|(ciphertext, _)| ciphertext).collect();
    /// let received = secret_key.decapsulate_batch(&ciphertexts);
    /// assert_eq!(received[255].as_ref(), Ok(&sent[255].1));
    /// # Ok(()) }
    /// ```
    pub fn encapsulate_batch<R: TryCryptoRng + ?Sized>(
        &self,
        count: usize,
        rng: &mut R,
    ) -> Result<Vec<(Vec<u8>, SharedSecret)>, Error> {
        // Were it to grow, it would leave copies of the secrets behind.
        let mut results = Vec::new();
        results.try_reserve_exact(count).map_err(|_| Error::Parameters {
            why: "there is not enough memory for so large a batch",
        })?;
        let (scheme, bytes, rng) = (self.scheme(), self.as_bytes(), &mut Source::of(rng));
        let key = PreparedPublicKey { bytes, derived: self.preparation.get(scheme, bytes) };
        let batch = scheme.kem().encapsulation_batch(count);
        if batch.count > 0 {
            let emit = &mut |ciphertext: &[u8], secret: &SecretBytes| {
                results.push((ciphertext.to_vec(), SharedSecret(*secret)))
            };
            let mut scratch = Wiped::zeros(batch.scratch_len);
            scheme.kem().encapsulate_batch(key, batch.count, rng, &mut scratch, emit)?;
        }
        results.resize_with(count, || (vec![0; scheme.ciphertext_len()], SharedSecret([0; _])));
        for (ciphertext, secret) in &mut results[batch.count..] {
            scheme.kem().encapsulate(key, rng, ciphertext, &mut secret.0)?;
        }
        Ok(results)
    }
}

#[cfg(feature = "alloc")]
impl SecretKey<'_> {
    /// What [`decapsulate`](Self::decapsulate) gives for each ciphertext, in order. One of the
    /// wrong length or padding spoils no other.
    ///
    /// In HQC and Classic McEliece this is much faster, and fastest for a multiple of 256
    /// ciphertexts. It takes up to 1.8 MB of working memory.
    pub fn decapsulate_batch(
        &self,
        ciphertexts: &[impl AsRef<[u8]>],
    ) -> Vec<Result<SharedSecret, Error>> {
        self.prepared().decapsulate_batch(ciphertexts)
    }
}

#[cfg(feature = "alloc")]
impl PreparedKey<'_> {
    /// As [`SecretKey::decapsulate_batch`].
    pub fn decapsulate_batch(
        &self,
        ciphertexts: &[impl AsRef<[u8]>],
    ) -> Vec<Result<SharedSecret, Error>> {
        self.decapsulate_slices(&Vec::from_iter(ciphertexts.iter().map(AsRef::as_ref)))
    }

    fn decapsulate_slices(&self, ciphertexts: &[&[u8]]) -> Vec<Result<SharedSecret, Error>> {
        let scheme = self.scheme();
        let blank =
            |ciphertext| check_ciphertext(scheme, ciphertext).map(|()| SharedSecret([0; _]));
        let mut results = Vec::from_iter(ciphertexts.iter().copied().map(blank));
        let mut sound = Vec::with_capacity(ciphertexts.len());
        sound.extend(results.iter().zip(ciphertexts).filter(|it| it.0.is_ok()).map(|it| *it.1));

        let scratch = &mut Wiped::zeros(scheme.decapsulation_batch_scratch_len(sound.len()));
        let places = results.iter_mut().flatten().map(|secret| &mut secret.0);
        self.decapsulate_batch_in(&sound, places, scratch).expect("these ciphertexts are sound");
        results
    }
}

// The rest works in the caller's memory. It is for our C library, where no allocation may abort.

impl Scheme {
    /// The working memory of [`PublicKey::encapsulate_batch_in`].
    #[doc(hidden)]
    pub fn encapsulation_batch_scratch_len(self, count: usize) -> usize {
        match self.kem().encapsulation_batch(count) {
            Batch { count: 0, .. } => 0,
            Batch { scratch_len, .. } => self.prepared_public_key_len() + scratch_len,
        }
    }

    /// The working memory of [`PreparedKey::decapsulate_batch_in`].
    #[doc(hidden)]
    pub fn decapsulation_batch_scratch_len(self, count: usize) -> usize {
        match self.kem().decapsulation_batch(count) {
            Batch { count: 0, .. } => 0,
            Batch { scratch_len, .. } => scratch_len,
        }
    }

    /// Fails if decapsulation would.
    #[doc(hidden)]
    pub fn check_ciphertext(self, ciphertext: &[u8]) -> Result<(), Error> {
        check_ciphertext(self, ciphertext)
    }
}

impl PublicKey<'_> {
    /// Fills `secrets`, and writes their ciphertexts end to end. The caller wipes `scratch`.
    #[doc(hidden)]
    pub fn encapsulate_batch_in<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        ciphertexts: &mut [u8],
        secrets: &mut [SecretBytes],
        scratch: &mut [u8],
    ) -> Result<(), Error> {
        let (scheme, bytes, rng) = (self.scheme(), self.as_bytes(), &mut Source::of(rng));
        let (kem, count, len) = (scheme.kem(), secrets.len(), scheme.ciphertext_len());
        let ciphertexts =
            Error::fit("ciphertexts' buffer", ciphertexts, len.saturating_mul(count))?;
        let scratch_len = scheme.encapsulation_batch_scratch_len(count);
        let scratch = Error::fit("scratch buffer", scratch, scratch_len)?;

        let mut places = zip(ciphertexts.chunks_exact_mut(len), secrets);
        let together = kem.encapsulation_batch(count).count;
        if together > 0 {
            let (derived, scratch) = scratch.split_at_mut(scheme.prepared_public_key_len());
            kem.prepare_public_key(bytes, derived);
            let emit = &mut |ciphertext: &[u8], secret: &SecretBytes| {
                let place = places.next().expect("there is a place for each result");
                place.0.copy_from_slice(ciphertext);
                *place.1 = *secret;
            };
            let key = PreparedPublicKey { bytes, derived };
            kem.encapsulate_batch(key, together, rng, scratch, emit)?;
        }
        places.try_for_each(|(ciphertext, secret)| {
            self.preparation.encapsulate(scheme, bytes, rng, ciphertext, secret)
        })
    }
}

impl PreparedKey<'_> {
    /// Writes each ciphertext's secret to the next of `places`, which must not run out. It writes
    /// none if one fails [`Scheme::check_ciphertext`]. The caller wipes `scratch`.
    #[doc(hidden)]
    pub fn decapsulate_batch_in<'s>(
        &self,
        ciphertexts: &[&[u8]],
        mut places: impl Iterator<Item = &'s mut SecretBytes>,
        scratch: &mut [u8],
    ) -> Result<(), Error> {
        let (scheme, kem) = (self.scheme(), self.scheme().kem());
        let scratch_len = scheme.decapsulation_batch_scratch_len(ciphertexts.len());
        let scratch = Error::fit("scratch buffer", scratch, scratch_len)?;
        ciphertexts.iter().try_for_each(|ciphertext| check_ciphertext(scheme, ciphertext))?;

        let mut place = || places.next().expect("there is a place for each ciphertext");
        let batch = kem.decapsulation_batch(ciphertexts.len());
        let (together, alone) = ciphertexts.split_at(batch.count);
        if !together.is_empty() {
            kem.decapsulate_batch(&self.bytes, together, scratch, &mut |secret| *place() = *secret);
        }
        for ciphertext in alone {
            kem.decapsulate(&self.bytes, ciphertext, place());
        }
        Ok(())
    }
}
