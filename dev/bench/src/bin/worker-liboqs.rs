//! The worker for liboqs: `worker-liboqs SCHEME`.

use anyhow::{Context, Result, bail};
use codekem_bench::{Subject, secret, serve};
use oqs::kem::{Algorithm, Ciphertext, Kem, PublicKey, SecretKey};

struct Liboqs {
    kem: Kem,
    keys: (PublicKey, SecretKey),
    ciphertext: Ciphertext,
}

impl Subject for Liboqs {
    fn keygen(&mut self) {
        self.keys = self.kem.keypair().unwrap();
    }

    fn encap(&mut self) -> [u8; 32] {
        let shared;
        (self.ciphertext, shared) = self.kem.encapsulate(&self.keys.0).unwrap();
        secret(shared.as_ref())
    }

    fn decap(&mut self) -> [u8; 32] {
        secret(self.kem.decapsulate(&self.keys.1, &self.ciphertext).unwrap().as_ref())
    }
}

fn main() -> Result<()> {
    oqs::init();
    let kem = Kem::new(match std::env::args().nth(1).context("no scheme")?.as_str() {
        "bike-1" => Algorithm::BikeL1,
        "bike-3" => Algorithm::BikeL3,
        "bike-5" => Algorithm::BikeL5,
        "mceliece348864f" => Algorithm::ClassicMcEliece348864f,
        "mceliece460896f" => Algorithm::ClassicMcEliece460896f,
        "mceliece6688128f" => Algorithm::ClassicMcEliece6688128f,
        "mceliece6960119f" => Algorithm::ClassicMcEliece6960119f,
        "mceliece8192128f" => Algorithm::ClassicMcEliece8192128f,
        other => bail!("liboqs is not measured on {other}"),
    })?;
    let keys = kem.keypair()?;
    let (ciphertext, _) = kem.encapsulate(&keys.0)?;
    serve(&mut Liboqs { kem, keys, ciphertext })
}
