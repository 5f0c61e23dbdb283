//! The two samplers of vectors of a fixed weight. Each gives the positions of the ones.

use crate::Params;
use crate::hash::{self, Hash};
use crate::params::Seed;
use codekem_arch::{ct, dispatch};
use codekem_math::{ring::Ring, sample};
use core::ops::Range;

/// Room for the highest weight of any set, which is 150.
pub const MAX_WEIGHT: usize = 152;

/// The bytes in a draw of [`uniform`], and the numbers that they can give.
const DRAW_LEN: usize = 3;
const DRAW_RANGE: u64 = 1 << (8 * DRAW_LEN);

/// ⌊draw / n⌋ = ⌊draw·⌈2⁴⁰/n⌉ / 2⁴⁰⌋ for a draw below 2²⁴ and an n below 2¹⁶. That spares a
/// division, whose time may depend on the draw.
const RECIPROCAL_BITS: u32 = 40;

/// XOF(seed_dk). Its first bytes, which x and y are sure to need, are read ahead.
pub struct Draws<'a> {
    stream: Hash<'a>,
    ahead: [u8; 2 * MAX_WEIGHT * DRAW_LEN],
    unused: Range<usize>,
}

impl<'a> Draws<'a> {
    pub fn new(params: &Params, seed_dk: &'a Seed) -> Self {
        Self { stream: hash::xof(seed_dk, &[]), ahead: [0; _], unused: 0..2 * params.w * DRAW_LEN }
    }

    /// What the caller must read before the first draw.
    pub fn ahead(&mut self) -> (&mut Hash<'a>, &mut [u8]) {
        (&mut self.stream, &mut self.ahead[self.unused.clone()])
    }

    fn read(&mut self, bytes: &mut [u8]) {
        let (known, rest) = bytes.split_at_mut(self.unused.len().min(bytes.len()));
        known.copy_from_slice(&self.ahead[self.unused.start..][..known.len()]);
        self.unused.start += known.len();
        self.stream.read(rest);
    }
}

/// 5.1, for x and y: uniform, by rejection.
///
/// A draw is three bytes, lowest first. It is dropped if it is past the last whole multiple of n,
/// then reduced modulo n, and dropped if that repeats an earlier position. Draws are taken many at
/// a time, but `stream` ends up just where taking them singly would leave it.
///
/// Which draws are dropped is public, and says nothing about the values that are kept.
pub fn uniform(ring: Ring, stream: &mut Draws, positions: &mut [u32]) {
    let n = ring.r() as u64;
    let highest_fair = DRAW_RANGE / n * n - 1;
    let reciprocal = (1u64 << RECIPROCAL_BITS).div_ceil(n);

    let (mut kept, mut count) = ([0; MAX_WEIGHT], 0);
    while count < positions.len() {
        // Every missing position takes at least one draw, so these are all needed.
        let draws = &mut [[0; DRAW_LEN]; MAX_WEIGHT][..positions.len() - count];
        stream.read(draws.as_flattened_mut());

        let mut too_high = [0; MAX_WEIGHT];
        for (i, &[low, middle, high]) in draws.iter().enumerate() {
            let draw = u64::from(u32::from_le_bytes([low, middle, high, 0]));
            // The top bit of the difference is its sign.
            too_high[i] = (highest_fair.wrapping_sub(draw) >> 63) as u16;
            let quotient = (draw * reciprocal) >> RECIPROCAL_BITS;
            kept[count + i] = (draw - quotient * n) as u16;
        }
        count += drop_flagged(&mut kept[count..positions.len()], &mut too_high);

        let mut repeats = dispatch!(ring.backend(), |l| sample::find_repeats(l, &kept[..count]));
        count = drop_flagged(&mut kept[..count], &mut repeats);
    }
    positions.iter_mut().zip(kept).for_each(|(position, kept)| *position = kept.into());
}

/// Makes `flags` public, moves the values without one to the front, and counts those.
fn drop_flagged(values: &mut [u16], flags: &mut [u16]) -> usize {
    let flags = &mut flags[..values.len()];
    ct::declassify(flags);
    if flags.iter().fold(0, |any, flag| any | flag) == 0 {
        return values.len();
    }
    let mut count = 0;
    for (i, &flag) in flags.iter().enumerate() {
        values[count] = values[i];
        count += usize::from(flag == 0);
    }
    count
}

/// How many vectors an encryption samples.
pub const VECTORS: usize = 3;

/// The start of XOF(θ): a number of four bytes for each position of each vector.
pub struct Coins {
    numbers: [u32; VECTORS * MAX_WEIGHT],
    count: usize,
}

impl Coins {
    pub fn new(params: &Params) -> Self {
        Self { numbers: [0; _], count: VECTORS * params.w_r }
    }

    /// Where the stream is to be written.
    pub fn as_bytes(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.numbers[..self.count])
    }
}

/// The positions of their ones, in the order of sampling (§2.6.3).
pub struct Supports<'a> {
    pub r2: &'a [u32],
    pub e: &'a [u32],
    pub r1: &'a [u32],
}

/// Algorithm 1 (§2.6.2), for each vector of an encryption. It takes a fixed time, since
/// decapsulation repeats it from a secret message.
///
/// The numbers become the positions.
/// 5.1: a vector's i-th number u, lowest byte first, gives rand(n − i) = ⌊u·(n − i) / 2³²⌋.
pub fn fixed_time(ring: Ring, coins: &mut Coins) -> Supports<'_> {
    let numbers = &mut coins.numbers[..coins.count];
    numbers.iter_mut().for_each(|number| *number = u32::from_le(*number));
    dispatch!(ring.backend(), |l| sample::distinct_positions::<_, VECTORS>(l, ring.r(), numbers));
    let weight = numbers.len() / VECTORS;
    let (r2, rest) = numbers.split_at(weight);
    let (e, r1) = rest.split_at(weight);
    Supports { r2, e, r1 }
}
