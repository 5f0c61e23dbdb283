//! The functions H, K and L (§2.5).

use super::pke::ErrorVector;
use super::{Params, Secret, sample};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Scratch, dispatch};
use codekem_math::ring::{Element, Ring};
use codekem_math::sponge::{Sponge, side_by_side};
use codekem_math::{sample::MAX_WEIGHT, sparse};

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

/// K(m, c), the shared secret: the first ℓ bits of SHA3-384.
pub fn k(m: &[u8], ciphertext: &[u8]) -> Secret {
    Sponge::SHA3_384.digest(&[m, ciphertext])
}

/// L(e₀, e₁), which hides the message: the same function.
pub fn l(e: &ErrorVector) -> Secret {
    Sponge::SHA3_384.digest(&[e.e0.as_bytes(), e.e1.as_bytes()])
}

/// [`l`], and beside it [`k`] as far as c₀. That lacks only c₁, which depends on L.
pub fn l_and_start_of_k(e: &ErrorVector, m: &[u8], c0: &[u8]) -> (Secret, Sponge) {
    let (mut l, mut k, mut digest) = (Sponge::SHA3_384, Sponge::SHA3_384, [0; _]);
    let error = [e.e0.as_bytes(), e.e1.as_bytes()];
    side_by_side(&mut [l.task(&error, &mut digest), k.task(&[m, c0], &mut [])]);
    (digest, k)
}
