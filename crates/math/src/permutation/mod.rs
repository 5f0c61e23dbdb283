//! Secret permutations of 2^k places, for 6 ≤ k ≤ 13.
//!
//! No secret is ever an index: each look-up through a permutation is a sort.

mod numbers;
mod routing;
mod sort;

pub use routing::control_bits;

use codekem_arch::ct::Mask;
use codekem_arch::{Lanes, Scratch, Vector};
use numbers::{Numbers, assign};

/// The blocks of scratch that either function needs for 2^bits places.
pub const fn scratch_blocks(bits: usize) -> usize {
    6 * Numbers::blocks(bits)
}

/// Writes the permutation that sorts `keys`, which are 32-bit little-endian numbers: key
/// `order[0]` is the smallest. Returns whether they are distinct; if not, `order` is of no use.
pub fn sorting_order<L: Lanes>(
    l: L,
    keys: &[[u8; 4]],
    order: &mut [u16],
    mut scratch: Scratch,
) -> Mask {
    assert!(keys.len().is_power_of_two() && order.len() == keys.len());
    let bits = keys.len().ilog2() as usize;
    let low = l.splat32((1 << bits) - 1);
    let [mut key, mut index, mut by_low, mut rank, mut by_all] =
        [(); 5].map(|()| Numbers::new(&mut scratch, bits));
    key.fill(|x| u32::from_le_bytes(keys[x]));
    index.fill(|x| x as u32);

    // A key and its index do not fit 32 bits together. So sort by the key's low bits, and let
    // each key's rank in that order stand for both those bits and its index.
    assign!(l, by_low = |key, index| (key & low).shl(bits) | index);
    by_low.sort(l, bits);
    assign!(l, by_low = |by_low| by_low & low);
    assign!(l, rank = |index| index);
    rank.scatter(l, &by_low, bits);

    assign!(l, by_all = |key, rank| key.and_not(low) | rank);
    by_all.sort(l, bits);
    assign!(l, by_all = |by_all| by_all & low);

    // The answer is by_low ∘ by_all.
    index.scatter(l, &by_all, bits);
    by_low.scatter(l, &index, bits);
    for (x, place) in order.iter_mut().enumerate() {
        *place = by_low.get(x) as u16;
    }

    key.sort(l, bits);
    let differs = |x| Mask::nonzero((key.get(x - 1) ^ key.get(x)).into());
    (1..keys.len()).fold(Mask::TRUE, |distinct, x| distinct & differs(x))
}
