//! Many operations under one key, four at a time. The key is expanded once for all its products.
//!
//! # Contract
//!
//! A batch gives the results of as many single operations, in their order, by the formulas of
//! `kem.rs` and `pke.rs`. No branch or address depends on a secret. It wipes its stack, and the
//! caller wipes its scratch.

use crate::hash;
use crate::keys::{Ciphertext, DecapsulationKey, EncapsulationKey};
use crate::params::{SALT_LEN, SEED_LEN, SharedSecret};
use crate::reed_solomon::MAX_MESSAGE_LEN;
use crate::sample::{self, Coins, VECTORS};
use crate::{Params, code};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Scratch, scrubbed};
use codekem_math::ring::{Factor, Ring};
use core::array::from_fn;

/// How many operations run side by side.
const WAYS: usize = Factor::WAYS;

type Four<T> = [T; WAYS];

/// The stack that a batch uses, besides its scratch.
const STACK: usize = 24 << 10;

/// Fewer operations do not pay for expanding the key.
const LEAST_OPERATIONS: usize = 24;

/// The elements of a key that are expanded: h and s, and for decapsulation y too.
const ENCAPSULATION_FACTORS: usize = 2;
const DECAPSULATION_FACTORS: usize = 3;

impl Params {
    /// How many of `count` encapsulations are faster in a batch, and its bytes of scratch.
    pub const fn encapsulation_batch(&self, count: usize) -> (usize, usize) {
        (worth_batching(count), self.batch_scratch_len(ENCAPSULATION_FACTORS))
    }

    /// The same for decapsulations.
    pub const fn decapsulation_batch(&self, count: usize) -> (usize, usize) {
        (worth_batching(count), self.batch_scratch_len(DECAPSULATION_FACTORS))
    }

    const fn batch_scratch_len(&self, factors: usize) -> usize {
        let factor = self.element_blocks() + Factor::blocks(self.n);
        let ciphertext = Scratch::blocks_for::<u8>(self.ciphertext_len());
        let operation = VECTORS * self.element_blocks() + ciphertext;
        Scratch::bytes_for(factors * factor + WAYS * operation + Factor::working_blocks(self.n))
    }
}

const fn worth_batching(count: usize) -> usize {
    if count < LEAST_OPERATIONS { 0 } else { count - count % WAYS }
}

/// Gives `emit` a ciphertext and its secret for each message and salt in `randomness`, whose
/// number is a multiple of four. The caller wipes `scratch`.
pub fn encapsulate_batch(
    backend: Backend,
    params: &Params,
    (public_key, prepared): (&[u8], &[u8]),
    randomness: &[u8],
    scratch: &mut [u8],
    emit: &mut dyn FnMut(&[u8], &SharedSecret),
) {
    let message_len = params.code.message_len();
    let input_len = message_len + SALT_LEN;
    assert!(randomness.len().is_multiple_of(WAYS * input_len));
    scrubbed::<STACK, _>(|| {
        let mut scratch = Scratch::new(scratch);
        let ek = EncapsulationKey::new(params, public_key, prepared);
        let mut encapsulator = Encapsulator::new(backend, params, &ek, &mut scratch);
        for group in randomness.chunks_exact(WAYS * input_len) {
            let inputs = from_fn(|i| {
                let (m, salt) = group[i * input_len..][..input_len].split_at(message_len);
                Input { m, salt }
            });
            let secrets = encapsulator.encapsulate(inputs, scratch.lend());
            for (ciphertext, secret) in encapsulator.ciphertexts.iter_mut().zip(&secrets) {
                ct::declassify(*ciphertext);
                emit(ciphertext, secret);
            }
        }
    })
}

