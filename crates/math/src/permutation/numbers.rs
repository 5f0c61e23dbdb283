//! Arrays of secret numbers, rearranged by secret permutations.

use super::sort::sort_runs;
use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};

/// 2^k numbers of 32 bits, for k ≥ 6, in the layout that [`sort_runs`] wants.
pub(super) struct Numbers<'a>(pub &'a mut [Block]);

/// Sets each block of `target` to an expression of the same block of some other arrays.
macro_rules! assign {
    ($l:ident, $target:ident = |$($source:ident),*| $value:expr) => {
        codekem_arch::kernel!($l, {
            let blocks = $target.0.len();
            $(assert_eq!($source.0.len(), blocks);)*
            for i in 0..blocks {
                let value = {
                    $(let $source = $l.load(&$source.0[i]);)*
                    $value
                };
                $target.0[i] = value.block();
            }
        })
    };
}
pub(super) use assign;

impl<'a> Numbers<'a> {
    /// The blocks that 2^bits numbers fill.
    pub const fn blocks(bits: usize) -> usize {
        1 << (bits - 3)
    }

    /// An array of 2^bits arbitrary numbers.
    pub fn new(scratch: &mut Scratch<'a>, bits: usize) -> Self {
        Self(scratch.take(Self::blocks(bits)))
    }

    /// Sets number x to `number(x)`.
    #[inline(always)]
    pub fn fill(&mut self, number: impl Fn(usize) -> u32) {
        let blocks = self.0.len();
        for (i, block) in self.0.iter_mut().enumerate() {
            for lane in 0..8 {
                block.set_lane(lane, number(lane * blocks + i));
            }
        }
    }

    /// Number x.
    #[inline(always)]
    pub fn get(&self, x: usize) -> u32 {
        let blocks = self.0.len();
        self.0[x & (blocks - 1)].lane(x >> blocks.trailing_zeros() & 7)
    }

    /// Sorts each aligned run of 2^bits numbers.
    pub fn sort<L: Lanes>(&mut self, l: L, bits: usize) {
        sort_runs(l, self.0, bits);
    }

    /// Moves number x to place `places[x]` of its run of 2^bits. In each run `places` is a
    /// permutation, and the numbers are below 2^(32 − bits).
    pub fn scatter<L: Lanes>(&mut self, l: L, places: &Numbers, bits: usize) {
        let numbers = self;
        assign!(l, numbers = |numbers, places| places.shl(32 - bits) | numbers);
        numbers.sort(l, bits);
        assign!(l, numbers = |numbers| numbers & l.splat32(!0 >> bits));
    }

    /// Sets number x to `other[x ^ 1] ^ 1`.
    pub fn mirror<L: Lanes>(&mut self, l: L, other: &Numbers) {
        kernel!(l, {
            for (own, other) in self.0.as_chunks_mut().0.iter_mut().zip(other.0.as_chunks().0) {
                let [even, odd] = l.load_all(other);
                l.store_all(own, &[odd ^ l.splat32(1), even ^ l.splat32(1)]);
            }
        })
    }
}
