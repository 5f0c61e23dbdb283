//! Drawing distinct secret positions.

use codekem_arch::{Block, Lanes, Vector, kernel};

/// The most positions that [`distinct_positions`] draws.
pub const MAX_WEIGHT: usize = 320;

/// Turns uniform 32-bit numbers into as many distinct positions below `n`, in fixed time, by
/// Sendrier's variant of the Fisher-Yates shuffle.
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

/// The most values that [`find_repeats`] compares.
pub const MAX_DRAWS: usize = 160;

/// For samplers that reject: gives a word for each value, which is nonzero if an earlier value
/// is the same. No value is 2¹⁶ − 1. The words past the last value mean nothing.
///
/// Each 32 values are compared with those at every distance behind them.
pub fn find_repeats<L: Lanes>(l: L, values: &[u16]) -> [u16; MAX_DRAWS] {
    kernel!(l, {
        // The numbers before the start equal no value.
        let mut padded = [[0xff; 2]; 32 + MAX_DRAWS];
        for (bytes, value) in padded[32..][..values.len()].iter_mut().zip(values) {
            *bytes = value.to_le_bytes();
        }
        let (padded, mut repeats) = (padded.as_flattened(), [[Block::ZERO; 2]; MAX_DRAWS / 32]);
        for (i, repeats) in repeats.iter_mut().enumerate().take(values.len().div_ceil(32)) {
            let first = 32 + 32 * i;
            let own = [l.load_at(padded, 2 * first), l.load_at(padded, 2 * first + 32)];
            let mut found = [l.zero(); 2];
            for earlier in 17..first {
                let others = l.load_at(padded, 2 * earlier);
                found = [found[0] | own[0].eq16(others), found[1] | own[1].eq16(others)];
            }
            for earlier in first..first + 16 {
                found[1] = found[1] | own[1].eq16(l.load_at(padded, 2 * earlier));
            }
            l.store_all(repeats, &found);
        }
        bytemuck::cast(repeats)
    })
}
