//! Tests of the Goppa machinery and of Classic McEliece, on every back end.

mod decoding;
mod kem;
#[cfg(feature = "research")]
mod patterson;
mod reference;
#[cfg(feature = "research")]
mod research;

use codekem_arch::Backend;
use codekem_goppa::mceliece::{self, Params, Size};

const SIZES: [(&str, Size); 5] = [
    ("348864", Size::N3488T64),
    ("460896", Size::N4608T96),
    ("6688128", Size::N6688T128),
    ("6960119", Size::N6960T119),
    ("8192128", Size::N8192T128),
];

/// The set that a name such as `mceliece348864pcf` stands for.
fn params(name: &str) -> Params {
    let (_, size) = SIZES.iter().find(|(digits, _)| name.contains(digits)).unwrap();
    Params::new(*size, name.contains("pc"), name.ends_with('f'))
}

fn key_pair(backend: Backend, params: &Params, seed: &[u8; 32]) -> (Vec<u8>, Vec<u8>) {
    let (mut pk, mut sk) =
        (vec![0xaa; params.public_key_len()], vec![0xaa; params.secret_key_len()]);
    let mut scratch = vec![0xaa; params.scratch_len()];
    mceliece::generate(backend, params, seed, &mut pk, &mut sk, &mut scratch);
    assert!(scratch.iter().all(|&byte| byte == 0), "scratch is left wiped");
    (pk, sk)
}

/// The session key that an operation writes.
fn written(operation: impl FnOnce(&mut [u8; 32])) -> [u8; 32] {
    let mut key = [0xaa; 32];
    operation(&mut key);
    key
}

fn encapsulate(
    backend: Backend,
    params: &Params,
    pk: &[u8],
    rng: &mut impl rand::CryptoRng,
    ct: &mut [u8],
) -> [u8; 32] {
    written(|key| mceliece::encapsulate(backend, params, pk, rng, ct, key).unwrap())
}

fn decapsulate(
    backend: Backend,
    params: &Params,
    sk: &[u8],
    ct: &[u8],
) -> Result<[u8; 32], mceliece::Error> {
    mceliece::check_ciphertext(params, ct)?;
    Ok(written(|key| mceliece::decapsulate(backend, params, sk, ct, key)))
}

fn decapsulate_prepared(backend: Backend, params: &Params, prepared: &[u8], ct: &[u8]) -> [u8; 32] {
    written(|key| mceliece::decapsulate_prepared(backend, params, prepared, ct, key))
}
