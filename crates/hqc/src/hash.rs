//! The specification's hash functions. Each ends its input with a byte of its own.

use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update};

pub fn xof(parts: &[&[u8]]) -> Shake256Reader {
    let mut state = Shake256::default();
    parts.iter().for_each(|part| state.update(part));
    state.finalize_xof()
}

fn digest<D: Digest>(parts: &[&[u8]], domain: u8) -> sha3::digest::Output<D> {
    let mut state = D::new();
    parts.iter().for_each(|part| state.update(part));
    state.update([domain]);
    state.finalize()
}

fn halves(parts: &[&[u8]], domain: u8) -> [[u8; 32]; 2] {
    bytemuck::cast::<[u8; 64], _>(digest::<Sha3_512>(parts, domain).into())
}

/// The shared secret K and the seed θ.
pub fn g(parts: &[&[u8]]) -> [[u8; 32]; 2] {
    halves(parts, 0)
}

/// The digest of a public key.
pub fn h(public_key: &[u8]) -> [u8; 32] {
    digest::<Sha3_256>(&[public_key], 1).into()
}

/// The seeds of the secret and of the public half of a key.
pub fn i(seed: &[u8]) -> [[u8; 32]; 2] {
    halves(&[seed], 2)
}

/// The rejection secret.
pub fn j(parts: &[&[u8]]) -> [u8; 32] {
    digest::<Sha3_256>(parts, 3).into()
}
