//! Graviola's X25519 as a KEM, whose ciphertext is a fresh public key.

use super::random;
use codekem_bench::Subject;
use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};
use std::hint::black_box;

pub struct X25519 {
    keys: Keys,
    ciphertext: [u8; 32],
}

struct Keys {
    public: [u8; 32],
    secret: StaticPrivateKey,
}

impl Keys {
    fn generate() -> Self {
        let secret = StaticPrivateKey::from_array(&random());
        Self { public: secret.public_key().as_bytes(), secret }
    }

    fn agree(&self, peer: &[u8; 32]) -> [u8; 32] {
        self.secret.diffie_hellman(&PublicKey::from_array(peer)).unwrap().0
    }
}

impl X25519 {
    pub fn new() -> Option<Self> {
        let new = || Self { keys: Keys::generate(), ciphertext: [0; _] };
        graviola::util::is_cpu_supported().then(new)
    }
}

impl Subject for X25519 {
    fn keygen(&mut self) {
        self.keys = Keys::generate();
    }

    fn encap(&mut self) -> [u8; 32] {
        let fresh = Keys::generate();
        self.ciphertext = fresh.public;
        fresh.agree(&self.keys.public)
    }

    /// X-Wing hashes the receiver's public key, which a seed does not hold.
    fn decap_seed(&mut self) -> [u8; 32] {
        black_box(self.keys.secret.public_key());
        self.decap()
    }

    fn decap(&mut self) -> [u8; 32] {
        self.keys.agree(&self.ciphertext)
    }
}
