//! Many operations under one key. What a family cannot batch with profit is done one at a time.

use super::secret_key::check_ciphertext;
use super::{PreparedKey, PublicKey, SecretKey, SharedSecret};
use crate::Error;
use crate::family::{PreparedPublicKey, SecretBytes, Source};
use alloc::{vec, vec::Vec};
use codekem_math::wiped::Wiped;
use rand_core::TryCryptoRng;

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

impl PreparedKey<'_> {
    /// As [`SecretKey::decapsulate_batch`].
    pub fn decapsulate_batch(
        &self,
        ciphertexts: &[impl AsRef<[u8]>],
    ) -> Vec<Result<SharedSecret, Error>> {
        self.decapsulate_slices(&Vec::from_iter(ciphertexts.iter().map(AsRef::as_ref)))
    }

    fn decapsulate_slices(&self, ciphertexts: &[&[u8]]) -> Vec<Result<SharedSecret, Error>> {
        let (scheme, kem) = (self.scheme(), self.scheme().kem());
        let blank =
            |ciphertext| check_ciphertext(scheme, ciphertext).map(|()| SharedSecret([0; _]));
        let mut results = Vec::from_iter(ciphertexts.iter().copied().map(blank));
        let mut sound = Vec::with_capacity(ciphertexts.len());
        sound.extend(results.iter().zip(ciphertexts).filter(|it| it.0.is_ok()).map(|it| *it.1));

        let mut places = results.iter_mut().flatten();
        let batch = kem.decapsulation_batch(sound.len());
        let (together, alone) = sound.split_at(batch.count);
        if batch.count > 0 {
            let emit = &mut |secret: &SecretBytes| {
                places.next().expect("there is a place for each sound ciphertext").0 = *secret
            };
            kem.decapsulate_batch(
                &self.bytes,
                together,
                &mut Wiped::zeros(batch.scratch_len),
                emit,
            );
        }
        for (place, ciphertext) in places.zip(alone) {
            kem.decapsulate(&self.bytes, ciphertext, &mut place.0);
        }
        results
    }
}
