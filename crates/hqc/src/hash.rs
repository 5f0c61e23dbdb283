//! The hash functions of 5.1. All but XOF end their input with a byte of their own.
//!
//! A hash is computed when it is read. Those that are [read together](read_together) take little
//! longer than the longest of them.

use crate::params::{SEED_LEN, Seed};
use codekem_math::sponge::{self, Sponge, Task};

/// A function and its input, whose parts count as one string.
pub struct Hash<'a> {
    sponge: Sponge,
    unread: Option<[&'a [u8]; 4]>,
}

/// XOF: SHAKE256 of a seed and perhaps a byte, read as one stream.
pub fn xof<'a>(seed: &'a [u8], suffix: &'a [u8]) -> Hash<'a> {
    Hash { sponge: Sponge::SHAKE256, unread: Some([seed, suffix, &[], &[]]) }
}

/// G, by SHA3-512: the shared secret K, then the seed θ.
pub fn g<'a>(digest: &'a [u8], m: &'a [u8], salt: &'a [u8]) -> Hash<'a> {
    Hash { sponge: Sponge::SHA3_512, unread: Some([digest, m, salt, &[0]]) }
}

/// H, by SHA3-256: the digest of a public key.
pub fn h(ek: &[u8]) -> Hash<'_> {
    Hash { sponge: Sponge::SHA3_256, unread: Some([ek, &[1], &[], &[]]) }
}

/// I, by SHA3-512: the seeds of the secret and of the public half of a key.
pub fn i(seed_pke: &[u8]) -> Hash<'_> {
    Hash { sponge: Sponge::SHA3_512, unread: Some([seed_pke, &[2], &[], &[]]) }
}

/// J, by SHA3-256: the rejection secret.
pub fn j<'a>(digest: &'a [u8], sigma: &'a [u8], ciphertext: &'a [u8]) -> Hash<'a> {
    Hash { sponge: Sponge::SHA3_256, unread: Some([digest, sigma, ciphertext, &[3]]) }
}

impl Hash<'_> {
    /// Fills `output` with the next bytes.
    pub fn read(&mut self, output: &mut [u8]) {
        read_together([(self, output)])
    }

    /// The two halves of a SHA3-512 digest.
    pub fn halves(mut self) -> [Seed; 2] {
        let mut halves = [[0; SEED_LEN]; 2];
        self.read(halves.as_flattened_mut());
        halves
    }
}

/// Fills each output from its hash, for up to four of them.
pub fn read_together<const N: usize>(hashes: [(&mut Hash, &mut [u8]); N]) {
    read_with_guests(hashes, &mut [])
}

/// The same, with other work among the four.
pub fn read_with_guests<const N: usize>(
    mut hashes: [(&mut Hash, &mut [u8]); N],
    guests: &mut [Task],
) {
    let tasks = &mut hashes.each_mut().map(|(hash, output)| {
        hash.sponge.task(hash.unread.as_ref().map_or(&[], |parts| parts), output)
    });
    sponge::with_guests(tasks, guests);
    hashes.iter_mut().for_each(|(hash, _)| hash.unread = None);
}

/// Fills each output from the hash of its number.
pub fn read_each<'a, const N: usize>(hash: impl FnMut(usize) -> Hash<'a>, outputs: [&mut [u8]; N]) {
    let (mut hashes, mut outputs): ([Hash; N], _) =
        (core::array::from_fn(hash), outputs.into_iter());
    read_together(hashes.each_mut().map(|hash| (hash, outputs.next().unwrap_or_default())))
}
