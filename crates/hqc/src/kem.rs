//! Encaps and Decaps, from loaded keys.

use crate::params::{SALT_LEN, SEED_LEN};
use crate::reed_solomon::{MAX_CODEWORD_LEN, MAX_MESSAGE_LEN};
use crate::sample::{self, MAX_WEIGHT};
use crate::{Params, hash, reed_muller};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Scratch, dispatch};
use codekem_math::ring::Ring;
use shake::XofReader;

/// A public key and what loading derived from it.
pub struct PublicKey<'a> {
    pub digest: &'a [u8],
    pub h: &'a [u8],
    pub s: &'a [u8],
}

impl<'a> PublicKey<'a> {
    pub fn new(bytes: &'a [u8], loaded: &'a [u8]) -> Self {
        let (digest, h) = loaded.split_at(SEED_LEN);
        Self { digest, h, s: &bytes[SEED_LEN..] }
    }
}

/// The parts of a loaded secret key.
pub struct SecretKey<'a> {
    pub public: PublicKey<'a>,
    pub y: &'a [u8],
    pub sigma: &'a [u8],
}

impl<'a> SecretKey<'a> {
    pub fn new(params: &Params, loaded: &'a [u8]) -> Self {
        assert_eq!(loaded.len(), params.loaded_secret_key_len());
        let (loaded_public, rest) = loaded.split_at(params.loaded_public_key_len());
        let (public_key, rest) = rest.split_at(params.public_key_len());
        let (y, sigma) = rest.split_at(params.element_len());
        Self { public: PublicKey::new(public_key, loaded_public), y, sigma }
    }
}

/// Writes a ciphertext and returns its secret. `randomness` is the message, then the salt.
pub fn encapsulate(
    backend: Backend,
    params: &Params,
    public_key: &[u8],
    loaded: &[u8],
    randomness: &[u8],
    ciphertext: &mut [u8],
) -> [u8; 32] {
    assert_eq!(ciphertext.len(), params.ciphertext_len());
    let (message, salt) = randomness.split_at(params.code.message_len());
    let (key, mut secret) = (PublicKey::new(public_key, loaded), [0; 32]);
    Scratch::on_stack(params.scratch_blocks(), &mut |scratch| {
        secret = encrypt(
            Ring::new(backend, params.n),
            params,
            &key,
            message,
            salt,
            scratch,
            &mut |at, part| ciphertext[at..][..part.len()].copy_from_slice(part),
        );
    });
    ciphertext[params.ciphertext_len() - SALT_LEN..].copy_from_slice(salt);
    ct::declassify(ciphertext);
    secret
}

/// The secret of `ciphertext`, or the rejection secret if it is not a valid one.
pub fn decapsulate(
    backend: Backend,
    params: &Params,
    loaded: &[u8],
    ciphertext: &[u8],
) -> [u8; 32] {
    let SecretKey { public: key, y, sigma } = SecretKey::new(params, loaded);
    let (ring, [u, v, salt]) = (Ring::new(backend, params.n), params.split_ciphertext(ciphertext));
    let mut secret = [0; 32];
    Scratch::on_stack(params.scratch_blocks(), &mut |mut scratch| {
        let message = &mut [0; MAX_MESSAGE_LEN][..params.code.message_len()];
        let mut step = scratch.lend();
        let [y, u, v] = [y, u, v].map(|bytes| ring.read(bytes, &mut step));
        ring.add_product(v, u, y, step);
        decode(ring, params, v, message);

        let mut valid = Mask::TRUE;
        secret = encrypt(ring, params, &key, message, salt, scratch, &mut |at, part| {
            valid = valid
                & dispatch!(backend, |l| codekem_arch::kernel!(
                    l,
                    Mask::equal_bytes(&ciphertext[at..][..part.len()], part)
                ));
        });
        (!valid).copy(&mut secret, &hash::j(&[key.digest, sigma, ciphertext]));
    });
    secret
}

/// Gives u and v to `emit`, each with its offset in the ciphertext, and returns the secret.
fn encrypt(
    ring: Ring,
    params: &Params,
    key: &PublicKey,
    message: &[u8],
    salt: &[u8],
    mut scratch: Scratch,
    emit: &mut dyn FnMut(usize, &[u8]),
) -> [u8; 32] {
    let [secret, theta] = hash::g(&[key.digest, message, salt]);
    let numbers = &mut [0; 3 * MAX_WEIGHT][..3 * params.w_r];
    hash::xof(&[&theta]).read(bytemuck::cast_slice_mut(numbers));
    let [r2, e, r1] = sample::fixed_time(ring, numbers);
    let r2 = ring.sparse(r2, &mut scratch);

    // u = r₁ + h·r₂
    let mut step = scratch.lend();
    let (u, h) = (ring.sparse(r1, &mut step), ring.read(key.h, &mut step));
    ring.add_product(u, h, r2, step);
    emit(0, ring.bytes(u));

    // v = encode(m) + s·r₂ + e
    let (v, s) = (ring.sparse(e, &mut scratch), ring.read(key.s, &mut scratch));
    ring.add_product(v, s, r2, scratch);
    emit(params.element_len(), add_codeword(ring, params, message, v));
    secret
}

/// Cuts `v` to the codeword's length, and adds the codeword of `message`.
pub fn add_codeword<'a>(
    ring: Ring,
    params: &Params,
    message: &[u8],
    v: &'a mut [Block],
) -> &'a [u8] {
    let v = &mut bytemuck::cast_slice_mut(v)[..params.codeword_len()];
    let symbols = &mut [0; MAX_CODEWORD_LEN][..params.code.codeword_len()];
    dispatch!(ring.backend(), |l| {
        params.code.encode(l, message, symbols);
        reed_muller::add_words(l, symbols, v);
    });
    v
}

/// Decodes `noisy`, which is v + u·y.
pub fn decode(ring: Ring, params: &Params, noisy: &[Block], message: &mut [u8]) {
    let symbols = &mut [0; MAX_CODEWORD_LEN][..params.code.codeword_len()];
    dispatch!(ring.backend(), |l| {
        reed_muller::decode(l, &ring.bytes(noisy)[..params.codeword_len()], symbols);
        params.code.decode(l, symbols, message);
    });
}
