//! The keys, which McEliece and Niederreiter share.
//!
//! The last block of the parity-check matrix is invertible, and the public key is
//! qᵢ = hᵢ / h_last for each of the others. So the public matrix is (q₀ | q₁ | … | 1).

use super::Params;
use alloc::{vec, vec::Vec};
use codekem_arch::{Backend, Block, Scratch};
use codekem_math::bits;
use codekem_math::constant_weight::{self, NoRandomness, Source, position_len, read_position};
use codekem_math::ring::{Period, Ring};
use codekem_math::wiped::Wiped;
use zeroize::Zeroizing;

type Element = Vec<Block>;

/// The qᵢ. As bytes, each takes ⌈r/8⌉.
#[derive(Clone)]
pub struct PublicKey {
    params: Params,
    ring: Ring,
    q: Vec<Element>,
}

/// The positions of the ones of h₀, h₁, …, in the order in which they were drawn. As bytes, each
/// is a little-endian number of [`position_len`] bytes.
pub struct SecretKey {
    h: Zeroizing<Vec<u32>>,
    public: PublicKey,
}

/// Draws the last block until it is invertible, and then the others in order.
pub fn generate(
    backend: Backend,
    params: Params,
    source: Source,
) -> Result<SecretKey, NoRandomness> {
    // However x^r − 1 splits, chance never needs this many.
    const ATTEMPTS: usize = 2000;
    let ring = Ring::new(backend, params.r());
    for _ in 0..ATTEMPTS {
        let last = Zeroizing::new(constant_weight::sample(params.r(), params.d(), source)?);
        let Some(inverse) = invert(ring, &last) else { continue };
        let mut h = Zeroizing::new(Vec::with_capacity(params.w()));
        for _ in 1..params.n0() {
            h.extend(
                Zeroizing::new(constant_weight::sample(params.r(), params.d(), source)?).iter(),
            );
        }
        h.extend(last.iter());
        return Ok(SecretKey::new(params, ring, h, &inverse));
    }
    Err(NoRandomness)
}

impl PublicKey {
    /// The bytes in a key.
    pub const fn len(params: Params) -> usize {
        (params.n0() - 1) * params.r().div_ceil(8)
    }

    /// Reads a key, or says what is wrong with it.
    pub fn from_bytes(
        backend: Backend,
        params: Params,
        bytes: &[u8],
    ) -> Result<Self, &'static str> {
        let (ring, blocks) = (Ring::new(backend, params.r()), bytes.chunks(params.r().div_ceil(8)));
        if bytes.len() != Self::len(params) {
            return Err("it has the wrong length");
        }
        if !blocks.clone().all(|block| bits::has_len(block, params.r())) {
            return Err("its padding bits are not zero");
        }
        Ok(Self { params, ring, q: blocks.map(|block| element(ring, block, 0)).collect() })
    }

    /// The key's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.q.iter().flat_map(|q| self.ring.bytes(q)).copied().collect()
    }

    /// The key's parameters.
    pub fn params(&self) -> Params {
        self.params
    }

    /// The r bits of the public syndrome of a word of n bits.
    pub(super) fn syndrome(&self, word: &[u8]) -> Vec<u8> {
        let ring = self.ring;
        let mut sum = element(ring, word, self.params.k());
        for (i, q) in self.q.iter().enumerate() {
            add_product(ring, &mut sum, &element(ring, word, i * ring.r()), q);
        }
        ring.bytes(&sum).into()
    }
}

impl SecretKey {
    fn new(params: Params, ring: Ring, h: Zeroizing<Vec<u32>>, inverse: &[Block]) -> Self {
        let others = h.chunks(params.d()).take(params.n0() - 1);
        let q = others.map(|h| product(ring, &sparse(ring, h), inverse)).collect();
        Self { public: PublicKey { params, ring, q }, h }
    }

    /// The bytes in a key.
    pub const fn len(params: Params) -> usize {
        params.w() * position_len(params.r())
    }

    /// Reads a key, or says what is wrong with it.
    pub fn from_bytes(
        backend: Backend,
        params: Params,
        bytes: &[u8],
    ) -> Result<Self, &'static str> {
        if bytes.len() != Self::len(params) {
            return Err("it has the wrong length");
        }
        let ring = Ring::new(backend, params.r());
        let positions = bytes.chunks(position_len(ring.r())).map(read_position);
        let h = Zeroizing::new(positions.collect::<Vec<_>>());
        if h.iter().any(|&position| position as usize >= ring.r()) {
            return Err("a position is r or more");
        }
        if h.chunks(params.d()).any(|h| ring.weight(&sparse(ring, h)) != h.len() as u64) {
            return Err("a position is repeated");
        }
        let inverse = invert(ring, &h[params.w() - params.d()..]);
        Ok(Self::new(params, ring, h, &inverse.ok_or("its last block is not invertible")?))
    }

    /// The key's bytes.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let (params, width) = (self.public.params, position_len(self.public.ring.r()));
        let mut bytes = Zeroizing::new(Vec::with_capacity(Self::len(params)));
        bytes.extend(
            self.h.iter().flat_map(|position| position.to_le_bytes().into_iter().take(width)),
        );
        bytes
    }

    /// The matching public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The positions, block after block.
    pub(super) fn positions(&self) -> &[u32] {
        &self.h
    }

    /// The private syndrome of any word with this public one: h_last times it.
    pub(super) fn private_syndrome(&self, public: &[u8]) -> Element {
        let PublicKey { params, ring, .. } = self.public;
        product(ring, &element(ring, public, 0), &sparse(ring, &self.h[params.w() - params.d()..]))
    }
}

fn zero(ring: Ring) -> Element {
    vec![Block::ZERO; ring.blocks()]
}

/// The r bits of `word` from bit `from` on.
fn element(ring: Ring, word: &[u8], from: usize) -> Element {
    let mut element = zero(ring);
    bits::add(bytemuck::cast_slice_mut(&mut element), 0, word, from, ring.r());
    element
}

fn sparse(ring: Ring, positions: &[u32]) -> Wiped<Block> {
    let mut element = Wiped::zeros(ring.blocks());
    bits::flip(bytemuck::cast_slice_mut(&mut element), positions);
    element
}

fn add_product(ring: Ring, sum: &mut [Block], a: &[Block], b: &[Block]) {
    let mut scratch = Wiped::scratch(Ring::product_blocks(ring.r()));
    ring.add_product(sum, a, b, Scratch::new(&mut scratch));
}

fn product(ring: Ring, a: &[Block], b: &[Block]) -> Element {
    let mut product = zero(ring);
    add_product(ring, &mut product, a, b);
    product
}

/// An odd weight is enough to make a block invertible only if r is a prime with 2 as a generator.
/// Most r of the papers are not, so the result is checked.
fn invert(ring: Ring, positions: &[u32]) -> Option<Wiped<Block>> {
    let (h, mut inverse) = (sparse(ring, positions), Wiped::zeros(ring.blocks()));
    let mut scratch = Wiped::scratch(Ring::inversion_blocks(ring.r()));
    ring.invert(Period::of(ring.r()), &h, &mut inverse, Scratch::new(&mut scratch));
    (ring.bytes(&product(ring, &h, &inverse)) == ring.bytes(&sparse(ring, &[0]))).then_some(inverse)
}
