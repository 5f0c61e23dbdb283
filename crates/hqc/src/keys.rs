//! Key generation, and the loaded forms that spare each operation from repeating it.

use crate::params::SEED_LEN;
use crate::sample::{self, MAX_WEIGHT};
use crate::{Params, hash};
use codekem_arch::{Backend, Scratch, ct};
use codekem_math::ring::Ring;
use shake::XofReader;

/// Writes the public key of a secret key.
pub fn generate(backend: Backend, params: &Params, secret_key: &[u8], public_key: &mut [u8]) {
    Scratch::on_stack(params.scratch_blocks(), &mut |scratch| {
        derive(Ring::new(backend, params.n), params, secret_key, public_key, scratch, |_, _, _| {})
    });
}

/// Whether the padding bits of a public key are zero.
pub fn has_clear_padding(params: &Params, public_key: &[u8]) -> bool {
    Ring::has_clear_padding(params.n, &public_key[SEED_LEN..])
}

/// Writes what encapsulation needs besides the public key itself.
pub fn load_public_key(params: &Params, public_key: &[u8], loaded: &mut [u8]) {
    assert_eq!(
        (public_key.len(), loaded.len()),
        (params.public_key_len(), params.loaded_public_key_len())
    );
    let (digest, h) = loaded.split_at_mut(SEED_LEN);
    digest.copy_from_slice(&hash::h(public_key));
    hash::xof(&[&public_key[..SEED_LEN]]).read(h);
}

/// Writes all that decapsulation needs.
pub fn load_secret_key(backend: Backend, params: &Params, secret_key: &[u8], loaded: &mut [u8]) {
    assert_eq!(loaded.len(), params.loaded_secret_key_len());
    let (digest, rest) = loaded.split_at_mut(SEED_LEN);
    let (h_out, rest) = rest.split_at_mut(params.element_len());
    let (public_key, rest) = rest.split_at_mut(params.public_key_len());
    let (y_out, sigma) = rest.split_at_mut(params.element_len());
    let ring = Ring::new(backend, params.n);
    Scratch::on_stack(params.scratch_blocks(), &mut |scratch| {
        derive(ring, params, secret_key, public_key, scratch, |h, y, stream| {
            h_out.copy_from_slice(h);
            y_out.copy_from_slice(y);
            stream.read(sigma);
        });
        digest.copy_from_slice(&hash::h(public_key));
    });
}

/// KeyGen. `keep` gets h, y, and the stream whose next bytes are σ.
fn derive(
    ring: Ring,
    params: &Params,
    secret_key: &[u8],
    public_key: &mut [u8],
    mut scratch: Scratch,
    keep: impl FnOnce(&[u8], &[u8], &mut dyn XofReader),
) {
    assert_eq!((secret_key.len(), public_key.len()), (SEED_LEN, params.public_key_len()));
    let mut stream = hash::xof(&[secret_key, &[params.code.message_len() as u8]]);
    let mut seed = [0; SEED_LEN];
    stream.read(&mut seed);
    let [secret_seed, public_seed] = hash::i(&seed);

    let (mut secrets, positions) = (hash::xof(&[&secret_seed]), &mut [0; MAX_WEIGHT][..params.w]);
    let [y, s] = [(); 2].map(|()| {
        sample::uniform(ring, &mut secrets, positions);
        ring.sparse(positions, &mut scratch)
    });

    // The place of s holds the bytes of h for a moment.
    let (seed_out, s_out) = public_key.split_at_mut(SEED_LEN);
    hash::xof(&[&public_seed]).read(s_out);
    let h = ring.read(s_out, &mut scratch);
    ring.add_product(s, h, y, scratch);
    seed_out.copy_from_slice(&public_seed);
    s_out.copy_from_slice(ring.bytes(s));
    ct::declassify(public_key);
    keep(ring.bytes(h), ring.bytes(y), &mut stream);
}
