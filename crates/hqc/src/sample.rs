//! The two samplers of sparse vectors.

use codekem_arch::{ct, dispatch};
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
    let (mut kept, mut count) = ([0; MAX_WEIGHT], 0);
    while count < positions.len() {
        // Every missing position takes at least one draw, so these are all needed.
        let draws = &mut [[0; 3]; MAX_WEIGHT][..positions.len() - count];
        stream.read(draws.as_flattened_mut());
        let mut too_high = [0; MAX_WEIGHT];
        for (i, &[a, b, c]) in draws.iter().enumerate() {
            let draw = u64::from(u32::from_le_bytes([a, b, c, 0]));
            too_high[i] = ((bound - 1).wrapping_sub(draw) >> 63) as u16;
            kept[count + i] = (draw - ((draw * reciprocal) >> 40) * n) as u16;
        }
        let drawn = count + drop_flagged(&mut kept[count..positions.len()], &mut too_high);
        let mut repeats = dispatch!(ring.backend(), |l| sample::find_repeats(l, &kept[..drawn]));
        count = drop_flagged(&mut kept[..drawn], &mut repeats);
    }
    positions.iter_mut().zip(kept).for_each(|(position, kept)| *position = kept.into());
}

/// Makes `flags` public, moves the values without one to the front, and counts those.
fn drop_flagged(values: &mut [u16], flags: &mut [u16]) -> usize {
    let flags = &mut flags[..values.len()];
    ct::declassify(flags);
    let mut count = 0;
    for (i, &flag) in flags.iter().enumerate() {
        values[count] = values[i];
        count += usize::from(flag == 0);
    }
    count
}

/// For encryption: r₂, e and r₁, from `numbers` that hold the bytes of their stream. It takes a
/// fixed time, since decapsulation repeats it from a secret message.
pub fn fixed_time(ring: Ring, numbers: &mut [u32]) -> [&[u32]; 3] {
    numbers.iter_mut().for_each(|number| *number = u32::from_le(*number));
    dispatch!(ring.backend(), |l| sample::distinct_positions::<_, 3>(l, ring.r(), numbers));
    let weight = numbers.len() / 3;
    [0, 1, 2].map(|i| &numbers[i * weight..][..weight])
}
