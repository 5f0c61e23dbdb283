//! The functions H, K and L (§2.5).

use super::pke::ErrorVector;
use super::{Params, Secret, sample};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Scratch, dispatch};
use codekem_math::ring::{Element, Ring};
use codekem_math::{sample::MAX_WEIGHT, sparse};
use sha3::{Digest, Sha3_384};

/// H(m): the error of a message, by Algorithm 3 with (len, wt) = (2r, t). The positions below r
/// are those of e₀, and the others those of e₁.
pub fn h<'a>(ring: Ring, params: &Params, m: &[u8], scratch: &mut Scratch<'a>) -> ErrorVector<'a> {
    let positions = &mut [0; MAX_WEIGHT][..params.t];
    sample::positions(ring.backend(), &mut sample::stream(m), 2 * params.r, positions);

    // Both halves are set in one pass, so positions from r on move to the block where e₁ starts.
    let gap = (ring.blocks() * Block::BITS - params.r) as u32;
    for position in positions.iter_mut() {
        let is_in_e1 = !Mask::less((*position).into(), params.r as u64);
        *position += gap & is_in_e1.word() as u32;
    }
    let both = scratch.take(params.sparse_blocks(2));
    dispatch!(ring.backend(), |l| sparse::set_bits(l, positions, both));
    let (e0, e1) = both[..2 * ring.blocks()].split_at_mut(ring.blocks());
    ErrorVector { e0: Element::from_blocks(ring, e0), e1: Element::from_blocks(ring, e1) }
}

/// K(m, c): the shared secret.
pub fn k(m: &[u8], ciphertext: &[u8]) -> Secret {
    start_of_sha3_384(m, ciphertext)
}

/// L(e₀, e₁): what hides the message.
pub fn l(e: &ErrorVector) -> Secret {
    start_of_sha3_384(e.e0.as_bytes(), e.e1.as_bytes())
}

/// The first ℓ bits of the digest of two strings, end to end.
fn start_of_sha3_384(first: &[u8], second: &[u8]) -> Secret {
    let digest = Sha3_384::new().chain_update(first).chain_update(second).finalize();
    core::array::from_fn(|i| digest[i])
}
