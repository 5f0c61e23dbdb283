//! FixedWeight (§8.4): a random error vector of weight t.

use super::params::MAX_T;
use super::{Error, Params, read_elements};
use crate::decode::Word;
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Block, Lanes, Vector, kernel};
use rand_core::TryCryptoRng;

/// An attempt fails at most 71% of the time, so a sound generator reaches this limit with
/// probability below 2⁻²⁵⁰. One that is stuck reaches it instead of hanging.
const MAX_ATTEMPTS: usize = 512;

/// Writes an error vector over the first n bits of `error`.
pub(super) fn sample<L: Lanes, R: TryCryptoRng + ?Sized>(
    l: L,
    params: &Params,
    rng: &mut R,
    error: &mut Word,
) -> Result<(), Error> {
    let tau = if params.n == 1 << params.m { params.t } else { 2 * params.t };
    let bytes = &mut [0; 4 * MAX_T][..2 * tau];
    let draws = &mut [0; 2 * MAX_T][..tau];
    for _ in 0..MAX_ATTEMPTS {
        rng.try_fill_bytes(bytes).map_err(|_| Error::Randomness)?;
        read_elements(params.m, bytes, draws);
        let Some(positions) = kernel!(l, keep_in_range(draws, params)) else { continue };
        // An attempt with a repeat is thrown away whole.
        if distinct(l, positions).declassify() {
            set_bits(
                l,
                positions,
                &mut error[..params.n.div_ceil(Block::BITS).next_multiple_of(4)],
            );
            return Ok(());
        }
    }
    Err(Error::Randomness)
}

/// The first t draws that are below n, if there are as many.
#[inline(always)]
fn keep_in_range<'a>(draws: &'a mut [u16], params: &Params) -> Option<&'a [u16]> {
    let in_range = &mut [0; 2 * MAX_T][..draws.len()];
    for (flag, draw) in in_range.iter_mut().zip(&*draws) {
        *flag = draw.wrapping_sub(params.n as u16) >> 15;
    }
    // The draws that stay are uniform below n, whichever others were dropped.
    ct::declassify(in_range);
    let mut kept = 0;
    for (i, &flag) in in_range.iter().enumerate() {
        draws[kept] = draws[i];
        kept += usize::from(flag);
        if kept == params.t {
            return Some(&draws[..kept]);
        }
    }
    None
}

/// Compares each sixteen positions with those at every distance ahead.
fn distinct<L: Lanes>(l: L, positions: &[u16]) -> Mask {
    kernel!(l, {
        // The numbers after the end equal no position, nor one another.
        let mut padded: [[u8; 2]; MAX_T + 16] =
            core::array::from_fn(|i| (!(i as u16)).to_le_bytes());
        for (bytes, position) in padded.iter_mut().zip(positions) {
            *bytes = position.to_le_bytes();
        }
        let (padded, mut repeats) = (padded.as_flattened(), l.zero());
        for first in (0..positions.len()).step_by(16) {
            let own = l.load_at(padded, 2 * first);
            for other in first + 1..positions.len().min(MAX_T) {
                repeats = repeats | own.eq16(l.load_at(padded, 2 * other));
            }
        }
        let repeats = repeats.block();
        !Mask::nonzero((0..4).fold(0, |any, i| any | repeats.word(i)))
    })
}

/// Offers every position to every 16 bits of `word`, four blocks at a time.
fn set_bits<L: Lanes>(l: L, positions: &[u16], word: &mut [Block]) {
    kernel!(l, {
        let twice = |half: u32| half << 16 | half;
        let targets = &mut [(0, 0); MAX_T][..positions.len()];
        for (target, &position) in targets.iter_mut().zip(positions) {
            let position = u32::from(position);
            *target = (twice(position / 16), twice(ct::one_hot(position % 16)));
        }
        for (group, blocks) in word.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let mut numbers = [Block::ZERO; 4];
            for lane in 0..32 {
                numbers[lane / 8]
                    .set_lane(lane % 8, twice((64 * group + 2 * lane) as u32) | 1 << 16);
            }
            let (numbers, mut bits) = (l.load_all(&numbers), [l.zero(); 4]);
            for &(number, bit) in &*targets {
                for i in 0..4 {
                    bits[i] = bits[i] | l.splat32(number).eq16(numbers[i]) & l.splat32(bit);
                }
            }
            l.store_all(blocks, &bits);
        }
    })
}
