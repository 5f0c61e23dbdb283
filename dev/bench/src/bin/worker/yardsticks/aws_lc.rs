//! AWS-LC's ML-KEM-768, whose stored secret key is the expanded one of 2,400 bytes.

use aws_lc_rs::kem::{
    Ciphertext, DecapsulationKey, DecapsulationKeyBytes, EncapsulationKey, EncapsulationKeyBytes,
    ML_KEM_768,
};
use codekem_bench::{Subject, secret};
use std::hint::black_box;

pub struct AwsLc {
    public_bytes: EncapsulationKeyBytes<'static>,
    secret_bytes: DecapsulationKeyBytes<'static>,
    public: EncapsulationKey,
    secret: DecapsulationKey,
    ciphertext: Ciphertext<'static>,
}

impl AwsLc {
    pub fn new() -> Self {
        let secret = DecapsulationKey::generate(&ML_KEM_768).unwrap();
        let public = secret.encapsulation_key().unwrap();
        Self {
            public_bytes: public.key_bytes().unwrap(),
            secret_bytes: secret.key_bytes().unwrap(),
            public,
            secret,
            ciphertext: Ciphertext::from(&[][..]),
        }
    }

    fn decapsulate(&self, key: &DecapsulationKey) -> [u8; 32] {
        secret(key.decapsulate(self.ciphertext.as_ref().into()).unwrap().as_ref())
    }
}

impl Subject for AwsLc {
    fn keygen(&mut self) {
        *self = Self::new();
    }

    fn encap(&mut self) -> [u8; 32] {
        let key = EncapsulationKey::new(&ML_KEM_768, self.public_bytes.as_ref()).unwrap();
        let shared;
        (self.ciphertext, shared) = key.encapsulate().unwrap();
        secret(shared.as_ref())
    }

    fn encap_prepared(&mut self) -> [u8; 32] {
        let shared;
        (self.ciphertext, shared) = self.public.encapsulate().unwrap();
        secret(shared.as_ref())
    }

    fn decap(&mut self) -> [u8; 32] {
        self.decapsulate(&DecapsulationKey::new(&ML_KEM_768, self.secret_bytes.as_ref()).unwrap())
    }

    /// The Rust interface takes no seed, so this does the same work on a seed of its own.
    fn decap_seed(&mut self) -> [u8; 32] {
        black_box(DecapsulationKey::generate(&ML_KEM_768).unwrap());
        self.decap_prepared()
    }

    fn decap_prepared(&mut self) -> [u8; 32] {
        self.decapsulate(&self.secret)
    }
}
