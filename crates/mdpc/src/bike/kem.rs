//! Encaps and Decaps (§2.2), with the hash functions H, K and L (§2.5).

use super::{Params, SECRET_LEN, sample, stream};
use crate::black_gray_flip::{self, Circulant};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Scratch, dispatch};
use codekem_math::ring::Ring;
use codekem_math::{sample::MAX_WEIGHT, sparse};
use sha3::{Digest, Sha3_384};

type Secret = [u8; SECRET_LEN];

/// Writes a ciphertext and returns its secret.
pub fn encapsulate(
    backend: Backend,
    params: &Params,
    public_key: &[u8],
    randomness: &[u8],
    ciphertext: &mut [u8],
) -> Secret {
    assert_eq!(
        (public_key.len(), ciphertext.len()),
        (params.public_key_len(), params.ciphertext_len())
    );
    let (ring, message) = (Ring::new(backend, params.r), &randomness[..SECRET_LEN]);
    let mut secret = [0; SECRET_LEN];
    let blocks = params.sparse_blocks(2) + ring.blocks() + Ring::product_blocks(params.r);
    Scratch::on_stack(blocks, &mut |mut scratch| {
        let (c0, c1) = ciphertext.split_at_mut(params.public_key_len());
        let [e0, e1] = error_of(ring, params, message, &mut scratch);
        c1.copy_from_slice(&mask(message, ring, e0, e1));
        ring.add_product(e0, e1, ring.read(public_key, &mut scratch), scratch);
        c0.copy_from_slice(ring.bytes(e0));
        ct::declassify(ciphertext);
        secret = hash(message, ciphertext);
    });
    secret
}

/// The secret of `ciphertext`, or the rejection secret if it is not a valid one.
pub fn decapsulate(backend: Backend, params: &Params, loaded: &[u8], ciphertext: &[u8]) -> Secret {
    assert_eq!(
        (loaded.len(), ciphertext.len()),
        (params.loaded_secret_key_len(), params.ciphertext_len())
    );
    let (secret_key, rotations) = loaded.split_at(params.secret_key_len());
    let len = params.public_key_len();
    let (sigma, (c0, c1)) = (&secret_key[2 * len..], ciphertext.split_at(len));
    let h = [0, 1].map(|i| Circulant {
        bytes: &secret_key[i * len..][..len],
        rotations: &bytemuck::cast_slice(rotations)[i * params.d..][..params.d],
    });

    let (ring, mut secret) = (Ring::new(backend, params.r), [0; SECRET_LEN]);
    let blocks = 3 * ring.blocks() + black_gray_flip::scratch_blocks(params.r, params.d);
    Scratch::on_stack(blocks, &mut |mut scratch| {
        let [syndrome, e0, e1] = [(); 3].map(|()| ring.zero(&mut scratch));
        let mut product = scratch.lend();
        ring.add_product(
            syndrome,
            ring.read(c0, &mut product),
            ring.read(h[0].bytes, &mut product),
            product,
        );
        // A failure leaves zero, which H never gives.
        black_gray_flip::decode(ring, h, params.threshold, syndrome, [e0, e1], scratch.lend());

        let mut message = mask(c1, ring, e0, e1);
        let [again0, again1] = error_of(ring, params, &message, &mut scratch);
        ring.add(again0, e0);
        ring.add(again1, e1);
        let malformed = u64::from(!Ring::has_clear_padding(params.r, c0));
        Mask::nonzero(ring.weight(again0) | ring.weight(again1) | malformed)
            .copy(&mut message, sigma);
        secret = hash(&message, ciphertext);
    });
    secret
}

/// H: the error (e₀, e₁) of a message.
fn error_of<'a>(
    ring: Ring,
    params: &Params,
    message: &[u8],
    scratch: &mut Scratch<'a>,
) -> [&'a mut [Block]; 2] {
    let positions = &mut [0; MAX_WEIGHT][..params.t];
    sample(ring.backend(), &mut stream(message), 2 * params.r, positions);
    // e₁ starts at a whole block.
    let gap = (ring.blocks() * Block::BITS - params.r) as u32;
    for position in positions.iter_mut() {
        *position += gap & !Mask::less((*position).into(), params.r as u64).word() as u32;
    }
    let error = scratch.take(params.sparse_blocks(2));
    dispatch!(ring.backend(), |l| sparse::set_bits(l, positions, error));
    error[..2 * ring.blocks()].split_at_mut(ring.blocks()).into()
}

/// `bytes` ⊕ L(e₀, e₁).
fn mask(bytes: &[u8], ring: Ring, e0: &[Block], e1: &[Block]) -> Secret {
    let digest = hash(ring.bytes(e0), ring.bytes(e1));
    core::array::from_fn(|i| bytes[i] ^ digest[i])
}

/// K and L are both the start of SHA3-384.
fn hash(first: &[u8], second: &[u8]) -> Secret {
    let digest = Sha3_384::new().chain_update(first).chain_update(second).finalize();
    core::array::from_fn(|i| digest[i])
}
