//! KeyGen, and the loaded form of a secret key.

use super::{Params, SECRET_LEN, sample, stream};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Scratch, dispatch};
use codekem_math::ring::{Ring, Rotation};
use codekem_math::{sample::MAX_WEIGHT, sparse};

/// Writes the key pair of `seed`.
pub fn generate(
    backend: Backend,
    params: &Params,
    seed: &[u8],
    public_key: &mut [u8],
    secret_key: &mut [u8],
) {
    assert_eq!((seed.len(), secret_key.len()), (Params::SEED_LEN, params.secret_key_len()));
    let (seed, sigma) = seed.split_at(SECRET_LEN);
    let ring = Ring::new(backend, params.r);
    let (blocks, sigma_out) = secret_key.split_at_mut(2 * params.public_key_len());
    sigma_out.copy_from_slice(sigma);
    Scratch::on_stack(params.sparse_blocks(1), &mut |mut scratch| {
        let (mut stream, positions) = (stream(seed), &mut [0; MAX_WEIGHT][..params.d]);
        for h in blocks.chunks_exact_mut(params.public_key_len()) {
            sample(backend, &mut stream, params.r, positions);
            h.copy_from_slice(ring.bytes(ring.sparse(positions, &mut scratch.lend())));
        }
    });
    self::public_key(backend, params, secret_key, public_key);
}

/// Writes h = h₁ / h₀, for a key that passed [`is_secret_key`].
pub fn public_key(backend: Backend, params: &Params, secret_key: &[u8], public_key: &mut [u8]) {
    let (ring, len) = (Ring::new(backend, params.r), params.public_key_len());
    Scratch::on_stack(2 * ring.blocks() + Ring::inversion_blocks(params.r), &mut |mut scratch| {
        // An odd weight makes h₀ a unit, since 2 generates the units modulo r.
        let (h0, inverse) = (ring.read(&secret_key[..len], &mut scratch), ring.zero(&mut scratch));
        ring.invert(params.period, h0, inverse, scratch.lend());
        let (h1, h) = (ring.read(&secret_key[len..][..len], &mut scratch), ring.zero(&mut scratch));
        ring.add_product(h, h1, inverse, scratch);
        public_key.copy_from_slice(ring.bytes(h));
    });
    ct::declassify(public_key);
}

/// Whether the padding bits are zero in a public key.
pub fn has_clear_padding(params: &Params, public_key: &[u8]) -> bool {
    Ring::has_clear_padding(params.r, public_key)
}

/// Whether h₀ and h₁ have the right weight, and none of it in their padding.
pub fn is_secret_key(params: &Params, secret_key: &[u8]) -> bool {
    let sound = secret_key.chunks_exact(params.public_key_len()).fold(Mask::TRUE, |sound, h| {
        let weight =
            h.iter().fold(0u64, |weight, byte| weight.wrapping_add(byte.count_ones().into()));
        let padding = u64::from(h[h.len() - 1] >> (params.r % 8));
        sound & Mask::equal(weight, params.d as u64) & !Mask::nonzero(padding)
    });
    // Every real key gives the same answer.
    sound.declassify()
}

/// Writes all that decapsulation needs, for a key that passed [`is_secret_key`].
pub fn load_secret_key(backend: Backend, params: &Params, secret_key: &[u8], loaded: &mut [u8]) {
    assert_eq!(loaded.len(), params.loaded_secret_key_len());
    let (copy, rotations) = loaded.split_at_mut(params.secret_key_len());
    copy.copy_from_slice(secret_key);
    let ring = Ring::new(backend, params.r);
    Scratch::on_stack(2 * ring.blocks(), &mut |mut scratch| {
        let rotations = bytemuck::cast_slice_mut::<_, Rotation>(rotations).chunks_mut(params.d);
        for (h, rotations) in secret_key.chunks_exact(params.public_key_len()).zip(rotations) {
            let (mut scratch, positions) = (scratch.lend(), &mut [0; MAX_WEIGHT][..params.d]);
            let h = ring.read(h, &mut scratch);
            dispatch!(backend, |l| sparse::find_bits(l, h, positions, scratch));
            for (rotation, &position) in rotations.iter_mut().zip(&*positions) {
                *rotation = Rotation::down(ring, position);
            }
        }
    });
}
