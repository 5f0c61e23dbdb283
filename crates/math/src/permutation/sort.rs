//! A bitonic sorting network on 32-bit numbers.
//!
//! Number x of an array of R blocks is lane x / R of block x % R. The network compares across
//! the low bits of x far more often than across the high ones, and in this layout those
//! comparisons are between whole vectors.

use crate::transpose::with_slot;
use codekem_arch::{Block, Lanes, Vector, kernel};

/// Sorts each aligned run of 2^bits numbers. The number of blocks is a power of two, at least 8.
pub(super) fn sort_runs<L: Lanes>(l: L, blocks: &mut [Block], bits: usize) {
    let block_bits = blocks.len().ilog2() as usize;
    let mut inverted = Block::ZERO;
    for run in 1..=bits {
        // Every other run is sorted downwards, so that two together are bitonic. Where runs
        // alternate by lane, their numbers are complemented instead.
        let descending = if run < bits { 1 << run } else { 0 };
        if run >= block_bits {
            invert_lanes(l, blocks, &mut inverted, descending >> block_bits);
        }
        for lane_bit in (0..run.saturating_sub(block_bits)).rev() {
            let slot = 5 + lane_bit;
            with_slot!(slot, kernel!(l, compare_lanes(l, blocks, slot)));
        }
        let mut left = run.min(block_bits);
        while left > 0 {
            let stages = if left == 4 { 2 } else { left.min(3) };
            left -= stages;
            match stages {
                1 => compare_blocks::<L, 2>(l, blocks, 1 << left, descending),
                2 => compare_blocks::<L, 4>(l, blocks, 1 << left, descending),
                _ => compare_blocks::<L, 8>(l, blocks, 1 << left, descending),
            }
        }
    }
}

/// Leaves complemented exactly the lanes whose number has a bit of `pattern`.
fn invert_lanes<L: Lanes>(l: L, blocks: &mut [Block], inverted: &mut Block, pattern: usize) {
    let before = *inverted;
    for lane in 0..8 {
        inverted.set_lane(lane, if lane & pattern != 0 { !0 } else { 0 });
    }
    if before.0 != inverted.0 {
        kernel!(l, {
            let change = l.load(&before) ^ l.load(inverted);
            for block in blocks {
                *block = (l.load(block) ^ change).block();
            }
        })
    }
}

/// One stage between the lanes that differ in `slot`.
#[inline(always)]
fn compare_lanes<L: Lanes>(l: L, blocks: &mut [Block], slot: usize) {
    for pair in blocks.as_chunks_mut().0 {
        let [a, b] = l.load_all(pair);
        let (a, b) = a.exchange(b, slot);
        let (a, b) = a.min_max32(b);
        let (a, b) = a.exchange(b, slot);
        l.store_all(pair, &[a, b]);
    }
}

/// log₂ N stages at once, between N blocks that lie `stride` apart.
fn compare_blocks<L: Lanes, const N: usize>(
    l: L,
    blocks: &mut [Block],
    stride: usize,
    descending: usize,
) {
    kernel!(l, {
        if stride == 1 {
            for (index, group) in blocks.as_chunks_mut::<N>().0.iter_mut().enumerate() {
                merge::<L, N>(l, group, 0, 1, (index * N) & descending != 0);
            }
            return;
        }
        for (index, group) in blocks.chunks_exact_mut(N * stride).enumerate() {
            for start in 0..stride {
                merge::<L, N>(l, group, start, stride, (index * N * stride) & descending != 0);
            }
        }
    })
}

/// Sorts N blocks that are bitonic in each lane.
#[inline(always)]
fn merge<L: Lanes, const N: usize>(
    l: L,
    group: &mut [Block],
    start: usize,
    stride: usize,
    down: bool,
) {
    let mut v = [l.zero(); N];
    for i in 0..N {
        v[i] = l.load(&group[start + i * stride]);
    }
    for distance in [4, 2, 1] {
        for i in 0..N {
            if i & distance == 0 && distance < N {
                (v[i], v[i + distance]) = v[i].min_max32(v[i + distance]);
            }
        }
    }
    if down {
        for i in 0..N {
            group[start + i * stride] = v[N - 1 - i].block();
        }
    } else {
        for i in 0..N {
            group[start + i * stride] = v[i].block();
        }
    }
}