/// Gives `emit` the secret of each ciphertext, as [`decapsulate`](crate::decapsulate) would.
/// Their number is a multiple of four. The caller wipes `scratch`.
pub fn decapsulate_batch(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertexts: &[&[u8]],
    scratch: &mut [u8],
    emit: &mut dyn FnMut(&SharedSecret),
) {
    let (groups, rest) = ciphertexts.as_chunks::<WAYS>();
    assert!(rest.is_empty());
    scrubbed::<STACK, _>(|| {
        let mut scratch = Scratch::new(scratch);
        let DecapsulationKey { ek, y, sigma } = DecapsulationKey::new(params, prepared);
        let mut encapsulator = Encapsulator::new(backend, params, &ek, &mut scratch);
        let (ring, message_len) = (encapsulator.ring, params.code.message_len());
        let y = expand(ring, y, &mut scratch);
        for group in groups {
            // m′ = PKE.Decrypt(y, c) = Decode(Truncate(v + u·y))
            let c = group.map(|ciphertext| Ciphertext::new(params, ciphertext));
            let mut step = scratch.lend();
            let u = c.each_ref().map(|c| &*ring.read(c.u, &mut step));
            let mut noisy_codewords = c.each_ref().map(|c| ring.read(c.v, &mut step));
            y.add_products(reborrow(&mut noisy_codewords), u, step);
            let mut m = [[0; MAX_MESSAGE_LEN]; WAYS];
            for (noisy_codeword, m) in noisy_codewords.iter().zip(&mut m) {
                code::decode(ring, params, noisy_codeword, &mut m[..message_len]);
            }

            // K′, and the ciphertext that m′ and the salt give.
            let inputs = from_fn(|i| Input { m: &m[i][..message_len], salt: c[i].salt });
            let mut secrets = encapsulator.encapsulate(inputs, scratch.lend());

            // K′ if that is c, and otherwise J(H(ek) ‖ σ ‖ c).
            let mut rejections = [[0; SEED_LEN]; WAYS];
            let outputs = rejections.each_mut().map(|secret| &mut secret[..]);
            hash::read_each(|i| hash::j(ek.digest, sigma, group[i]), outputs);
            for i in 0..WAYS {
                let is_valid = Mask::equal_bytes(group[i], encapsulator.ciphertexts[i]);
                (!is_valid).copy(&mut secrets[i], &rejections[i]);
                emit(&secrets[i]);
            }
        }
    })
}

/// What decides an encapsulation, besides the key.
struct Input<'a> {
    m: &'a [u8],
    salt: &'a [u8],
}

/// A public key, expanded, and the last four ciphertexts that it made.
struct Encapsulator<'a> {
    ring: Ring,
    params: &'a Params,
    /// H(ek).
    digest: &'a [u8],
    h: Factor<'a>,
    s: Factor<'a>,
    /// In a decapsulation these are secret.
    ciphertexts: Four<&'a mut [u8]>,
}

impl<'a> Encapsulator<'a> {
    fn new<'s: 'a>(
        backend: Backend,
        params: &'a Params,
        ek: &EncapsulationKey<'a>,
        scratch: &mut Scratch<'s>,
    ) -> Self {
        let ring = Ring::new(backend, params.n);
        let [h, s] = [ek.pke.h, ek.pke.s].map(|bytes| expand(ring, bytes, scratch));
        let ciphertexts = from_fn(|_| scratch.take(params.ciphertext_len()));
        Self { ring, params, digest: ek.digest, h, s, ciphertexts }
    }

    /// HQC-KEM.Encaps, four times: keeps the ciphertexts, and returns their secrets.
    fn encapsulate(&mut self, inputs: Four<Input>, mut scratch: Scratch) -> Four<SharedSecret> {
        let (ring, params) = (self.ring, self.params);

        // (K, θ) = G(H(ek) ‖ m ‖ salt)
        let mut hashes = [[[0; SEED_LEN]; 2]; WAYS];
        let outputs = hashes.each_mut().map(|halves| halves.as_flattened_mut());
        hash::read_each(|i| hash::g(self.digest, inputs[i].m, inputs[i].salt), outputs);

        // r₂, e and r₁ from XOF(θ)
        let mut coins: Four<_> = from_fn(|_| Coins::new(params));
        hash::read_each(|i| hash::xof(&hashes[i][1], &[]), coins.each_mut().map(Coins::as_bytes));
        let supports = coins.each_mut().map(|coins| sample::fixed_time(ring, coins));
        let r2 = from_fn(|i| &*ring.sparse(supports[i].r2, &mut scratch));

        // u = r₁ + h·r₂
        let mut u = from_fn(|i| ring.sparse(supports[i].r1, &mut scratch));
        self.h.add_products(reborrow(&mut u), r2, scratch.lend());

        // v = Encode(m) + Truncate(e + s·r₂), and c = u ‖ v ‖ salt
        let mut noise = from_fn(|i| ring.sparse(supports[i].e, &mut scratch));
        self.s.add_products(reborrow(&mut noise), r2, scratch);
        for (i, Input { m, salt }) in inputs.iter().enumerate() {
            let c = Ciphertext::place(params, self.ciphertexts[i]);
            c.u.copy_from_slice(ring.bytes(u[i]));
            c.v.copy_from_slice(code::add_codeword(ring, params, m, noise[i]));
            c.salt.copy_from_slice(salt);
        }
        hashes.map(|[shared, _]| shared)
    }
}

/// Reads an element of a key, and expands it for many products.
fn expand<'a>(ring: Ring, bytes: &[u8], scratch: &mut Scratch<'a>) -> Factor<'a> {
    Factor::new(ring, ring.read(bytes, scratch), scratch)
}

fn reborrow<'a>(elements: &'a mut Four<&mut [Block]>) -> Four<&'a mut [Block]> {
    elements.each_mut().map(|element| &mut **element)
}
