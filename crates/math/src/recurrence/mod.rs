//! The Berlekamp-Massey algorithm.
//!
//! The textbook form keeps a connection polynomial σ and an earlier one β, and spends most of
//! each step on the discrepancy, an inner product with the sequence S. Here the products σS
//! and βS are carried along instead, so that a step is just `γ·σ + d·β` on one array, with no
//! inner product and no division.
//!
//! After step k only 2t − 1 − k coefficients of σS matter, and σ has at most k + 1. So the two
//! share 2t cells: σS in front, σ behind it, and everything moves down a cell at each step.

mod sliced;

pub use sliced::connection_polynomials;

use crate::field::{Multiplier, Packed};
use codekem_arch::ct::Mask;
use codekem_arch::{Block, Lanes, Vector, kernel};

/// The highest degree that [`minimal_polynomial`] can find.
pub const MAX_DEGREE: usize = 320;

const MAX_COLUMNS: usize = 2 * MAX_DEGREE / Packed::LEN;

/// Finds the shortest linear recurrence of `sequence`, which has 2t elements, and returns its
/// length, a secret.
///
/// If that is at most t, the t + 1 coefficients of `polynomial` become a nonzero multiple of
/// the recurrence's characteristic polynomial, constant term first. For the syndromes of an
/// error, that is the locator, whose roots are the error's positions, zero included.
pub fn minimal_polynomial<L: Lanes, const M: usize>(
    l: L,
    sequence: &[u16],
    polynomial: &mut [u16],
) -> u64 {
    let t = sequence.len() / 2;
    assert!((1..=MAX_DEGREE).contains(&t) && sequence.len() == 2 * t && polynomial.len() == t + 1);
    let length = connection_polynomial::<L, M>(l, sequence, polynomial);

    // Reversing all of σ gives the answer times x^(t − length). Divide that out, bit by bit.
    polynomial.reverse();
    let excess = (t as u64).wrapping_sub(length);
    kernel!(l, {
        let mut shifted = [0; 2 * MAX_DEGREE + 1];
        for bit in 0..=t.ilog2() {
            let mask = Mask::low_bit(excess >> bit).word() as u16;
            shifted[..=t].copy_from_slice(polynomial);
            for (own, higher) in polynomial.iter_mut().zip(&shifted[1 << bit..]) {
                *own ^= mask & (*own ^ higher);
            }
        }
    });
    length
}

/// Writes the low coefficients of σ, and returns the length of its recurrence.
fn connection_polynomial<L: Lanes, const M: usize>(l: L, sequence: &[u16], out: &mut [u16]) -> u64 {
    // Cell c is element c / columns of column c % columns. Moving all cells down is then a
    // renaming of columns, and only one of them has to shift its bytes.
    let cells = sequence.len();
    let columns = cells.div_ceil(Packed::LEN);
    let mut storage = [[Packed::ZERO; MAX_COLUMNS]; 2];
    let [sigma, beta] = &mut storage;
    let (sigma, beta) = (&mut sigma[..columns], &mut beta[..columns]);

    // The first cell is kept apart, as `discrepancy`. σ starts as 1 and β as 0.
    let mut discrepancy = sequence[0];
    let mut rest = sequence[1..].iter().chain(&[1]);
    for row in 0..Packed::LEN {
        sigma.iter_mut().zip(&mut rest).for_each(|(column, &cell)| column.set(row, cell));
    }

    let mut length = 0;
    kernel!(l, {
        let mut gamma = Multiplier::<M>::new(l, 1);
        let mut boundary = ((cells - 1) / columns, (cells - 1) % columns);
        for k in 0..cells as u64 {
            let d = Multiplier::<M>::new(l, discrepancy);
            let grows = Mask::nonzero(discrepancy.into()) & Mask::less(2 * length, k + 1);
            length = grows.select(k + 1 - length, length);
            let grows = l.splat(grows.word());

            let first = step(l, &gamma, &d, grows, &sigma[0], &mut beta[0]);
            discrepancy = Packed([first[0].block(), first[1].block()]).get(0);
            for column in 1..columns {
                let next = step(l, &gamma, &d, grows, &sigma[column], &mut beta[column]);
                l.store_all(&mut sigma[column - 1].0, &next);
            }
            let last = [first[0].drop_first_byte(), first[1].drop_first_byte()];
            l.store_all(&mut sigma[columns - 1].0, &last);
            gamma.replace_if(l, grows, &d);

            // One cell passes from βS to β, whose constant term is zero.
            boundary = match boundary {
                (row, 0) => (row.saturating_sub(1), columns - 1),
                (row, column) => (row, column - 1),
            };
            clear(l, &mut beta[boundary.1], boundary.0);
        }
    });

    let rest = (0..Packed::LEN).flat_map(|row| sigma.iter().map(move |column| column.get(row)));
    out[0] = discrepancy;
    out[1..].iter_mut().zip(rest).for_each(|(coefficient, cell)| *coefficient = cell);
    length
}

/// Returns `γ·σ + d·β` for one column, and sets β to σ if the recurrence `grows`.
#[inline(always)]
fn step<L: Lanes, const M: usize>(
    l: L,
    gamma: &Multiplier<M>,
    d: &Multiplier<M>,
    grows: L::V,
    sigma: &Packed,
    beta: &mut Packed,
) -> [L::V; 2] {
    let (s, b) = (l.load_all(&sigma.0), l.load_all(&beta.0));
    l.store_all(&mut beta.0, &[b[0] ^ (grows & (b[0] ^ s[0])), b[1] ^ (grows & (b[1] ^ s[1]))]);
    d.mul_add(l, b, gamma.mul_add(l, s, [l.zero(); 2]))
}

/// Clears one element with whole-vector stores, which the next load need not wait for.
#[inline(always)]
fn clear<L: Lanes>(l: L, column: &mut Packed, row: usize) {
    const ONE_BYTE: &[Block; Packed::LEN] = &{
        let mut masks = [Block::ZERO; Packed::LEN];
        let mut i = 0;
        while i < Packed::LEN {
            masks[i].0[i] = 0xff;
            i += 1;
        }
        masks
    };
    let (mask, [low, high]) = (l.load(&ONE_BYTE[row]), l.load_all(&column.0));
    l.store_all(&mut column.0, &[low.and_not(mask), high.and_not(mask)]);
}
