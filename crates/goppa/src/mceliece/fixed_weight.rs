//! FixedWeight (§8.4): a random error vector of weight t.

use super::params::MAX_T;
use super::{Error, Params, read_elements};
use crate::decode::Word;
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Lanes, dispatch, kernel};
use codekem_math::{sample, sparse};

/// An attempt fails at most 71% of the time, so a sound generator reaches this limit with
/// probability below 2⁻²⁵⁰. One that is stuck reaches it instead of hanging.
const MAX_ATTEMPTS: usize = 512;

/// Fills its argument with the random bytes of one attempt.
type Draw<'a> = &'a mut dyn FnMut(&mut [u8]) -> Result<(), Error>;

/// Writes an error vector over the first n bits of `error`.
pub(super) fn sample(
    backend: Backend,
    params: &Params,
    error: &mut Word,
    draw: Draw,
) -> Result<(), Error> {
    dispatch!(backend, |l| attempt(l, params, error, draw))
}

fn attempt<L: Lanes>(l: L, params: &Params, error: &mut Word, draw: Draw) -> Result<(), Error> {
    let tau = if params.n == 1 << params.m { params.t } else { 2 * params.t };
    let bytes = &mut [0; 4 * MAX_T][..2 * tau];
    let draws = &mut [0; 2 * MAX_T];
    for _ in 0..MAX_ATTEMPTS {
        draw(bytes)?;
        read_elements(params.m, bytes, draws);
        let Some(positions) = kernel!(l, keep_in_range(draws, tau, params)) else { continue };
        // An attempt with a repeat is thrown away whole.
        let repeats = sample::find_repeats(l, positions)[..params.t]
            .iter()
            .fold(0, |any, repeat| any | repeat);
        if !Mask::nonzero(repeats.into()).declassify() {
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
