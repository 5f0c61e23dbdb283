//! Encaps and Decaps, from loaded keys.

use crate::params::{SALT_LEN, SEED_LEN};
use crate::reed_solomon::{MAX_CODEWORD_LEN, MAX_MESSAGE_LEN};
use crate::sample::{self, MAX_WEIGHT};
use crate::{Params, hash, reed_muller};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Scratch, dispatch};
use codekem_math::ring::Ring;

/// A public key and what loading derived from it.
struct PublicKey<'a> {
    digest: &'a [u8],
    h: &'a [u8],
    s: &'a [u8],
}

impl<'a> PublicKey<'a> {
    fn new(bytes: &'a [u8], loaded: &'a [u8]) -> Self {
        let (digest, h) = loaded.split_at(SEED_LEN);
        Self { digest, h, s: &bytes[SEED_LEN..] }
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
    assert_eq!(
        (loaded.len(), ciphertext.len()),
        (params.loaded_secret_key_len(), params.ciphertext_len())
    );
    let (loaded_public, rest) = loaded.split_at(params.loaded_public_key_len());
    let (public_key, rest) = rest.split_at(params.public_key_len());
    let (y, sigma) = rest.split_at(params.element_len());
    let (u, rest) = ciphertext.split_at(params.element_len());
    let (v, salt) = rest.split_at(params.codeword_len());

    let (ring, key) = (Ring::new(backend, params.n), PublicKey::new(public_key, loaded_public));
    let mut secret = [0; 32];
    Scratch::on_stack(params.scratch_blocks(), &mut |mut scratch| {
        let message = &mut [0; MAX_MESSAGE_LEN][..params.code.message_len()];
        decrypt(ring, params, [y, u, v], message, scratch.lend());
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
    let (mut stream, mut positions) = (hash::xof(&[&theta]), [[0; MAX_WEIGHT]; 3]);
    let [r2, e, r1] = positions.each_mut().map(|positions| {
        sample::fixed_time(ring, &mut stream, &mut positions[..params.w_r]);
        &positions[..params.w_r]
    });
    let r2 = ring.sparse(r2, &mut scratch);

    // u = r₁ + h·r₂
    let mut step = scratch.lend();
    let (u, h) = (ring.sparse(r1, &mut step), ring.read(key.h, &mut step));
    ring.add_product(u, h, r2, step);
    emit(0, ring.bytes(u));

    // v = encode(m) + s·r₂ + e, cut to the codeword's length
    let (v, s) = (ring.sparse(e, &mut scratch), ring.read(key.s, &mut scratch));
    ring.add_product(v, s, r2, scratch);
    let v = &mut bytemuck::cast_slice_mut(v)[..params.codeword_len()];
    let symbols = &mut [0; MAX_CODEWORD_LEN][..params.code.codeword_len()];
    dispatch!(ring.backend(), |l| {
        params.code.encode(l, message, symbols);
        reed_muller::add_words(l, symbols, v);
    });
    emit(params.element_len(), v);
    secret
}

/// Decodes v + u·y.
fn decrypt(
    ring: Ring,
    params: &Params,
    operands: [&[u8]; 3],
    message: &mut [u8],
    mut scratch: Scratch,
) {
    let [y, u, v] = operands.map(|bytes| ring.read(bytes, &mut scratch));
    ring.add_product(v, u, y, scratch);
    let symbols = &mut [0; MAX_CODEWORD_LEN][..params.code.codeword_len()];
    dispatch!(ring.backend(), |l| {
        reed_muller::decode(l, &ring.bytes(v)[..params.codeword_len()], symbols);
        params.code.decode(l, symbols, message);
    });
}
