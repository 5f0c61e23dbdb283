//! The specification's hash functions. Each ends its input with a byte of its own.

use codekem_math::sponge::Sponge;
use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update};

const G: u8 = 0;
const H: u8 = 1;
const I: u8 = 2;
const J: u8 = 3;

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
    halves(parts, G)
}

/// The digest of a public key.
pub fn h(public_key: &[u8]) -> [u8; 32] {
    digest::<Sha3_256>(&[public_key], H).into()
}

/// The seeds of the secret and of the public half of a key.
pub fn i(seed: &[u8]) -> [[u8; 32]; 2] {
    halves(&[seed], I)
}

/// The rejection secret.
pub fn j(parts: &[&[u8]]) -> [u8; 32] {
    digest::<Sha3_256>(parts, J).into()
}

/// The start of [`xof`]'s stream for each of four seeds.
pub fn xof_of_four(seeds: [&[u8; 32]; 4], outputs: [&mut [u8]; 4]) {
    let messages = seeds.map(|seed| [&seed[..]]);
    Sponge::SHAKE256.hash(messages.each_ref().map(|parts| &parts[..]), outputs);
}

/// [`g`] for each of four inputs.
pub fn g_of_four<'a>(parts: impl Fn(usize) -> [&'a [u8]; 3]) -> [[[u8; 32]; 2]; 4] {
    Sponge::SHA3_512.digests::<64, 4>(|i| ended(parts(i), &[G])).map(bytemuck::cast)
}

/// [`j`] for each of four inputs.
pub fn j_of_four<'a>(parts: impl Fn(usize) -> [&'a [u8]; 3]) -> [[u8; 32]; 4] {
    Sponge::SHA3_256.digests(|i| ended(parts(i), &[J]))
}

fn ended<'a>([a, b, c]: [&'a [u8]; 3], domain: &'a [u8]) -> [&'a [u8]; 4] {
    [a, b, c, domain]
}
