//! Keys in which no distance occurs too often. They are drawn by rejection, and so are uniform:
//! a key that is built up one position at a time would favour those that only just pass.
//!
//! A block is laid out as a byte for each position. Distance δ then occurs as often as there are
//! ones at the bytes k + δ, over the positions k, so a sum of windows counts many distances at once.

use super::Draws;
use crate::Error;
use codekem_arch::{Backend, dispatch_wide, kernel};
use codekem_mdpc::research::Params;

/// The bytes to add for one key, which takes a few seconds, before giving up.
const PATIENCE: u64 = 1 << 38;
const TOO_STRICT: Error = Error::Parameters("hardly any key passes so strict a filter");

/// The distances whose counts stay in registers.
const WINDOW: usize = 5 * LINE;
const LINE: usize = 64;

pub struct Filter {
    backend: Backend,
    params: Params,
    /// Each block twice over, end to end, and then zeros.
    laid_out: Vec<u8>,
}

impl Filter {
    pub fn new(params: Params) -> Self {
        Self { backend: Backend::current(), params, laid_out: Vec::new() }
    }

    /// Draws a key in which no distance occurs so many `times`, in place of any other key.
    pub fn draw(&mut self, draws: &mut Draws, times: u8, key: &mut [u32]) -> Result<(), Error> {
        self.laid_out.clear();
        self.laid_out.resize(self.params.n0() * self.block_len(), 0);
        let mut patience = PATIENCE;
        dispatch_wide!(self.backend, |w| kernel!(
            w,
            loop {
                self.draw_fit_blocks(draws, times, key, &mut patience)?;
                if self.blocks_fit_together(times, key) {
                    return Ok(());
                }
            }
        ))
    }

    /// A block is judged by itself, so it alone is drawn again.
    #[inline(always)]
    fn draw_fit_blocks(
        &mut self,
        draws: &mut Draws,
        times: u8,
        key: &mut [u32],
        patience: &mut u64,
    ) -> Result<(), Error> {
        let (r, d, len) = (self.params.r(), self.params.d(), self.block_len());
        let work = (d * (r + 2 * WINDOW) + 4096) as u64;
        for (block, bytes) in key.chunks_mut(d).zip(self.laid_out.chunks_mut(len)) {
            loop {
                *patience = patience.checked_sub(work).ok_or(TOO_STRICT)?;
                draws.redraw(block, &mut bytes[..2 * r]);
                if is_fit(bytes, block, r, times) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether no distance from one block to another occurs so many `times`.
    #[inline(always)]
    fn blocks_fit_together(&self, times: u8, key: &[u32]) -> bool {
        for (i, bytes) in self.laid_out.chunks(self.block_len()).enumerate() {
            for earlier in key.chunks(self.params.d()).take(i) {
                if !are_rare(bytes, earlier, self.params.r(), times) {
                    return false;
                }
            }
        }
        true
    }

    fn block_len(&self) -> usize {
        2 * self.params.r() + WINDOW
    }
}

/// Whether no distance within a block occurs so many `times`.
#[inline(always)]
fn is_fit(bytes: &[u8], block: &[u32], r: usize, times: u8) -> bool {
    // A pair that is half an even r apart is met from both its ends, and yet counts once.
    let opposite = || block.iter().filter(|&&k| bytes[k as usize + r / 2] != 0).count() / 2;
    are_rare(&bytes[1..], block, (r - 1) / 2, times) && (r % 2 == 1 || opposite() < times.into())
}

/// Whether each of the first `distances` from the `positions` leads to a one fewer than `times`.
#[inline(always)]
fn are_rare(bytes: &[u8], positions: &[u32], distances: usize, times: u8) -> bool {
    for first in (0..distances).step_by(WINDOW) {
        let mut counts = [0u8; WINDOW];
        for &position in positions {
            let window = &bytes[first + position as usize..][..WINDOW];
            for i in 0..WINDOW {
                counts[i] = counts[i].wrapping_add(window[i]);
            }
        }
        let wanted = &LEADING.as_flattened()[WINDOW - (distances - first).min(WINDOW)..][..WINDOW];
        let mut most = [0; LINE];
        for line in 0..WINDOW / LINE {
            for i in 0..LINE {
                most[i] = most[i].max(counts[line * LINE + i] & wanted[line * LINE + i]);
            }
        }
        if most.iter().fold(false, |any, &count| any | (count >= times)) {
            return false;
        }
    }
    true
}

/// A window of this has as many leading ones as we please.
static LEADING: [[u8; WINDOW]; 2] = [[u8::MAX; WINDOW], [0; WINDOW]];

#[test]
fn a_pair_at_half_an_even_r_counts_once() {
    let fits = |block: &[u32], times| {
        let mut bytes = [0; 40 + WINDOW];
        block.iter().for_each(|&k| (bytes[k as usize], bytes[k as usize + 20]) = (1, 1));
        is_fit(&bytes, block, 20, times)
    };
    assert!(fits(&[0, 1, 10], 2) && !fits(&[0, 10], 1));
    assert!(fits(&[0, 1, 10, 11], 3) && !fits(&[0, 1, 10, 11], 2));
}
