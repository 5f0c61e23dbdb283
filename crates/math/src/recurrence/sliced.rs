//! Massey's own form of the algorithm, on 256 sequences at once.
//!
//! With a sequence in each lane, an inner product needs no shuffle and an inversion is shared
//! by all. So this form, which has the fewest products, is the fastest.

use crate::field::Sliced;
use codekem_arch::{Block, Lanes, Vector, kernel};

/// The bits of a signed count up to twice [`MAX_DEGREE`](super::MAX_DEGREE).
const COUNT_BITS: usize = 11;

/// For each lane of `sequences`, which has 2t elements, finds the shortest linear recurrence.
/// Returns the lanes in which its length is exactly t.
///
/// In those, the t + 1 coefficients of `sigma` become its connection polynomial, which is the
/// characteristic polynomial reversed. `spare` has 3t + 1 elements.
pub fn connection_polynomials<L: Lanes, const M: usize>(
    l: L,
    sequences: &[Sliced<M>],
    sigma: &mut [Sliced<M>],
    spare: &mut [Sliced<M>],
) -> Block {
    let t = sequences.len() / 2;
    assert!(t <= super::MAX_DEGREE && sigma.len() == t + 1 && spare.len() == 3 * t + 1);
    let one = kernel!(l, Sliced::splat(l, 1));
    sigma.fill(Sliced::ZERO);
    spare.fill(Sliced::ZERO);
    (sigma[0], spare[2 * t]) = (one, one);

    // The inverse of the discrepancy at which the length last grew, and k − 2·length.
    let (mut inverse, mut slack) = (one, [Block::ZERO; COUNT_BITS]);
    for k in 0..2 * t {
        let mut discrepancy = sequences[k];
        for i in 1..=k.min(t) {
            discrepancy.add_product(l, &sigma[i], &sequences[k - i]);
        }
        let mut scale = discrepancy;
        scale.mul(l, &inverse);

        kernel!(l, {
            let grows = discrepancy.nonzero(l).and_not(l.load(&slack[COUNT_BITS - 1]));
            count_step(l, &mut slack, grows);
            discrepancy.invert(l);
            inverse.replace_if(l, grows, &discrepancy);

            // The earlier polynomial β is multiplied by x at each step: its window slides down.
            let beta = &mut spare[2 * t - 1 - k..];
            beta[0].0[0] = grows.block();
            for i in 1..=(k + 1).min(t) {
                let earlier = beta[i];
                beta[i].replace_if(l, grows, &sigma[i]);
                sigma[i].add_product(l, &scale, &earlier);
            }
        });
    }
    kernel!(l, l.splat(!0).and_not(Sliced(slack).nonzero(l)).block())
}

/// k − 2·length rises by one, or becomes its complement where the length becomes k + 1 − length.
#[inline(always)]
fn count_step<L: Lanes>(l: L, slack: &mut [Block; COUNT_BITS], grows: L::V) {
    let mut carry = l.splat(!0);
    for plane in slack {
        let bit = l.load(plane);
        *plane = (bit ^ (carry | grows)).block();
        carry = carry & bit;
    }
}
