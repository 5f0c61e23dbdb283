//! The two samplers of sparse vectors.

use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Vector, dispatch, kernel};
use codekem_math::{ring::Ring, sample};
use shake::XofReader;

/// The highest weight of any set.
pub const MAX_WEIGHT: usize = 152;

/// For keys: uniform, by rejection.
///
/// Which draws are dropped is public. A draw past the last whole multiple of n, or one that
/// repeats another, says nothing about the values that are kept.
pub fn uniform(ring: Ring, stream: &mut impl XofReader, positions: &mut [u32]) {
    let n = ring.r() as u64;
    let (bound, reciprocal) = ((1 << 24) / n * n, (1u64 << 40).div_ceil(n));
    let mut kept = [Block([0xff; 32]); MAX_WEIGHT / 8];
    let mut count = 0;
    while count < positions.len() {
        // Every missing position takes at least one draw, so these are all needed.
        let draws = &mut [[0; 3]; MAX_WEIGHT][..positions.len() - count];
        stream.read(draws.as_flattened_mut());
        dispatch!(ring.backend(), |l| kernel!(l, {
            for &[a, b, c] in &*draws {
                let draw = u64::from(u32::from_le_bytes([a, b, c, 0]));
                let position = (draw - ((draw * reciprocal) >> 40) * n) as u32;
                if (Mask::less(draw, bound) & !contains(l, &kept[..count.div_ceil(8)], position))
                    .declassify()
                {
                    kept[count / 8].set_lane(count % 8, position);
                    positions[count] = position;
                    count += 1;
                }
            }
        }));
    }
}

#[inline(always)]
fn contains<L: Lanes>(l: L, positions: &[Block], position: u32) -> Mask {
    let mut matches = l.zero();
    for block in positions {
        matches = matches | l.load(block).eq32(l.splat32(position));
    }
    let matches = matches.block();
    Mask::nonzero((0..4).fold(0, |any, i| any | matches.word(i)))
}

/// For encryption: in fixed time, since decapsulation repeats it from a secret message.
pub fn fixed_time(ring: Ring, stream: &mut impl XofReader, positions: &mut [u32]) {
    stream.read(bytemuck::cast_slice_mut(positions));
    positions.iter_mut().for_each(|number| *number = u32::from_le(*number));
    dispatch!(ring.backend(), |l| sample::distinct_positions(l, ring.r(), positions));
}
