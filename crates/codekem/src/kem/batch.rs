//! Many operations under one key. What a family cannot batch with profit is done one at a time.

use super::{PreparedKey, PublicKey, SecretKey, SharedSecret};
use crate::Error;
use crate::algorithm::{Algorithm, blame};
use crate::buffer::zeroed;
use alloc::{boxed::Box, vec::Vec};
use codekem_arch::{Backend, wipe};
use codekem_goppa::mceliece;
use codekem_hqc as hqc;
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
        let emit = &mut |ciphertext: &[u8], secret: &[u8; 32]| {
            results.push((ciphertext.to_vec(), SharedSecret(*secret)))
        };
        let (backend, key) = (Backend::current(), self.as_bytes());
        match self.scheme().algorithm() {
            Algorithm::Hqc(params) => {
                if let Some((count, mut scratch)) = allot(params.encapsulation_batch(count)) {
                    let each: usize = params.randomness_requests().iter().sum();
                    let mut random = Wiped::new(count * each);
                    rng.try_fill_bytes(&mut random.0).map_err(|_| Error::Randomness)?;
                    let key = (key, self.expansion.get(self.scheme(), key));
                    hqc::encapsulate_batch(backend, params, key, &random.0, &mut scratch.0, emit);
                }
            }
            Algorithm::McEliece(params) => {
                if let Some((count, mut scratch)) = allot(params.encapsulation_batch(count)) {
                    let scratch = &mut scratch.0;
                    mceliece::encapsulate_batch(backend, params, key, (rng, count), scratch, emit)
                        .map_err(blame("public key"))?;
                }
            }
            Algorithm::Bike(_) => {}
        }
        while results.len() < count {
            results.push(self.encapsulate(rng)?);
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
        let (backend, scheme) = (Backend::current(), self.scheme());
        let check = |ciphertext: &[u8]| {
            Error::check_len("ciphertext", ciphertext, scheme.ciphertext_len())?;
            if let Algorithm::McEliece(params) = scheme.algorithm() {
                mceliece::check_ciphertext(params, ciphertext).map_err(blame("ciphertext"))?;
            }
            Ok(SharedSecret([0; _]))
        };
        let mut results = Vec::from_iter(ciphertexts.iter().map(|ciphertext| check(ciphertext)));
        let mut sound = ciphertexts.to_vec();
        sound.retain(|ciphertext| check(ciphertext).is_ok());

        let mut secrets = results.iter_mut().flatten().zip(&sound);
        let emit = &mut |secret: &[u8; 32]| {
            secrets.next().expect("there is a place for each sound ciphertext").0.0 = *secret
        };
        let key = &self.bytes;
        match scheme.algorithm() {
            Algorithm::Hqc(params) => {
                if let Some((count, mut scratch)) = allot(params.decapsulation_batch(sound.len())) {
                    let (batch, scratch) = (&sound[..count], &mut scratch.0);
                    hqc::decapsulate_batch(backend, params, key, batch, scratch, emit);
                }
            }
            Algorithm::McEliece(params) => {
                if let Some((count, mut scratch)) = allot(params.decapsulation_batch(sound.len())) {
                    let (batch, scratch) = (&sound[..count], &mut scratch.0);
                    mceliece::decapsulate_batch(backend, params, key, batch, scratch, emit);
                }
            }
            Algorithm::Bike(_) => {}
        }
        for (secret, ciphertext) in secrets {
            *secret = self.decapsulate(ciphertext).expect("the ciphertext was checked");
        }
        results
    }
}

/// Gives a batch its scratch, unless it is empty.
fn allot((count, len): (usize, usize)) -> Option<(usize, Wiped)> {
    (count > 0).then(|| (count, Wiped::new(len)))
}

/// Working memory that is cleared on drop.
struct Wiped(Box<[u8]>);

impl Wiped {
    fn new(len: usize) -> Self {
        Self(zeroed(len))
    }
}

impl Drop for Wiped {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
