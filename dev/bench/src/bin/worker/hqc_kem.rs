//! The `hqc-kem` crate. It follows an older draft, so its bytes are not ours.

use anyhow::{Result, bail};
use codekem::rand_core::UnwrapErr;
use codekem::{Scheme, SysRng};
use codekem_bench::{Subject, secret};
use hqc_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, HqcKem, HqcParams};

struct Peer<P: HqcParams> {
    keys: (EncapsulationKey<P>, DecapsulationKey<P>),
    ciphertext: Ciphertext<P>,
}

pub fn subject(scheme: Scheme) -> Result<Box<dyn Subject>> {
    Ok(match scheme.name() {
        "hqc-1" => new::<hqc_kem::Hqc128Params>(),
        "hqc-3" => new::<hqc_kem::Hqc192Params>(),
        "hqc-5" => new::<hqc_kem::Hqc256Params>(),
        other => bail!("hqc-kem is not measured on {other}"),
    })
}

fn new<P: HqcParams>() -> Box<dyn Subject> {
    let keys = HqcKem::<P>::generate_key(&mut UnwrapErr(SysRng));
    let (ciphertext, _) = keys.0.encapsulate(&mut UnwrapErr(SysRng));
    Box::new(Peer { keys, ciphertext })
}

impl<P: HqcParams> Subject for Peer<P> {
    fn keygen(&mut self) {
        self.keys = HqcKem::generate_key(&mut UnwrapErr(SysRng));
    }

    fn encap(&mut self) -> [u8; 32] {
        let shared;
        (self.ciphertext, shared) = self.keys.0.encapsulate(&mut UnwrapErr(SysRng));
        secret(shared.as_ref())
    }

    fn decap(&mut self) -> [u8; 32] {
        secret(self.keys.1.decapsulate(&self.ciphertext).as_ref())
    }
}
