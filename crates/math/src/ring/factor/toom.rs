//! Toom and Cook's method, transposed: seven products of a quarter the size.
//!
//! Let uⱼ be the quarters of b from the last to the first, and Hₖ be A read from k − 3 quarters on.
//! Quarter i of the window is then Σⱼ Hᵢ₊ⱼ·uⱼ. There are seven series C with Hₖ = Σ zᵏ·C, summed
//! over the points z, so that quarter is also Σ zⁱ·C·(Σⱼ zʲ·uⱼ).
//!
//! The points are 0, ∞ and five powers of x, so to multiply by one is to shift by a few bits. Where
//! z is a negative power, zʲ stands for zʲ⁻³, and C makes up for it.

use codekem_arch::{Block, Carryless, Lanes, Vector, kernel, unroll};

/// The fewest words at which the two products saved outweigh the shifts.
pub const MIN_WORDS: usize = 200;

/// The points other than 0 and ∞, as exponents of x.
const EXPONENTS: [isize; 5] = [0, 1, -1, 2, -2];
const POINTS: usize = EXPONENTS.len() + 2;

/// The side for so many words: four quarters and one row.
pub const fn side(words: usize) -> usize {
    words.next_multiple_of(4) + 1
}

/// Shifts make each of the seven products a word longer than a quarter. Its window starts that much
/// earlier.
const fn inner_side(side: usize) -> usize {
    super::side(side / 4 + 1)
}

pub const fn leaves(side: usize) -> usize {
    POINTS * super::leaves(inner_side(side))
}

/// Finds each C, and writes its leaves: those of 0, of the [`EXPONENTS`], and of ∞.
pub fn expand(series: &[u64], leaves: &mut [u64], spare: &mut [u64]) {
    let n = series.len().div_ceil(2);
    let (quarter, inner) = (n / 4, inner_side(n));

    // Each Hₖ from its word −inner − 2 on. Shifts spoil the word at either end, which is then
    // dropped. Words outside `series` reach no part of the window.
    let len = 2 * inner + 1;
    let (all, spare) = spare.split_at_mut(POINTS * len);
    for (k, h) in all.chunks_mut(len).enumerate() {
        for (i, word) in h.iter_mut().enumerate() {
            let at = (n + k * quarter + i).checked_sub(3 * quarter + inner + 2);
            *word = at.and_then(|at| series.get(at)).map_or(0, |&word| word);
        }
    }

    // H₁ to H₅ do not involve 0 and ∞. They become z·C for the other points.
    let (at_zero, rest) = all.split_at_mut(len);
    let (middle, at_infinity) = rest.split_at_mut(EXPONENTS.len() * len);
    solve_vandermonde(middle, len);
    for (c, exponent) in middle.chunks_mut(len).zip(EXPONENTS) {
        add_shifted(at_zero, c, -exponent);
        add_shifted(at_infinity, c, 5 * exponent);
        shift(c, if exponent < 0 { 5 * exponent } else { -exponent });
    }
    for (c, leaves) in all.chunks(len).zip(leaves.chunks_mut(super::leaves(inner))) {
        super::expand(&c[1..len - 1], leaves, spare);
    }
}

/// Given Σ zᵏ·D for k from 0 to 4, finds the D of each z, by Björck and Pereyra's method.
fn solve_vandermonde(series: &mut [u64], len: usize) {
    let count = EXPONENTS.len();
    for step in 0..count - 1 {
        for k in (step + 1..count).rev() {
            let (previous, own) = series[(k - 1) * len..][..2 * len].split_at_mut(len);
            add_shifted(own, previous, EXPONENTS[step]);
        }
    }
    for step in (0..count - 1).rev() {
        for k in step + 1..count {
            let (previous, own) = series[(k - 1) * len..][..2 * len].split_at_mut(len);
            divide(own, EXPONENTS[k], EXPONENTS[k - step - 1]);
            add_shifted(previous, own, 0);
        }
    }
}

/// A word of a series times x^`by`, from that word of the series and its neighbours.
#[inline(always)]
fn shifted([before, word, after]: [u64; 3], by: isize) -> u64 {
    match by {
        0 => word,
        1.. => word << by | before >> (64 - by),
        _ => word >> -by | after << (64 + by),
    }
}

