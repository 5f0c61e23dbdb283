//! Many products with one factor, four at a time.
//!
//! Repeat the bits of the factor without end, as a series A. A product with b is then a window of
//! A·b, with nothing to reduce. [`toom`] and [`hankel`] split that by the transposes of the usual
//! methods, whose costliest additions fall on A and are done once. A *row* holds the same word of
//! four elements, and no shuffle precedes a product.
//!
//! # Contract
//!
//! A step of *side* n takes n rows of b. It writes n + 1 rows, of which row i + 1 is word i of A·b
//! for each i below n − 1. No branch or address depends on A or b.

mod hankel;
mod toom;

use super::Ring;
use crate::transpose::transpose_words;
use codekem_arch::{
    Block, Carryless, Lanes, Scratch, Vector, dispatch, dispatch_carryless, kernel,
};

/// An element of a ring, expanded for many products. It may be secret.
pub struct Factor<'a> {
    ring: Ring,
    /// The single words at which the splitting ends, in the order of their use.
    leaves: &'a [u64],
}

/// The side for a window, and a factor b, of so many words. It is odd just if [`toom`] splits it.
const fn side(words: usize) -> usize {
    if words >= toom::MIN_WORDS { toom::side(words) } else { hankel::side(words) }
}

const fn side_of_ring(r: usize) -> usize {
    side(4 * Ring::blocks_for(r))
}

const fn leaves(side: usize) -> usize {
    if side % 2 == 1 { toom::leaves(side) } else { hankel::leaves(side) }
}

/// Writes the leaves for a side of n, from the words −n to n − 2 of A.
fn expand(series: &[u64], leaves: &mut [u64], spare: &mut [u64]) {
    match series.len().div_ceil(2) % 2 {
        1 => toom::expand(series, leaves, spare),
        _ => hankel::expand(series, leaves, spare),
    }
}

fn multiply<C: Carryless>(
    unit: C,
    out: &mut [Block],
    b: &[Block],
    leaves: &[u64],
    spare: &mut [Block],
) {
    match b.len() % 2 {
        1 => toom::multiply(unit, out, b, leaves, spare),
        _ => hankel::multiply(unit, out, b, leaves, spare),
    }
}

impl<'a> Factor<'a> {
    /// How many products are made at once.
    pub const WAYS: usize = 4;

    /// The blocks that a factor keeps, in the ring with `r` coefficients.
    pub const fn blocks(r: usize) -> usize {
        Scratch::blocks_for::<u64>(leaves(side_of_ring(r)))
    }

    /// The scratch that making one needs besides, and that [`add_products`](Self::add_products) needs.
    pub const fn working_blocks(r: usize) -> usize {
        4 * side_of_ring(r) + 32
    }

    /// Expands `element`.
    pub fn new(ring: Ring, element: &[Block], scratch: &mut Scratch<'a>) -> Self {
        let n = side_of_ring(ring.r);
        let leaves = scratch.take(leaves(n));
        let mut scratch = scratch.lend();

        let start = ring.r - 64 * n % ring.r;
        let repeated = scratch.take(ring.blocks() + n / 2 + 2);
        ring.repeat(element, repeated);
        let bytes: &[u8] = bytemuck::cast_slice(repeated);
        let series: &mut [u64] = scratch.take(2 * n - 1);
        for (word, bytes) in series.iter_mut().zip(bytes[start / 8..].windows(16).step_by(8)) {
            *word = (u128::from_le_bytes(bytes.as_chunks().0[0]) >> (start % 8)) as u64;
        }
        expand(series, leaves, bytemuck::cast_slice_mut(scratch.into_rest()));
        Self { ring, leaves }
    }

    /// Adds the product of this factor and each of `others` to its sum.
    pub fn add_products(
        &self,
        mut sums: [&mut [Block]; Factor::WAYS],
        others: [&[Block]; Factor::WAYS],
        mut scratch: Scratch,
    ) {
        let (ring, n) = (self.ring, side_of_ring(self.ring.r));
        let (b, out): (&mut [Block], _) = (scratch.take(n), scratch.take(n + 1));
        let (used, unused) = b.split_at_mut(4 * ring.blocks());
        unused.fill(Block::ZERO);
        dispatch!(ring.backend, |l| kernel!(l, {
            for (i, rows) in used.as_chunks_mut().0.iter_mut().enumerate() {
                let mut words = l.load_all(&others.map(|other| other[i]));
                transpose_words(&mut words);
                l.store_all(rows, &words);
            }
        }));
        let spare = scratch.into_rest();
        dispatch_carryless!(ring.backend, |unit| multiply(unit, out, b, self.leaves, spare));
        dispatch!(ring.backend, |l| kernel!(l, {
            for (i, rows) in out[1..].as_chunks().0[..ring.blocks()].iter().enumerate() {
                let mut products = l.load_all(rows);
                transpose_words(&mut products);
                for (sum, product) in sums.iter_mut().zip(products) {
                    sum[i] = (l.load(&sum[i]) ^ product).block();
                }
            }
        }));
        sums.into_iter().for_each(|sum| ring.truncate(sum));
    }
}
