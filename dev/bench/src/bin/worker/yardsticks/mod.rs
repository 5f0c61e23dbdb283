//! ML-KEM-768 and X25519 from the fastest libraries. They run the same for every scheme.

mod aws_lc;
mod graviola;
mod rustcrypto;
mod x25519;

pub use self::{aws_lc::AwsLc, graviola::Graviola, rustcrypto::RustCrypto, x25519::X25519};

use rand_core::TryRng;

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    codekem::SysRng.try_fill_bytes(&mut bytes).unwrap();
    bytes
}
