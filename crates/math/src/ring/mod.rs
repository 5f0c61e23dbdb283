//! The ring GF(2)\[x\]/(x^r − 1), for any r up to 2¹⁹, odd or even. HQC and BIKE share it.
//!
//! An element is [`Ring::blocks`] blocks. Bit i is the coefficient of x^i, and the bits from r
//! on are zero.
//!
//! Every product is a dense one, even when a factor is sparse: with a carry-less multiplier, that
//! is faster than rotating the other by secret amounts.

mod counters;
mod element;
mod factor;
mod inversion;
mod product;
mod rotation;

pub use element::Element;
pub use factor::Factor;
pub use inversion::Period;
pub use rotation::{Rotation, Rotator};

use crate::sparse;
use codekem_arch::{
    Backend, Block, Carryless, Lanes, Scratch, Vector, dispatch, dispatch_carryless, kernel,
};

/// A ring, and the back end that computes in it.
#[derive(Clone, Copy)]
pub struct Ring {
    r: usize,
    backend: Backend,
}

impl Ring {
    /// The ring of polynomials with `r` coefficients.
    pub fn new(backend: Backend, r: usize) -> Self {
        assert!((2..=1 << 19).contains(&r));
        Self { r, backend }
    }

    /// The blocks in an element of the ring with `r` coefficients.
    pub const fn blocks_for(r: usize) -> usize {
        r.div_ceil(Block::BITS)
    }

    /// The scratch that [`add_product`](Self::add_product) needs.
    pub const fn product_blocks(r: usize) -> usize {
        product::work_blocks(Self::blocks_for(r))
    }

    /// Whether the bits from r on are zero in `bytes`, which has ⌈r/8⌉. This is public.
    pub fn has_clear_padding(r: usize, bytes: &[u8]) -> bool {
        u32::from(bytes[r.div_ceil(8) - 1]) >> ((r - 1) % 8 + 1) == 0
    }

    /// The number of coefficients.
    pub fn r(self) -> usize {
        self.r
    }

    /// The back end in use.
    pub fn backend(self) -> Backend {
        self.backend
    }

    /// The blocks in an element.
    pub fn blocks(self) -> usize {
        Self::blocks_for(self.r)
    }

    /// A new element that is zero.
    pub fn zero<'a>(self, scratch: &mut Scratch<'a>) -> &'a mut [Block] {
        self.read(&[], scratch)
    }

    /// A new element from up to ⌈r/8⌉ bytes. Bits from r on are dropped.
    pub fn read<'a>(self, bytes: &[u8], scratch: &mut Scratch<'a>) -> &'a mut [Block] {
        let element: &mut [Block] = scratch.take(self.blocks());
        let (given, rest) = bytemuck::cast_slice_mut(element).split_at_mut(bytes.len());
        given.copy_from_slice(bytes);
        rest.fill(0);
        self.truncate(element);
        element
    }

    /// A new element with ones at the secret `positions`. It takes up to 7 blocks more than others.
    pub fn sparse<'a>(self, positions: &[u32], scratch: &mut Scratch<'a>) -> &'a mut [Block] {
        let element = scratch.take(self.blocks().next_multiple_of(sparse::TILE));
        dispatch!(self.backend, |l| sparse::set_bits(l, positions, element));
        &mut element[..self.blocks()]
    }

    /// An element's ⌈r/8⌉ bytes.
    pub fn bytes(self, element: &[Block]) -> &[u8] {
        &bytemuck::cast_slice(element)[..self.r.div_ceil(8)]
    }

    /// An element's number of ones.
    pub fn weight(self, element: &[Block]) -> u64 {
        dispatch!(self.backend, |l| kernel!(l, sparse::weight(element)))
    }

    /// `sum += a`.
    pub fn add(self, sum: &mut [Block], a: &[Block]) {
        dispatch!(self.backend, |l| kernel!(l, {
            for (sum, a) in sum.iter_mut().zip(a) {
                *sum = (l.load(sum) ^ l.load(a)).block();
            }
        }))
    }

    /// Keeps the ones of `a` that `b` has too.
    pub fn intersect(self, a: &mut [Block], b: &[Block]) {
        dispatch!(self.backend, |l| kernel!(l, {
            for (a, b) in a.iter_mut().zip(b) {
                *a = (l.load(a) & l.load(b)).block();
            }
        }))
    }

    /// `sum += a·b`.
    pub fn add_product(self, sum: &mut [Block], a: &[Block], b: &[Block], scratch: Scratch) {
        let n = self.blocks();
        assert!(sum.len() == n && a.len() == n && b.len() == n);
        let work = scratch.into_rest();
        dispatch_carryless!(self.backend, |unit| product::multiply(unit, work, a, b));
        self.add_reduced(sum, work);
    }

    /// Squares `a`. `spare` has two blocks more than two elements.
    fn square(self, a: &mut [Block], spare: &mut [Block]) {
        dispatch_carryless!(self.backend, |unit| kernel!(unit, {
            for (halves, block) in spare.as_chunks_mut().0.iter_mut().zip(&mut *a) {
                *halves = unit.square(block);
                *block = Block::ZERO;
            }
        }));
        self.add_reduced(a, spare);
    }

    /// Adds a product's coefficients, each modulo r. Its last two blocks may hold anything.
    fn add_reduced(self, sum: &mut [Block], product: &[Block]) {
        let bytes = bytemuck::cast_slice(product);
        dispatch!(self.backend, |l| kernel!(l, {
            for (i, (sum, low)) in sum.iter_mut().zip(product).enumerate() {
                *sum = (l.load(sum) ^ l.load(low) ^ l.load_bits(bytes, self.r + Block::BITS * i))
                    .block();
            }
        }));
        self.truncate(sum);
    }

    /// Fills `out` with copies of the r bits of `a`, end to end.
    fn repeat(self, a: &[Block], out: &mut [Block]) {
        out.fill(Block::ZERO);
        let (a, out) =
            (bytemuck::cast_slice::<_, [u8; 8]>(a), bytemuck::cast_slice_mut::<_, [u8; 8]>(out));
        for start in (0..64 * out.len()).step_by(self.r) {
            let (shift, mut carry) = (start % 64, 0);
            for (target, word) in out[start / 64..].iter_mut().zip(a.iter().chain(&[[0; 8]])) {
                let word = u64::from_le_bytes(*word);
                *target = (u64::from_le_bytes(*target) | word << shift | carry).to_le_bytes();
                carry = word >> 1 >> (63 - shift);
            }
        }
    }

    /// Clears the bits from r on.
    fn truncate(self, element: &mut [Block]) {
        let (last, used) = (&mut element[self.blocks() - 1], (self.r - 1) % Block::BITS + 1);
        for i in 0..4 {
            let kept = used.saturating_sub(64 * i).min(64) as u32;
            last.set_word(i, last.word(i) & !(!0u64).unbounded_shl(kept));
        }
    }
}
