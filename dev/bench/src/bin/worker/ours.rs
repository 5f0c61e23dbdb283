use anyhow::Result;
use codekem::kem::{self, PreparedKey, PublicKey, SecretKey, SharedSecret};
use codekem::{Scheme, SysRng};
use codekem_bench::{BATCH, Subject, secret};

pub struct Ours {
    keys: (PublicKey<'static>, SecretKey<'static>),
    prepared: PreparedKey<'static>,
    ciphertext: Vec<u8>,
    batch: Vec<(Vec<u8>, SharedSecret)>,
}

impl Ours {
    pub fn new(scheme: Scheme) -> Result<Self> {
        let keys = kem::generate(scheme, &mut SysRng)?;
        Ok(Self { prepared: keys.1.prepare(), keys, ciphertext: Vec::new(), batch: Vec::new() })
    }
}

impl Subject for Ours {
    fn keygen(&mut self) {
        self.keys = kem::generate(self.keys.0.scheme(), &mut SysRng).unwrap();
    }

    fn encap(&mut self) -> [u8; 32] {
        let key = PublicKey::from_bytes(self.keys.0.scheme(), self.keys.0.as_bytes()).unwrap();
        let shared;
        (self.ciphertext, shared) = key.encapsulate(&mut SysRng).unwrap();
        secret(shared.as_bytes())
    }

    fn encap_prepared(&mut self) -> [u8; 32] {
        let shared;
        (self.ciphertext, shared) = self.keys.0.encapsulate(&mut SysRng).unwrap();
        secret(shared.as_bytes())
    }

    fn decap(&mut self) -> [u8; 32] {
        let key = SecretKey::from_bytes(self.keys.1.scheme(), self.keys.1.as_bytes()).unwrap();
        secret(key.decapsulate(&self.ciphertext).unwrap().as_bytes())
    }

    fn prepare(&mut self) {
        self.prepared = self.keys.1.prepare();
    }

    fn decap_prepared(&mut self) -> [u8; 32] {
        secret(self.prepared.decapsulate(&self.ciphertext).unwrap().as_bytes())
    }

    fn encap_batch(&mut self) {
        self.batch = self.keys.0.encapsulate_batch(BATCH as usize, &mut SysRng).unwrap();
    }

    fn decap_batch(&mut self, _: [u8; 32]) -> bool {
        let (ciphertexts, sent): (Vec<_>, Vec<_>) = self.batch.iter().map(|(a, b)| (a, b)).unzip();
        let received = self.prepared.decapsulate_batch(&ciphertexts);
        received.len() == BATCH as usize && received.iter().flatten().eq(sent)
    }
}
