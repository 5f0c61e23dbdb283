//! Drawing distinct secret positions.

use codekem_arch::{Block, Lanes, Vector, kernel};

/// The most positions that [`distinct_positions`] draws.
pub const MAX_WEIGHT: usize = 320;

/// Turns uniform 32-bit numbers into as many distinct positions below `n`, in fixed time, by
/// Sendrier's variant of the Fisher-Yates shuffle.
///
/// Number i becomes a position from i on. If a later position is the same, it becomes i itself,
/// which no later one can be. The result is not quite uniform, but needs no rejection.
///
/// `numbers` holds `N` samples of one weight, end to end. Each step waits for the one before, so
/// several samples take little longer than one.
pub fn distinct_positions<L: Lanes, const N: usize>(l: L, n: usize, numbers: &mut [u32]) {
    const INDICES: &[Block; MAX_WEIGHT / 8] = &{
        let (mut blocks, mut i) = ([Block::ZERO; _], 0);
        while i < MAX_WEIGHT {
            let (bytes, at) = (&mut blocks[i / 8].0, i % 8 * 4);
            [bytes[at], bytes[at + 1]] = (i as u16).to_le_bytes();
            i += 1;
        }
        blocks
    };
    let weight = numbers.len() / N;
    assert!(weight <= n.min(MAX_WEIGHT) && N * weight == numbers.len());
    kernel!(l, {
        let mut positions = [[Block::ZERO; N]; MAX_WEIGHT / 8];
        for i in 0..weight {
            for k in 0..N {
                let offset = (u64::from(numbers[k * weight + i]) * (n - i) as u64) >> 32;
                positions[i / 8][k].set_lane(i % 8, i as u32 + offset as u32);
            }
        }
        // Position j is final when its turn comes. It is saved first, as it matches itself.
        for j in (0..weight).rev() {
            let mut taken = [l.zero(); N];
            for k in 0..N {
                numbers[k * weight + j] = positions[j / 8][k].lane(j % 8);
                taken[k] = l.splat32(numbers[k * weight + j]);
            }
            for (blocks, indices) in positions[..j.div_ceil(8)].iter_mut().zip(INDICES).rev() {
                for k in 0..N {
                    let own = l.load(&blocks[k]);
                    blocks[k] = own.eq32(taken[k]).select(l.load(indices), own).block();
                }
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
