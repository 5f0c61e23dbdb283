//! Graviola's ML-KEM-768. Only its hidden functions take a seed, or use a secret key twice.

use super::random;
use codekem_bench::Subject;
use graviola::key_agreement::mlkem768::{Ciphertext, DecapKey, EncapKey};

pub struct Graviola {
    seed: [u8; 64],
    public_bytes: [u8; 1184],
    secret: DecapKey,
    ciphertext: Ciphertext,
}

impl Graviola {
    pub fn new() -> Option<Self> {
        graviola::util::is_cpu_supported().then(Self::generate)
    }

    fn generate() -> Self {
        let seed = random();
        let secret = DecapKey::keygen_internal(&seed);
        let public_bytes = secret.encapsulation_key().as_bytes();
        Self { seed, public_bytes, secret, ciphertext: [0; _].into() }
    }

    fn encapsulate(&mut self, key: EncapKey) -> [u8; 32] {
        let shared;
        (shared, self.ciphertext) = key.encaps().unwrap();
        *shared.as_ref()
    }
}

impl Subject for Graviola {
    fn keygen(&mut self) {
        *self = Self::generate();
    }

    fn encap(&mut self) -> [u8; 32] {
        self.encapsulate(EncapKey::from_bytes(&self.public_bytes).unwrap())
    }

    fn encap_prepared(&mut self) -> [u8; 32] {
        self.encapsulate(self.secret.encapsulation_key())
    }

    fn decap(&mut self) -> [u8; 32] {
        *DecapKey::keygen_internal(&self.seed).decaps(&self.ciphertext).as_ref()
    }

    fn decap_prepared(&mut self) -> [u8; 32] {
        *self.secret.decaps_internal(&self.ciphertext).as_ref()
    }
}
