//! Products of polynomials over GF(2), by Karatsuba's method. With y a power of x,
//!
//! ```text
//! (a₀ + a₁·y)(b₀ + b₁·y) = (1 + y)·(a₀b₀ + a₁b₁·y) + (a₀ + a₁)(b₀ + b₁)·y
//! ```
//!
//! It goes in stages:
//!
//! 1. [`toom`] splits the longest products into seven, by a better formula with more additions.
//! 2. [`halves`] splits a product until it fits the first-level cache.
//! 3. [`quarters`] splits that into products that run side by side, one to each word of a register.
//!    From there on no word moves between lanes.
//! 4. [`side_by_side`] splits those by halves again, until the rest fits in registers.
//!
//! # Contract
//!
//! Every stage takes two factors of one length, and writes a product of twice that. No branch or
//! address depends on their bits.

mod halves;
mod leaves;
mod quarters;
mod side_by_side;
mod toom;

use codekem_arch::{Block, Carryless, kernel};

/// Whether the processor may be one with little stack and no cache.
const IS_SMALL: bool = !cfg!(any(target_pointer_width = "64", target_family = "wasm"));

/// The blocks of `work` that factors of `n` blocks need, on any back end.
pub const fn work_blocks(n: usize) -> usize {
    if n >= toom::MIN_BLOCKS { toom::work_blocks(n) } else { 2 * n + karatsuba_blocks(n) }
}

/// Writes the product of `a` and `b` at the start of `work`.
pub fn multiply<C: Carryless>(unit: C, work: &mut [Block], a: &[Block], b: &[Block]) {
    if a.len() >= toom::MIN_BLOCKS {
        return toom::multiply(unit, work, a, b);
    }
    let (out, spare) = work.split_at_mut(2 * a.len());
    by_karatsuba(unit, out, a, b, spare)
}

/// The blocks of `spare` that [`by_karatsuba`] needs.
const fn karatsuba_blocks(n: usize) -> usize {
    const fn for_width(n: usize, width: usize) -> usize {
        if quarters::fits(n, width) {
            return quarters::spare_blocks(4 * n, width);
        }
        // The shorter half may be the one that fits, and so needs more.
        let each = max(for_width(n.div_ceil(2), width), for_width(n / 2, width));
        halves::spare_blocks(n, 1) + each
    }
    max(for_width(n, 1), for_width(n, 2))
}

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

fn by_karatsuba<C: Carryless>(
    unit: C,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
) {
    if quarters::fits(a.len(), side_by_side::width::<C>()) {
        return quarters::multiply(unit, 4 * a.len(), out, a, b, spare);
    }
    let half = |out: &mut _, a: &_, b: &_, spare: &mut _| by_karatsuba(unit, out, a, b, spare);
    kernel!(unit, halves::multiply(unit.lanes(), 1, out, a, b, spare, half))
}
