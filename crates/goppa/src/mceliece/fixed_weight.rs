//! FixedWeight (§8.4): a random error vector of weight t.

use super::params::MAX_T;
use super::{Error, Params, read_elements};
use crate::decode::Word;
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Block, Lanes, Vector, kernel};
use codekem_math::sparse;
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
    let draws = &mut [0; 2 * MAX_T];
    for _ in 0..MAX_ATTEMPTS {
        rng.try_fill_bytes(bytes).map_err(|_| Error::Randomness)?;
        read_elements(params.m, bytes, draws);
        let Some(positions) = kernel!(l, keep_in_range(draws, tau, params)) else { continue };
        // An attempt with a repeat is thrown away whole.
        if distinct(l, positions).declassify() {
            let wide = &mut [0; MAX_T][..params.t];
            wide.iter_mut().zip(positions).for_each(|(wide, &position)| *wide = position.into());
            let blocks = params.n.div_ceil(Block::BITS).next_multiple_of(sparse::TILE);
            sparse::set_bits(l, wide, &mut error[..blocks]);
            return Ok(());
        }
    }
    Err(Error::Randomness)
}

/// The first t draws that are below n, if there are as many among the first `tau`.
#[inline(always)]
fn keep_in_range<'a>(
    draws: &'a mut [u16; 2 * MAX_T],
    tau: usize,
    params: &Params,
) -> Option<&'a [u16]> {
    if params.n == 1 << params.m {
        return Some(&draws[..tau]);
    }
    let mut in_range = [0; 2 * MAX_T];
    for (flag, draw) in in_range.iter_mut().zip(&draws[..tau]) {
        *flag = (draw.wrapping_sub(params.n as u16) >> 15) as u8;
    }
    // The draws that stay are uniform below n, whichever others were dropped.
    ct::declassify(&mut in_range);
    let mut kept = 0;
    for (eighth, flags) in in_range.as_chunks::<8>().0.iter().enumerate() {
        for (i, &flag) in flags.iter().enumerate() {
            draws[kept % (2 * MAX_T)] = draws[8 * eighth + i];
            kept += usize::from(flag);
        }
        if kept >= params.t {
            return Some(&draws[..params.t]);
        }
    }
    None
}

/// Compares each 32 positions with those at every distance ahead.
fn distinct<L: Lanes>(l: L, positions: &[u16]) -> Mask {
    kernel!(l, {
        // The numbers after the end equal no position, nor one another.
        let mut padded: [[u8; 2]; MAX_T + 32] =
            core::array::from_fn(|i| (!(i as u16)).to_le_bytes());
        for (bytes, position) in padded.iter_mut().zip(positions) {
            *bytes = position.to_le_bytes();
        }
        let (padded, count) = (padded.as_flattened(), positions.len().min(MAX_T));
        let mut repeats = [l.zero(); 2];
        for first in (0..count).step_by(32) {
            let own = [l.load_at(padded, 2 * first), l.load_at(padded, 2 * first + 32)];
            for other in first + 1..first + 17 {
                repeats[0] = repeats[0] | own[0].eq16(l.load_at(padded, 2 * other));
            }
            for other in first + 17..count {
                let others = l.load_at(padded, 2 * other);
                repeats = [repeats[0] | own[0].eq16(others), repeats[1] | own[1].eq16(others)];
            }
        }
        let repeats = (repeats[0] | repeats[1]).block();
        !Mask::nonzero((0..4).fold(0, |any, i| any | repeats.word(i)))
    })
}
