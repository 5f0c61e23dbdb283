use anyhow::Result;
use codekem::rand_core::UnwrapErr;
use codekem::{Scheme, SysRng};
use codekem_bench::{Subject, secret};
use pq_mceliece::{
    Algorithm, Ciphertext, DecapsulationKey, EncapsulationKey, PreparedDecapsulationKey,
};

pub struct PqMcEliece {
    keys: (EncapsulationKey, DecapsulationKey),
    prepared: PreparedDecapsulationKey,
    ciphertext: Ciphertext,
}

impl PqMcEliece {
    pub fn new(scheme: Scheme) -> Result<Self> {
        let keys = scheme.name().parse::<Algorithm>()?.generate_keypair(UnwrapErr(SysRng));
        let (ciphertext, _) = keys.0.encapsulate(UnwrapErr(SysRng))?;
        Ok(Self { prepared: keys.1.prepare(), keys, ciphertext })
    }
}

impl Subject for PqMcEliece {
    fn keygen(&mut self) {
        self.keys = self.keys.0.algorithm().generate_keypair(UnwrapErr(SysRng));
    }

    fn encap(&mut self) -> [u8; 32] {
        let shared;
        (self.ciphertext, shared) = self.keys.0.encapsulate(UnwrapErr(SysRng)).unwrap();
        secret(shared.value())
    }

    fn decap(&mut self) -> [u8; 32] {
        secret(self.keys.1.decapsulate(&self.ciphertext).unwrap().value())
    }

    fn prepare(&mut self) {
        self.prepared = self.keys.1.prepare();
    }

    fn decap_prepared(&mut self) -> [u8; 32] {
        secret(self.prepared.decapsulate(&self.ciphertext).unwrap().value())
    }
}
