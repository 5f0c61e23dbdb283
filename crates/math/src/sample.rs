//! Fixed-weight sampling in fixed time, by Sendrier's variant of the Fisher-Yates shuffle.

use codekem_arch::{Block, Lanes, Vector, kernel};

/// The most positions that [`distinct_positions`] draws.
pub const MAX_WEIGHT: usize = 320;

/// Turns uniform 32-bit numbers into as many distinct positions below `n`.
///
/// Number i becomes a position from i on. If a later position is the same, it becomes i itself,
/// which no later one can be. The result is not quite uniform, but needs no rejection.
pub fn distinct_positions<L: Lanes>(l: L, n: usize, numbers: &mut [u32]) {
    assert!(numbers.len() <= n.min(MAX_WEIGHT));
    kernel!(l, {
        let [mut positions, mut indices] = [[Block::ZERO; MAX_WEIGHT / 8]; 2];
        for (i, &number) in numbers.iter().enumerate() {
            let offset = (u64::from(number) * (n - i) as u64) >> 32;
            positions[i / 8].set_lane(i % 8, i as u32 + offset as u32);
            indices[i / 8].set_lane(i % 8, i as u32);
        }
        // Position j is final when its turn comes. It is saved first, as it matches itself.
        for (j, number) in numbers.iter_mut().enumerate().rev() {
            *number = positions[j / 8].lane(j % 8);
            let taken = l.splat32(*number);
            for (block, indices) in positions[..j.div_ceil(8)].iter_mut().zip(&indices).rev() {
                let own = l.load(block);
                *block = own.eq32(taken).select(l.load(indices), own).block();
            }
        }
    })
}
