//! From the secret positions of a vector's ones to the vector, and back.

mod set;

pub use set::{TILE, set_bits};

use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Scratch, Vector, kernel};

/// The number of ones.
#[inline(always)]
pub fn weight(blocks: &[Block]) -> u64 {
    let words = bytemuck::cast_slice::<_, u64>(blocks).iter();
    words.fold(0, |weight: u64, word| weight.wrapping_add(word.count_ones().into()))
}

/// Writes the positions of the first ones of `blocks`, in order. There must be as many.
///
/// There are at most 2¹¹ blocks, and it needs one of scratch for every eight.
pub fn find_bits<L: Lanes>(l: L, blocks: &[Block], positions: &mut [u32], mut scratch: Scratch) {
    /// A block's *key* is its number, and above that the count of the ones before it.
    const NUMBER_BITS: u32 = 11;
    assert!(blocks.len() <= 1 << NUMBER_BITS);
    let keys: &mut [u32] = scratch.take(blocks.len());
    kernel!(l, {
        let mut total = 0;
        for (i, (key, block)) in (0..).zip(keys.iter_mut().zip(blocks.chunks(1))) {
            (*key, total) = (total << NUMBER_BITS | i, total + weight(block) as u32);
        }
        for (rank, position) in (0..).zip(positions) {
            // The last block with at most `rank` ones before it holds this one.
            let limit = l.splat32((rank + 1) << NUMBER_BITS);
            let (mut found, mut its_key) = (l.zero(), l.zero());
            for (block, &key) in blocks.iter().zip(&*keys) {
                let key = l.splat32(key);
                let is_below = key.sub32(limit).spread_bit(31).opaque();
                (found, its_key) =
                    (is_below.select(l.load(block), found), is_below.select(key, its_key));
            }
            let key = its_key.block().lane(0);
            let (number, before) = (key % (1 << NUMBER_BITS), key >> NUMBER_BITS);
            let within = select_bit(&found.block(), rank.wrapping_sub(before).into());
            *position = number * Block::BITS as u32 + within as u32;
        }
    })
}

/// The position of the one that has `rank` others before it, by halving.
#[inline(always)]
fn select_bit(block: &Block, mut rank: u64) -> u64 {
    let (mut word, mut position) = (block.word(0), 0);
    let mut skip = |bits: u64, lower: u64, upper: u64| {
        let ones = lower.count_ones().into();
        let beyond = !Mask::less(rank, ones);
        (rank, position) =
            (rank.wrapping_sub(ones & beyond.word()), position + (bits & beyond.word()));
        beyond.select(upper, lower)
    };
    for i in 1..4 {
        word = skip(64, word, block.word(i));
    }
    for bits in [32, 16, 8, 4, 2, 1] {
        word = skip(bits, word & ((1 << bits) - 1), word >> bits);
    }
    position
}
