//! The one-way function (§7): Niederreiter's encryption over a binary Goppa code. The message is
//! a vector e of weight t, and the ciphertext is its syndrome.

use super::Params;
use super::bits::ErrorVector;
use super::encoder::Encoder;
use super::keys::{ColumnSelection, PublicKey};
use super::prepared::PreparedCode;
use crate::parity_check::{self, Pivots};
use codekem_arch::ct::Mask;
use codekem_arch::{Backend, Lanes, Scratch};
use codekem_math::matrix::BitMatrix;

/// Γ = (g, α₀, …, αₙ₋₁).
pub(super) struct GoppaCode<'a> {
    /// The t + 1 coefficients of a monic irreducible polynomial, constant term first.
    pub g: &'a [u16],
    /// α₀ to αₙ₋₁, which are distinct field elements.
    pub support: &'a [u16],
}

/// MatGen (§7.2): the parity-check matrix H = (I | T) and the columns c of its last pivots, or
/// `None` for ⊥.
///
/// `pi` is the field ordering whose start is the support of Γ. Afterwards, its start is that of Γ′.
pub(super) fn mat_gen<'a, L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    GoppaCode { g, support }: GoppaCode,
    pi: &mut [u16],
    scratch: Scratch<'a>,
) -> Option<(BitMatrix<'a>, ColumnSelection)> {
    if params.semi_systematic {
        // §7.2.3, with (μ, ν) = (32, 64). Step 5 swaps the α's as it does the columns.
        let (h, pivots) = parity_check::semi_systematic::<L, M>(l, g, support, scratch)?;
        pivots.swap(pi);
        Some((h, ColumnSelection(pivots.selection())))
    } else {
        // §7.2.2, where Γ′ = Γ.
        let h = parity_check::systematic::<L, M>(l, g, support, scratch)?;
        Some((h, ColumnSelection(Pivots::UNMOVED)))
    }
}

/// Encode (§7.3): writes C₀ = H·e, for H = (I | T).
pub(super) fn encode(
    backend: Backend,
    params: &Params,
    e: &ErrorVector,
    public_key: PublicKey,
    c0: &mut [u8],
) {
    let mut encoder = Encoder::BLANK;
    encoder.start(params, e);
    encoder.absorb(backend, params, public_key.rows);
    encoder.finish(params, c0);
}

/// Decode (§7.4): finds the e of weight t with C₀ = H·e, and returns whether there is one.
///
/// `e` must start as zero. After a failure it holds some other secret vector.
pub(super) fn decode<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    c0: &[u8],
    gamma: &PreparedCode,
    e: &mut ErrorVector,
) -> Mask {
    // 1. v = (C₀, 0, …, 0), in the memory of e.
    e.as_bytes_mut(params)[..c0.len()].copy_from_slice(c0);

    // 2 and 3. e = v + c, for the codeword c within t of v.
    let (has_codeword, weight) = gamma.decoder::<M>(params).decode(l, &mut e.blocks);

    // 4. wt(e) = t. The other condition, C₀ = H·e, holds whenever the decoder reports a codeword:
    // `crate::decode` has the proof.
    has_codeword & Mask::equal(weight, params.t as u64)
}
