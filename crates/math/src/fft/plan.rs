//! The constants of the FFT, computed while compiling.

use super::{MAX_LEVELS, MAX_POLYNOMIAL_BLOCKS, basis_slot, dimension, element_at};
use crate::field::{Field, MAX_DEGREE, Sliced};
use codekem_arch::Block;

/// The most pairs of blocks that a field's values fill.
const MAX_PAIRS: usize = 1 << (MAX_DEGREE - 9);

/// The constants of one level of the recursion.
#[derive(Clone, Copy)]
pub(super) struct Level<const M: usize> {
    /// What each coefficient is multiplied by, so that this level's first basis vector is 1.
    pub twist: [Sliced<M>; MAX_POLYNOMIAL_BLOCKS],
    /// The point of each butterfly in the first pair of blocks.
    pub points: Sliced<M>,
    /// What each pair of blocks adds to `points`, with every bit spread through a word.
    pub offsets: [[u32; M]; MAX_PAIRS],
    /// What each bit of a position adds to the point.
    pub steps: [u16; MAX_DEGREE],
}

/// The levels of GF(2^M), outermost first.
pub(super) fn levels<const M: usize>() -> &'static [Level<M>; MAX_LEVELS] {
    const { &plan::<M>() }
}

const fn plan<const M: usize>() -> [Level<M>; MAX_LEVELS] {
    let empty = Level {
        twist: [Sliced::ZERO; MAX_POLYNOMIAL_BLOCKS],
        points: Sliced::ZERO,
        offsets: [[0; M]; MAX_PAIRS],
        steps: [0; MAX_DEGREE],
    };
    let mut levels = [empty; MAX_LEVELS];

    let mut basis = [0; MAX_DEGREE];
    let mut j = 0;
    while j < dimension(M) {
        basis[j] = element_at::<M>(1 << basis_slot(j));
        j += 1;
    }

    let mut depth = 0;
    while depth < MAX_LEVELS && depth < M {
        let level = &mut levels[depth];
        let unit = Field::<M>::vartime_invert(basis[depth]);
        let mut j = depth + 1;
        while j < dimension(M) {
            let point = Field::<M>::vartime_mul(basis[j], unit);
            level.steps[basis_slot(j)] = point;
            basis[j] = Field::<M>::vartime_mul(point, point) ^ point;
            j += 1;
        }
        fill_twist(level, depth, basis[depth]);
        fill_points(level, depth);
        depth += 1;
    }
    levels
}

/// At `depth`, 2^depth polynomials are interleaved, and coefficient i of each gets `scale`^i.
const fn fill_twist<const M: usize>(level: &mut Level<M>, depth: usize, scale: u16) {
    let (mut power, mut i) = (1, 0);
    while i < MAX_POLYNOMIAL_BLOCKS * Block::BITS {
        set(&mut level.twist[i / Block::BITS], i % Block::BITS, power);
        i += 1;
        if i % (1 << depth) == 0 {
            power = Field::<M>::vartime_mul(power, scale);
        }
    }
}

const fn fill_points<const M: usize>(level: &mut Level<M>, depth: usize) {
    let mut i = 0;
    while i < Block::BITS {
        let point = span(&level.steps, i);
        set(&mut level.points, i, point);
        i += 1;
    }
    let mut i = 0;
    while i < MAX_PAIRS * M {
        let (pair, bit) = (i / M, i % M);
        let offset = span(&level.steps, super::first_of_pair(pair, depth) * Block::BITS);
        level.offsets[pair][bit] = (offset as u32 >> bit & 1).wrapping_neg();
        i += 1;
    }
}

/// The sum of the `steps` that the bits of `position` pick.
const fn span(steps: &[u16; MAX_DEGREE], mut position: usize) -> u16 {
    let mut sum = 0;
    while position != 0 && (position.trailing_zeros() as usize) < MAX_DEGREE {
        sum ^= steps[position.trailing_zeros() as usize];
        position &= position - 1;
    }
    sum
}

const fn set<const M: usize>(sliced: &mut Sliced<M>, i: usize, element: u16) {
    let mut bit = 0;
    while bit < M {
        sliced.0[bit].0[i / 8] |= ((element >> bit & 1) as u8) << (i % 8);
        bit += 1;
    }
}
