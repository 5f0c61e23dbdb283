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

fn distinct<L: Lanes>(l: L, positions: &[u16]) -> Mask {
    kernel!(l, {
        // Eight lanes from place 8 − i on select the first i.
        let mut first_lanes = [0; 64];
        first_lanes[..32].fill(0xff);
        let mut lanes = [Block::ZERO; MAX_T / 8];
        for (i, &position) in positions.iter().enumerate() {
            lanes[i / 8].set_lane(i % 8, position.into());
        }
        let mut repeats = l.zero();
        for (i, block) in lanes[..positions.len().div_ceil(8)].iter().enumerate() {
            for lane in 0..8.min(positions.len() - 8 * i) {
                let position = l.splat32(block.lane(lane));
                let earlier = first_lanes[32 - 4 * lane..].first_chunk().unwrap_or(&Block::ZERO);
                repeats = repeats | position.eq32(l.load(block)) & l.load(earlier);
                for block in &lanes[..i] {
                    repeats = repeats | position.eq32(l.load(block));
                }
            }
        }
        let repeats = repeats.block();
        !Mask::nonzero((0..4).fold(0, |any, i| any | repeats.word(i)))
    })
}

/// Offers every position to every 32-bit lane of `word`, four blocks at a time.
fn set_bits<L: Lanes>(l: L, positions: &[u16], word: &mut [Block]) {
    kernel!(l, {
        let targets = &mut [(0, 0); MAX_T][..positions.len()];
        for (target, &position) in targets.iter_mut().zip(positions) {
            *target = (u32::from(position >> 5), ct::one_hot(position.into()));
        }
        for (group, blocks) in word.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let mut numbers = [Block::ZERO; 4];
            for lane in 0..32 {
                numbers[lane / 8].set_lane(lane % 8, (32 * group + lane) as u32);
            }
            let (numbers, mut bits) = (l.load_all(&numbers), [l.zero(); 4]);
            for &(lane, bit) in &*targets {
                for i in 0..4 {
                    bits[i] = bits[i] | l.splat32(lane).eq32(numbers[i]) & l.splat32(bit);
                }
            }
            l.store_all(blocks, &bits);
        }
    })
}
