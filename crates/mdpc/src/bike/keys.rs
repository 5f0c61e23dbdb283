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
    let blocks = 2 * params.sparse_blocks(1) + Ring::inversion_blocks(params.r);
    Scratch::on_stack(blocks, &mut |mut scratch| {
        let (mut stream, positions) = (stream(seed), &mut [0; MAX_WEIGHT][..params.d]);
        let (h0_out, rest) = secret_key.split_at_mut(params.public_key_len());
        let (h1_out, sigma_out) = rest.split_at_mut(params.public_key_len());
        sigma_out.copy_from_slice(sigma);

        // An odd weight makes h₀ a unit, since 2 generates the units modulo r.
        sample(backend, &mut stream, params.r, positions);
        let (h0, inverse) = (ring.sparse(positions, &mut scratch), ring.zero(&mut scratch));
        h0_out.copy_from_slice(ring.bytes(h0));
        ring.invert(params.period, h0, inverse, scratch.lend());

        sample(backend, &mut stream, params.r, positions);
        let (h1, h) = (ring.sparse(positions, &mut scratch), ring.zero(&mut scratch));
        h1_out.copy_from_slice(ring.bytes(h1));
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