/// Adds x^`by` times `series`.
fn add_shifted(sum: &mut [u64], series: &[u64], by: isize) {
    let last = series.len() - 1;
    sum[0] ^= shifted([0, series[0], series[1]], by);
    for (sum, words) in sum[1..].iter_mut().zip(series.windows(3)) {
        *sum ^= shifted([words[0], words[1], words[2]], by);
    }
    sum[last] ^= shifted([series[last - 1], series[last], 0], by);
}

/// Multiplies by x^`by`.
fn shift(series: &mut [u64], by: isize) {
    let mut before = 0;
    for i in 0..series.len() {
        let words = [before, series[i], series.get(i + 1).map_or(0, |&after| after)];
        (before, series[i]) = (series[i], shifted(words, by));
    }
}

/// Divides by x^a + x^b. Modulo x⁶⁴, the inverse of 1 + y is (1 + y)(1 + y²)(1 + y⁴) and so on.
fn divide(series: &mut [u64], a: isize, b: isize) {
    shift(series, -a.min(b));
    let (gap, mut before) = (a.abs_diff(b) as u32, 0);
    for word in series {
        *word ^= before >> (64 - gap);
        for doublings in 0..6 {
            *word ^= word.unbounded_shl(gap << doublings);
        }
        before = *word;
    }
}

pub fn multiply<C: Carryless>(
    unit: C,
    out: &mut [Block],
    b: &[Block],
    leaves: &[u64],
    spare: &mut [Block],
) {
    let (l, quarter, inner) = (unit.lanes(), b.len() / 4, inner_side(b.len()));
    let (value, spare) = spare.split_at_mut(inner);
    let (product, spare) = spare.split_at_mut(inner + 1);
    out[..b.len()].fill(Block::ZERO);
    value[quarter..].fill(Block::ZERO);

    for (point, leaves) in leaves.chunks(leaves.len() / POINTS).enumerate() {
        // Both from the quarter that this point shifts least, to the one that it shifts most.
        let (mut rest, exponent) = (&mut out[1..], EXPONENTS.get(point.wrapping_sub(1)));
        let mut u = [3, 2, 1, 0].map(|j| &b[j * quarter..][..quarter]);
        let mut sums = [(); 4].map(|()| rest.split_off_mut(..quarter).expect("there are four"));
        if point == POINTS - 1 || exponent.is_some_and(|&exponent| exponent < 0) {
            u.reverse();
            sums.reverse();
        }
        macro_rules! term {
            ($parts:literal, $step:literal) => {{
                evaluate::<_, $parts, $step>(l, value, u);
                super::multiply(unit, product, value, leaves, spare);
                add_multiples::<_, $parts, $step>(l, sums, &product[1..]);
            }};
        }
        match exponent.map(|exponent| exponent.abs()) {
            None => term!(1, 0),
            Some(0) => term!(4, 0),
            Some(1) => term!(4, 1),
            Some(_) => term!(4, 2),
        }
    }
}

/// Writes Σ x^(STEP·j)·uⱼ over the first PARTS of u.
fn evaluate<L: Lanes, const PARTS: usize, const STEP: usize>(
    l: L,
    value: &mut [Block],
    u: [&[Block]; 4],
) {
    kernel!(l, {
        let (len, mut carry) = (u[0].len(), l.zero());
        let (value, u) = (&mut value[..=len], u.map(|part| &part[..len]));
        for i in 0..len {
            let mut sum = core::mem::replace(&mut carry, l.zero());
            unroll!(j in [0 1 2 3] {
                if j < PARTS {
                    let row = l.load(&u[j][i]);
                    sum ^= row.shl(STEP * j);
                    if STEP * j > 0 {
                        carry ^= row.shr(64 - STEP * j);
                    }
                }
            });
            value[i] = sum.block();
        }
        value[len] = carry.block();
    })
}

/// Adds x^(STEP·i) times a product to sum i, for the first PARTS. The product starts a row early.
fn add_multiples<L: Lanes, const PARTS: usize, const STEP: usize>(
    l: L,
    sums: [&mut [Block]; 4],
    product: &[Block],
) {
    kernel!(l, {
        let len = sums[0].len();
        let (product, sums) = (&product[..=len], sums.map(|sum| &mut sum[..len]));
        for k in 0..len {
            let (before, row) = (l.load(&product[k]), l.load(&product[k + 1]));
            unroll!(i in [0 1 2 3] {
                if i < PARTS {
                    let mut sum = l.load(&sums[i][k]) ^ row.shl(STEP * i);
                    if STEP * i > 0 {
                        sum ^= before.shr(64 - STEP * i);
                    }
                    sums[i][k] = sum.block();
                }
            });
        }
    })
}
