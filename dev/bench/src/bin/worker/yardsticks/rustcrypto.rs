//! RustCrypto's ML-KEM-768, which sealing uses.

use super::random;
use codekem::SysRng;
use codekem_bench::Subject;
use ml_kem::ml_kem_768::{Ciphertext, DecapsulationKey, EncapsulationKey};
use ml_kem::{Decapsulate, Encapsulate, Key, KeyExport};
use rand_core::UnwrapErr;

pub struct RustCrypto {
    seed: [u8; 64],
    public_bytes: Key<EncapsulationKey>,
    secret: DecapsulationKey,
    ciphertext: Ciphertext,
}

impl RustCrypto {
    pub fn new() -> Self {
        let seed = random();
        let secret = DecapsulationKey::from_seed(seed.into());
        let public_bytes = secret.encapsulation_key().to_bytes();
        Self { seed, public_bytes, secret, ciphertext: Ciphertext::default() }
    }
}

impl Subject for RustCrypto {
    fn keygen(&mut self) {
        *self = Self::new();
    }

    fn encap(&mut self) -> [u8; 32] {
        let key = EncapsulationKey::new(&self.public_bytes).unwrap();
        let shared;
        (self.ciphertext, shared) = key.encapsulate_with_rng(&mut UnwrapErr(SysRng));
        shared.0
    }

    fn encap_prepared(&mut self) -> [u8; 32] {
        let key = self.secret.encapsulation_key();
        let shared;
        (self.ciphertext, shared) = key.encapsulate_with_rng(&mut UnwrapErr(SysRng));
        shared.0
    }

    fn decap(&mut self) -> [u8; 32] {
        DecapsulationKey::from_seed(self.seed.into()).decapsulate(&self.ciphertext).0
    }

    fn decap_prepared(&mut self) -> [u8; 32] {
        self.secret.decapsulate(&self.ciphertext).0
    }
}
