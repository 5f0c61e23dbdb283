//! Many operations under one key, four at a time. The key is expanded once for all its products.

use crate::code::{add_codeword, decode};
use crate::keys::{Ciphertext, DecapsulationKey, EncapsulationKey};
use crate::params::SALT_LEN;
use crate::reed_solomon::MAX_MESSAGE_LEN;
use crate::sample::{self, MAX_WEIGHT};
use crate::{Params, hash};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Scratch, scrubbed};
use codekem_math::ring::{Factor, Ring};
use codekem_math::sparse;
use core::array::from_fn;

const WAYS: usize = Factor::WAYS;
const STACK: usize = 24 << 10;

/// Fewer operations do not pay for expanding the key.
const LEAST: usize = 24;

type Four<T> = [T; WAYS];

impl Params {
    /// How many of `count` encapsulations are faster in a batch, and its bytes of scratch.
    pub const fn encapsulation_batch(&self, count: usize) -> (usize, usize) {
        self.batch(count, 2)
    }

    /// The same for decapsulations.
    pub const fn decapsulation_batch(&self, count: usize) -> (usize, usize) {
        self.batch(count, 3)
    }

    const fn batch(&self, count: usize, factors: usize) -> (usize, usize) {
        let element = Ring::blocks_for(self.n).next_multiple_of(sparse::TILE);
        let blocks = factors * (Factor::blocks(self.n) + element)
            + WAYS * (3 * element + Scratch::blocks_for::<u8>(self.ciphertext_len()))
            + Factor::working_blocks(self.n);
        (if count < LEAST { 0 } else { count - count % WAYS }, Scratch::bytes_for(blocks))
    }
}

/// Gives `emit` a ciphertext and its secret for each message and salt in `randomness`, whose
/// number is a multiple of four. The caller wipes `scratch`.
pub fn encapsulate_batch(
    backend: Backend,
    params: &Params,
    (public_key, prepared): (&[u8], &[u8]),
    randomness: &[u8],
    scratch: &mut [u8],
    emit: &mut dyn FnMut(&[u8], &[u8; 32]),
) {
    let (message_len, each) = (params.code.message_len(), params.code.message_len() + SALT_LEN);
    assert!(randomness.len().is_multiple_of(WAYS * each));
    scrubbed::<STACK, _>(|| {
        let (mut scratch, key) =
            (Scratch::new(scratch), EncapsulationKey::new(params, public_key, prepared));
        let mut encrypter = Encrypter::new(backend, params, &key, &mut scratch);
        for four in randomness.chunks_exact(WAYS * each) {
            let inputs = from_fn(|i| four[i * each..][..each].split_at(message_len));
            let secrets = encrypter.encrypt(inputs, scratch.lend());
            for (ciphertext, secret) in encrypter.ciphertexts.iter_mut().zip(&secrets) {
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
    emit: &mut dyn FnMut(&[u8; 32]),
) {
    let (groups, rest) = ciphertexts.as_chunks::<WAYS>();
    assert!(rest.is_empty());
    scrubbed::<STACK, _>(|| {
        let (mut scratch, key) = (Scratch::new(scratch), DecapsulationKey::new(params, prepared));
        let mut encrypter = Encrypter::new(backend, params, &key.ek, &mut scratch);
        let (ring, len) = (encrypter.ring, params.code.message_len());
        let y = factor(ring, key.y, &mut scratch);
        for four in groups {
            let parts = four.map(|ciphertext| Ciphertext::new(params, ciphertext));
            let mut step = scratch.lend();
            let u = parts.each_ref().map(|c| ring.read(c.u, &mut step));
            let mut v = parts.each_ref().map(|c| ring.read(c.v, &mut step));
            y.add_products(lend(&mut v), u.map(|u| &*u), step);
            let mut messages = [[0; MAX_MESSAGE_LEN]; WAYS];
            for (v, message) in v.iter().zip(&mut messages) {
                decode(ring, params, v, &mut message[..len]);
            }

            let inputs = from_fn(|i| (&messages[i][..len], parts[i].salt));
            let mut secrets = encrypter.encrypt(inputs, scratch.lend());
            let rejections = hash::j_of_four(|i| [key.ek.digest, key.sigma, four[i]]);
            for i in 0..WAYS {
                let valid = Mask::equal_bytes(four[i], encrypter.ciphertexts[i]);
                (!valid).copy(&mut secrets[i], &rejections[i]);
                emit(&secrets[i]);
            }
        }
    })
}

/// A public key, expanded, and the last four ciphertexts that it made.
struct Encrypter<'a> {
    ring: Ring,
    params: &'a Params,
    digest: &'a [u8],
    h: Factor<'a>,
    s: Factor<'a>,
    ciphertexts: Four<&'a mut [u8]>,
}

impl<'a> Encrypter<'a> {
    fn new<'s: 'a>(
        backend: Backend,
        params: &'a Params,
        key: &EncapsulationKey<'a>,
        scratch: &mut Scratch<'s>,
    ) -> Self {
        let ring = Ring::new(backend, params.n);
        let [h, s] = [key.pke.h, key.pke.s].map(|bytes| factor(ring, bytes, scratch));
        let ciphertexts = from_fn(|_| scratch.take(params.ciphertext_len()));
        Self { ring, params, digest: key.digest, h, s, ciphertexts }
    }

    /// Takes four messages with their salts, and returns their secrets.
    fn encrypt(&mut self, inputs: Four<(&[u8], &[u8])>, mut scratch: Scratch) -> Four<[u8; 32]> {
        let (ring, params) = (self.ring, self.params);
        let seeds = hash::g_of_four(|i| [self.digest, inputs[i].0, inputs[i].1]);
        let mut numbers = [[0; 3 * MAX_WEIGHT]; WAYS];
        let mut numbers = numbers.each_mut().map(|numbers| &mut numbers[..3 * params.w_r]);
        hash::xof_of_four(
            seeds.each_ref().map(|[_, theta]| theta),
            numbers.each_mut().map(|numbers| bytemuck::cast_slice_mut(numbers)),
        );
        let positions = numbers.map(|numbers| sample::fixed_time(ring, numbers));
        let [r2, mut v, mut u] =
            [0, 1, 2].map(|i| positions.map(|three| ring.sparse(three[i], &mut scratch)));

        // u = r₁ + h·r₂, and v = encode(m) + s·r₂ + e
        let r2 = r2.map(|r2| &*r2);
        self.h.add_products(lend(&mut u), r2, scratch.lend());
        self.s.add_products(lend(&mut v), r2, scratch);
        for (i, (ciphertext, (message, salt))) in
            self.ciphertexts.iter_mut().zip(inputs).enumerate()
        {
            let c = Ciphertext::place(params, ciphertext);
            c.u.copy_from_slice(ring.bytes(u[i]));
            c.v.copy_from_slice(add_codeword(ring, params, message, v[i]));
            c.salt.copy_from_slice(salt);
        }
        seeds.map(|[secret, _]| secret)
    }
}

fn factor<'a>(ring: Ring, bytes: &[u8], scratch: &mut Scratch<'a>) -> Factor<'a> {
    Factor::new(ring, ring.read(bytes, scratch), scratch)
}

fn lend<'a>(elements: &'a mut Four<&mut [Block]>) -> Four<&'a mut [Block]> {
    elements.each_mut().map(|element| &mut **element)
}
