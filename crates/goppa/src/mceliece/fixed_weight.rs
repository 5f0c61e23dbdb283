//! FixedWeight (§8.4): a random vector of weight t.
//!
//! Which numbers are out of range, and which attempts restart, is public. The numbers that stay
//! are uniform and distinct below n, whatever was thrown away.

use super::bits::{ErrorVector, read_elements};
use super::params::{ELEMENT_LEN, MAX_T};
use super::{Error, Params};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Lanes, dispatch, kernel};
use codekem_math::{sample, sparse};
use rand_core::TryCryptoRng;

/// An attempt fails at most 71% of the time, so a sound generator reaches this limit with
/// probability below 2⁻²⁵⁰. One that is stuck reaches it instead of hanging. The specification
/// has no limit.
const MAX_ATTEMPTS: usize = 512;

/// The largest τ of any set.
const MAX_TAU: usize = 2 * MAX_T;

/// Fills its argument with the σ₁τ random bits of one attempt.
type RandomBits<'a> = &'a mut dyn FnMut(&mut [u8]) -> Result<(), Error>;

/// The source that makes one request of `rng` for each attempt.
pub(super) fn bits_from<R: TryCryptoRng + ?Sized>(
    rng: &mut R,
) -> impl FnMut(&mut [u8]) -> Result<(), Error> {
    |bytes| rng.try_fill_bytes(bytes).map_err(|_| Error::Randomness)
}

/// FixedWeight: writes the blocks of `e` that hold its n bits. It sets no bit from n on.
pub(super) fn fixed_weight(
    backend: Backend,
    params: &Params,
    random_bits: RandomBits,
    e: &mut ErrorVector,
) -> Result<(), Error> {
    dispatch!(backend, |l| attempts(l, params, random_bits, e))
}

fn attempts<L: Lanes>(
    l: L,
    params: &Params,
    random_bits: RandomBits,
    e: &mut ErrorVector,
) -> Result<(), Error> {
    let b = &mut [0; ELEMENT_LEN * MAX_TAU][..ELEMENT_LEN * params.tau()];
    let d = &mut [0; MAX_TAU];
    for _ in 0..MAX_ATTEMPTS {
        // 1 and 2. Random bits b give τ numbers d, of m bits each.
        random_bits(b)?;
        read_elements(params.m, b, d);

        // 3. a is the first t of them that are below n. Restart if there are fewer.
        let Some(a) = kernel!(l, first_in_range(params, d)) else { continue };

        // 4. Restart if those are not distinct.
        if has_repeat(l, a).declassify() {
            continue;
        }

        // 5 and 6. e has its ones at a.
        set_ones(l, params, a, e);
        return Ok(());
    }
    Err(Error::Randomness)
}

/// The first t of the τ numbers in `d` that are below n, if there are as many. They are moved to
/// the front of `d`. Time and addresses depend on which numbers those are, not on their values.
#[inline(always)]
fn first_in_range<'a>(params: &Params, d: &'a mut [u16; MAX_TAU]) -> Option<&'a [u16]> {
    /// The count is compared with t once for this many numbers.
    const GROUP: usize = 8;

    if params.n == params.q() {
        return Some(&d[..params.t]);
    }
    let mut in_range = [0; MAX_TAU];
    for (flag, number) in in_range.iter_mut().zip(&d[..params.tau()]) {
        // Both are below 2¹⁵, so the top bit of the difference is its sign.
        *flag = (number.wrapping_sub(params.n as u16) >> 15) as u8;
    }
    ct::declassify(&mut in_range);

    let mut kept = 0;
    for (group, flags) in in_range.as_chunks::<GROUP>().0.iter().enumerate() {
        for (i, &flag) in flags.iter().enumerate() {
            // The remainder changes nothing, but spares a bounds check.
            d[kept % MAX_TAU] = d[GROUP * group + i];
            kept += usize::from(flag);
        }
        if kept >= params.t {
            return Some(&d[..params.t]);
        }
    }
    None
}

/// Whether two of the secret `positions` are equal.
fn has_repeat<L: Lanes>(l: L, positions: &[u16]) -> Mask {
    let repeats = &sample::find_repeats(l, positions)[..positions.len()];
    Mask::nonzero(repeats.iter().fold(0, |any, repeat| any | repeat).into())
}

/// Makes `e` the vector whose ones are at the secret `positions`, which are distinct.
fn set_ones<L: Lanes>(l: L, params: &Params, positions: &[u16], e: &mut ErrorVector) {
    let wide = &mut [0; MAX_T][..positions.len()];
    wide.iter_mut().zip(positions).for_each(|(wide, &position)| *wide = position.into());
    let blocks = params.n.div_ceil(Block::BITS).next_multiple_of(sparse::TILE);
    sparse::set_bits(l, wide, &mut e.blocks[..blocks]);
}
