//! The hash functions of 5.1. All but XOF end their input with a byte of their own.
//!
//! Each takes its input in parts, which count as one string.

use crate::params::{SEED_LEN, Seed, SharedSecret};
use codekem_math::sponge::Sponge;
use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update};

// The last byte of each function's input.
const G: u8 = 0;
const H: u8 = 1;
const I: u8 = 2;
const J: u8 = 3;

/// XOF: SHAKE256, read as one stream.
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

/// The two halves of a SHA3-512 digest.
fn halves(parts: &[&[u8]], domain: u8) -> [Seed; 2] {
    bytemuck::cast::<[u8; 2 * SEED_LEN], _>(digest::<Sha3_512>(parts, domain).into())
}

/// G, by SHA3-512: the shared secret K and the seed θ.
pub fn g(parts: &[&[u8]]) -> [Seed; 2] {
    halves(parts, G)
}

/// H, by SHA3-256: the digest of a public key.
pub fn h(public_key: &[u8]) -> [u8; SEED_LEN] {
    digest::<Sha3_256>(&[public_key], H).into()
}

/// I, by SHA3-512: the seeds of the secret and of the public half of a key.
pub fn i(seed: &[u8]) -> [Seed; 2] {
    halves(&[seed], I)
}

/// J, by SHA3-256: the rejection secret.
pub fn j(parts: &[&[u8]]) -> SharedSecret {
    digest::<Sha3_256>(parts, J).into()
}

/// One for each of the inputs that a batch hashes side by side.
pub type Four<T> = [T; Sponge::WAYS];

/// The start of [`xof`]'s stream for each of four seeds.
pub fn xof_of_four(seeds: Four<&Seed>, outputs: Four<&mut [u8]>) {
    let messages = seeds.map(|seed| [&seed[..]]);
    Sponge::SHAKE256.hash(messages.each_ref().map(|parts| &parts[..]), outputs);
}

/// [`g`] for each of four inputs.
pub fn g_of_four<'a>(parts: impl Fn(usize) -> [&'a [u8]; 3]) -> Four<[Seed; 2]> {
    Sponge::SHA3_512
        .digests::<{ 2 * SEED_LEN }, _>(|i| with_domain(parts(i), &[G]))
        .map(bytemuck::cast)
}

/// [`j`] for each of four inputs.
pub fn j_of_four<'a>(parts: impl Fn(usize) -> [&'a [u8]; 3]) -> Four<SharedSecret> {
    Sponge::SHA3_256.digests(|i| with_domain(parts(i), &[J]))
}

fn with_domain<'a>([a, b, c]: [&'a [u8]; 3], domain: &'a [u8]) -> [&'a [u8]; 4] {
    [a, b, c, domain]
}
