//! Inversion by raising to a power, with Itoh and Tsujii's chain.
//!
//! Write r = 2^e·s with s odd, and let d be the order of 2 modulo s. Then every unit has
//! a^((2^d − 1)·2^e) = 1. For a prime r, that makes the inverse a^(2^d − 2).

use super::Ring;
use crate::transpose::transpose_bits;
use codekem_arch::{Block, Lanes, Scratch, Vector, dispatch, kernel};

/// Up to this many squarings are faster than one permutation of the bits.
const MAX_SQUARINGS: usize = 10;

/// The order d of a ring. Finding it takes d steps, so parameter sets keep it as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    r: usize,
    order: usize,
}

impl Period {
    /// The period of the ring with `r` coefficients.
    pub const fn of(r: usize) -> Self {
        let odd = r >> r.trailing_zeros();
        let (mut order, mut power) = (1, 2 % odd);
        while power > 1 {
            (order, power) = (order + 1, 2 * power % odd);
        }
        Self { r, order }
    }
}

impl Ring {
    /// The scratch that [`invert`](Self::invert) needs.
    pub const fn inversion_blocks(r: usize) -> usize {
        let (product, permutation) = (Self::product_blocks(r), 10 * Self::blocks_for(r) + 2);
        2 * Self::blocks_for(r) + if product > permutation { product } else { permutation }
    }

    /// Writes the inverse of `a`, if it has one. A product with `a` tells whether it had.
    pub fn invert(self, period: Period, a: &[Block], inverse: &mut [Block], mut scratch: Scratch) {
        assert_eq!(period.r, self.r);
        let [raised, before] = [(); 2].map(|()| self.zero(&mut scratch));
        let mut multiply = |product: &mut [Block], factor: &[Block], scratch: Scratch| {
            before.copy_from_slice(product);
            product.fill(Block::ZERO);
            self.add_product(product, before, factor, scratch);
        };

        // `inverse` is a^(2^ones − 1), and `ones` runs through the prefixes of d − 1 in binary.
        let target = period.order - 1;
        if target == 0 {
            inverse.fill(Block::ZERO);
            inverse[0][0] = 1;
        } else {
            inverse.copy_from_slice(a);
        }
        for bit in (0..target.max(1).ilog2()).rev() {
            raised.copy_from_slice(inverse);
            self.square_repeatedly(raised, target >> (bit + 1), scratch.lend());
            multiply(inverse, raised, scratch.lend());
            if target >> bit & 1 != 0 {
                self.square_repeatedly(inverse, 1, scratch.lend());
                multiply(inverse, a, scratch.lend());
            }
        }
        self.square_repeatedly(inverse, 1, scratch.lend());

        // For an even r, u = a^(2^d − 1) is not yet 1. Its inverse is u·u²·u⁴ ⋯, with e factors.
        if self.r.is_multiple_of(2) {
            let unipotent = raised;
            unipotent.fill(Block::ZERO);
            self.add_product(unipotent, inverse, a, scratch.lend());
            for _ in 0..self.r.trailing_zeros() {
                multiply(inverse, unipotent, scratch.lend());
                self.square_repeatedly(unipotent, 1, scratch.lend());
            }
        }
    }

    /// Raises `a` to the power 2^count.
    fn square_repeatedly(self, a: &mut [Block], count: usize, mut scratch: Scratch) {
        let spare = scratch.take(2 * self.blocks() + 2);
        if count <= MAX_SQUARINGS || self.r.is_multiple_of(2) {
            return (0..count).for_each(|_| self.square(a, spare));
        }
        // Coefficient j of the power is coefficient j·2^−count of `a`.
        let r = self.r as u64;
        let step = (0..=count.ilog2()).rev().fold(1, |power, bit| {
            power * power % r * if count >> bit & 1 != 0 { r.div_ceil(2) } else { 1 } % r
        });
        self.repeat(a, spare);
        let columns = scratch.take(self.blocks());
        dispatch!(self.backend, |l| decimate(l, r, step, bytemuck::cast_slice(spare), columns, a));
        self.truncate(a);
    }
}

/// Sets bit j of `out` to bit j·step mod r of `twice`, which holds an element twice over.
///
/// The addresses are public. Each look-up fetches eight bits, one for each eighth of `out`, from
/// a table whose byte i holds the bits at i and at seven fixed distances from it.
fn decimate<L: Lanes>(
    l: L,
    r: u64,
    step: u64,
    twice: &[u8],
    table: &mut [[Block; 8]],
    out: &mut [Block],
) {
    let eighth = out.len().div_ceil(8);
    let source = |j: usize| (j as u64 * step % r) as usize;
    let distances: [usize; 8] = core::array::from_fn(|i| source(i * eighth * Block::BITS));
    let (r, stride) = (r as u32, source(Block::BITS) as u32);
    let advance = |i: u32, by: u32| (i + by).min((i + by).wrapping_sub(r));

    // Tiles are transposed: bit 8y + b of their rows is byte y of block b.
    let (mut sources, mut next) = ([0; Block::BITS], 0);
    for j in 0..Block::BITS {
        (sources[j % 8 * 32 + j / 8], next) = (next, advance(next, step as u32));
    }
    kernel!(l, {
        for (i, tile) in table.iter_mut().enumerate() {
            let mut rows = [l.zero(); 8];
            for b in 0..8 {
                rows[b] = l.load_bits(twice, Block::BITS * i + distances[b]);
            }
            transpose_bits(&mut rows);
            l.store_all(tile, &rows);
        }
        let table: &[u8] = bytemuck::cast_slice(table);
        for first in 0..eighth {
            let mut places = [0; Block::BITS];
            for (place, i) in places.iter_mut().zip(&mut sources) {
                (*place, *i) = (*i & !255 | (*i & 7) << 5 | *i >> 3 & 31, advance(*i, stride));
            }
            let mut tile = [Block::ZERO; 8];
            for (byte, place) in bytemuck::cast_slice_mut(&mut tile).iter_mut().zip(&places) {
                *byte = table[*place as usize];
            }
            let mut rows = l.load_all(&tile);
            transpose_bits(&mut rows);
            for (block, row) in out[first..].iter_mut().step_by(eighth).zip(rows) {
                *block = row.block();
            }
        }
    })
}
