//! Niederreiter's encryption over a QC-MDPC code (§1.2, and PKE₀ of Table 10): the message is an
//! error, and the ciphertext is its syndrome. It is secure only against a passive attacker.

use super::keys::{PreparedKey, SecretKey};
use super::{Params, sample};
use crate::black_gray_flip;
use codekem_arch::Scratch;
use codekem_arch::ct::Mask;
use codekem_math::ring::{Element, Ring};
use codekem_math::sample::MAX_WEIGHT;

/// (e₀, e₁). Those that H gives have t ones between them; the decoder's may have any number.
pub struct ErrorVector<'a> {
    pub e0: Element<'a>,
    pub e1: Element<'a>,
}

impl ErrorVector<'_> {
    /// Whether the two are equal. Their sum takes the memory of `self`.
    pub fn equals(mut self, other: &ErrorVector) -> Mask {
        self.e0.add(&other.e0);
        self.e1.add(&other.e1);
        !Mask::nonzero(self.e0.weight() | self.e1.weight())
    }
}

/// KeyGen₀, the secret key: writes h₀ and then h₁, each of weight w/2, from one stream (§2.4).
pub fn sample_secret_key(
    ring: Ring,
    params: &Params,
    seed: &[u8],
    h0: &mut [u8],
    h1: &mut [u8],
    mut scratch: Scratch,
) {
    let (mut stream, positions) = (sample::stream(seed), &mut [0; MAX_WEIGHT][..params.d]);
    for h in [h0, h1] {
        sample::positions(ring.backend(), &mut stream, params.r, positions);
        h.copy_from_slice(Element::from_support(ring, positions, &mut scratch.lend()).as_bytes());
    }
}

/// KeyGen₀, the public key: h = h₁·h₀⁻¹.
///
/// An odd weight makes h₀ a unit, since 2 generates the units modulo r (§2.1, §3.3).
pub fn public_key<'a>(
    ring: Ring,
    params: &Params,
    key: &SecretKey,
    mut scratch: Scratch<'a>,
) -> Element<'a> {
    let h0 = Element::from_bytes(ring, key.h0, &mut scratch);
    let mut inverse = Element::zero(ring, &mut scratch);
    ring.invert(params.period, h0.blocks(), inverse.blocks_mut(), scratch.lend());

    let h1 = Element::from_bytes(ring, key.h1, &mut scratch);
    let mut h = Element::zero(ring, &mut scratch);
    h.add_product(&h1, &inverse, scratch);
    h
}

/// Encrypt₀: c₀ = e₀ + e₁·h.
pub fn encrypt<'a>(ring: Ring, h: &[u8], e: &ErrorVector, mut scratch: Scratch<'a>) -> Element<'a> {
    let mut c0 = Element::from_bytes(ring, e.e0.as_bytes(), &mut scratch);
    let h = Element::from_bytes(ring, h, &mut scratch);
    c0.add_product(&e.e1, &h, scratch);
    c0
}

/// Decrypt₀: the error whose syndrome is c₀·h₀ = e₀·h₀ + e₁·h₁, or zero if the decoder finds none.
pub fn decrypt<'a>(
    ring: Ring,
    params: &Params,
    key: &PreparedKey,
    c0: &[u8],
    scratch: &mut Scratch<'a>,
) -> ErrorVector<'a> {
    let mut syndrome = Element::zero(ring, scratch);
    let mut e = ErrorVector { e0: Element::zero(ring, scratch), e1: Element::zero(ring, scratch) };

    // s = c₀·h₀
    let mut step = scratch.lend();
    let c0 = Element::from_bytes(ring, c0, &mut step);
    let h0 = Element::from_bytes(ring, key.h[0].bytes, &mut step);
    syndrome.add_product(&c0, &h0, step);

    // e = decoder(s, h₀, h₁), which is Black-Gray-Flip (§2.3, Algorithm 1).
    let error = [e.e0.blocks_mut(), e.e1.blocks_mut()];
    black_gray_flip::decode(
        ring,
        key.h,
        params.threshold,
        syndrome.blocks(),
        error,
        scratch.lend(),
    );
    e
}
