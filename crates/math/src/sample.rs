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
    let weight = numbers.len() / N;
    assert!(weight <= n.min(MAX_WEIGHT) && N * weight == numbers.len());
    for sample in numbers.chunks_mut(weight.max(1)) {
        kernel!(l, {
            for (i, number) in (0..).zip(sample) {
                *number = i + ((u64::from(*number) * u64::from(n as u32 - i)) >> 32) as u32;
            }
        })
    }
    match n <= 1 << 16 {
        true => replace_repeats::<L, N, 2>(l, numbers),
        false => replace_repeats::<L, N, 4>(l, numbers),
    }
}

/// The second step, on lanes of `BYTES`.
fn replace_repeats<L: Lanes, const N: usize, const BYTES: usize>(l: L, numbers: &mut [u32]) {
    let indices: &[Block; MAX_WEIGHT / 8] = const {
        &{
            let (mut blocks, mut i) = ([Block::ZERO; _], 0);
            while i < MAX_WEIGHT {
                let (bytes, at) = (&mut blocks[i * BYTES / 32].0, i * BYTES % 32);
                [bytes[at], bytes[at + 1]] = (i as u16).to_le_bytes();
                i += 1;
            }
            blocks
        }
    };
    let (weight, lanes) = (numbers.len() / N, size_of::<Block>() / BYTES);
    kernel!(l, {
        let mut positions = [[Block::ZERO; MAX_WEIGHT / 8]; N];
        for (blocks, numbers) in positions.iter_mut().zip(numbers.chunks(weight.max(1))) {
            for (lane, number) in lanes_of::<BYTES>(blocks).iter_mut().zip(numbers) {
                lane.copy_from_slice(&number.to_le_bytes()[..BYTES]);
            }
        }
        // Position j is final when its turn comes. It is saved first, as it matches itself.
        for j in (0..weight).rev() {
            let mut taken = [l.zero(); N];
            for k in 0..N {
                let mut bytes = [0; 4];
                bytes[..BYTES].copy_from_slice(&lanes_of::<BYTES>(&mut positions[k])[j]);
                let position = u32::from_le_bytes(bytes);
                numbers[k * weight + j] = position;
                taken[k] =
                    if BYTES == 2 { l.splat16(position as u16) } else { l.splat32(position) };
            }
            for i in (0..j.div_ceil(lanes).min(indices.len())).rev() {
                for k in 0..N {
                    let own = l.load(&positions[k][i]);
                    let is_taken = if BYTES == 2 { own.eq16(taken[k]) } else { own.eq32(taken[k]) };
                    positions[k][i] = is_taken.select(l.load(&indices[i]), own).block();
                }
            }
        }
    })
}

#[inline(always)]
fn lanes_of<const BYTES: usize>(blocks: &mut [Block]) -> &mut [[u8; BYTES]] {
    bytemuck::cast_slice_mut(blocks)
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
