//! Toom and Cook's method: seven products of a quarter the length, where Karatsuba's has nine.
//!
//! A factor of n blocks has quarters of n words, and is a cubic in y = x^64n. The product
//! c₀ + c₁y + … + c₆y⁶ is found from its values at seven points. With w = x⁶⁴, they are 0, 1, ∞, and
//! z and 1/z for both z = w and z = w + 1. So to multiply by a point is to move whole words and add.

use super::{IS_SMALL, by_karatsuba, karatsuba_blocks, max};
use codekem_arch::{Block, Carryless, Lanes, Vector, kernel, unroll};
use core::array::from_fn;

/// The fewest blocks at which the two products saved outweigh the additions. On small processors
/// they do not make up for the stack that this takes, and in WebAssembly they cost more.
pub const MIN_BLOCKS: usize = if IS_SMALL {
    1 << 12
} else if cfg!(target_family = "wasm") {
    64
} else {
    120
};

/// A polynomial in w, by its bits.
type Multiplier = u8;
const ONE: Multiplier = 1;

/// The powers of w and of w + 1, up to the sixth.
const W: [Multiplier; 7] = [1, 0b10, 0b100, 0b1000, 0b1_0000, 0b10_0000, 0b100_0000];
const V: [Multiplier; 7] = [1, 0b11, 0b101, 0b1111, 0b1_0001, 0b11_0011, 0b101_0101];

/// What multiplies each quarter at each point. The values at 1/z are taken z³ times.
const POINTS: [[Multiplier; 4]; 7] = [
    [ONE, 0, 0, 0],
    [0, 0, 0, ONE],
    [ONE; 4],
    [W[0], W[1], W[2], W[3]],
    [W[3], W[2], W[1], W[0]],
    [V[0], V[1], V[2], V[3]],
    [V[3], V[2], V[1], V[0]],
];

/// There is a slot of memory for each point, and one to spare.
const SLOTS: usize = POINTS.len() + 1;

/// The blocks of zeros around a polynomial, so that it can be read some words early or late.
const BEFORE: usize = 2;
const AFTER: usize = 1;

/// The blocks in a factor's value at a point, which is three words longer than a quarter.
const fn value_blocks(n: usize) -> usize {
    (n + 3).div_ceil(4)
}

/// The blocks that hold a product of two such values, and its margins.
const fn slot_blocks(n: usize) -> usize {
    BEFORE + 2 * value_blocks(n) + AFTER
}

/// The blocks of `work` that factors of `n` blocks need.
pub const fn work_blocks(n: usize) -> usize {
    max(2 * n + 1, karatsuba_blocks(value_blocks(n))) + SLOTS * slot_blocks(n)
}

/// Writes the product of `a` and `b` at the start of `work`.
pub fn multiply<C: Carryless>(unit: C, work: &mut [Block], a: &[Block], b: &[Block]) {
    let (l, n) = (unit.lanes(), a.len());
    let (len, slot) = (value_blocks(n), slot_blocks(n));
    let (front, slots) = work.split_at_mut(work.len() - SLOTS * slot);
    let mut slots: [_; SLOTS] = cut(slots, slot);

    // Each slot but the first takes both factors' values at a point.
    let [_, values @ ..] = &mut slots;
    evaluate(l, values.each_mut().map(|slot| &mut slot[BEFORE..][..len]), a, front);
    evaluate(l, values.each_mut().map(|slot| &mut slot[BEFORE + len..][..len]), b, front);

    // Their product goes to the slot before.
    for point in 0..POINTS.len() {
        let (before, after) = slots.split_at_mut(point + 1);
        let (a, b) = after[0][BEFORE..][..2 * len].split_at(len);
        by_karatsuba(unit, &mut before[point][BEFORE..], a, b, front);
    }
    let [products @ .., _] = slots;
    interpolate(l, n, products, front);
}

/// `N` polynomials of `blocks` each, with their margins cleared.
fn cut<const N: usize>(memory: &mut [Block], blocks: usize) -> [&mut [Block]; N] {
    let mut pieces = memory.chunks_exact_mut(blocks);
    from_fn(|_| {
        let piece = pieces.next().expect("the caller gives enough");
        piece[..BEFORE].fill(Block::ZERO);
        piece[blocks - AFTER..].fill(Block::ZERO);
        piece
    })
}

/// Writes the value of `factor` at each point.
fn evaluate<L: Lanes>(
    l: L,
    values: [&mut [Block]; POINTS.len()],
    factor: &[Block],
    spare: &mut [Block],
) {
    let (n, len) = (factor.len(), values[0].len());
    let mut quarters: [_; 4] = cut(spare, BEFORE + len + AFTER);
    for (quarter, words) in
        quarters.iter_mut().zip(bytemuck::cast_slice::<_, u64>(factor).chunks(n))
    {
        quarter[BEFORE + n / 4..].fill(Block::ZERO);
        bytemuck::cast_slice_mut(&mut quarter[BEFORE..])[..n].copy_from_slice(words);
    }
    kernel!(l, {
        let quarters = quarters.map(|quarter| &quarter[..BEFORE + len + AFTER]);
        let values = values.map(|value| &mut value[..len]);
        for i in 0..len {
            let mut at_points = [l.zero(); POINTS.len()];
            unroll!(point in [0 1 2 3 4 5 6] {
                unroll!(j in [0 1 2 3] {
                    at_points[point] ^= multiple(l, quarters[j], POINTS[point][j], i, 0);
                });
            });
            for point in 0..POINTS.len() {
                values[point][i] = at_points[point].block();
            }
        }
    })
}

/// Fills a slot with a sum of multiples of others, over w^`down` and 1 + w^`period`. A period of 0
/// stands for no such divisor. The divisions leave no remainder.
macro_rules! combine {
    ($l:expr, $slot:ident = $($multiplier:expr, $term:ident);+ => down $down:literal, period $period:literal) => {
        kernel!($l, {
            let (mut last, len) = ($l.zero(), $slot.len());
            $(let $term = &$term[..len];)+
            for i in 0..len - BEFORE - AFTER {
                let sum = $l.zero() $(^ multiple($l, $term, $multiplier, i, $down))+;
                last = divide::<_, $period>($l, sum, last);
                $slot[BEFORE + i] = last.block();
            }
        })
    };
    ($l:expr, $slot:ident = $($multiplier:expr, $term:ident);+) => {
        combine!($l, $slot = $($multiplier, $term);+ => down 0, period 0)
    };
}

/// Writes the product at the start of `front`, from its values at the [`POINTS`].
fn interpolate<L: Lanes>(
    l: L,
    n: usize,
    values: [&mut [Block]; POINTS.len()],
    front: &mut [Block],
) {
    let [c0, c6, at_one, at_w, over_w, at_v, over_v] = values;
    let [ends, of_w, of_v] = cut(front, slot_blocks(n));

    // With s = c₁ + c₅ and t = c₂ + c₄, the values at z and 1/z add up to
    //     (c₀ + c₆)·(1 + z⁶) + z·(1 + z²)·(s·(1 + z²) + t·z).
    // So the last bracket is known for both z, which gives s and t. The value at 1 gives c₃.
    combine!(l, ends = ONE, c0; ONE, c6);
    combine!(l, of_w = ONE, at_w; ONE, over_w; ONE ^ W[6], ends => down 1, period 2);
    combine!(l, of_v = ONE, at_v; ONE, over_v; ONE ^ V[6], ends => down 2, period 1);
    let (s, c3) = (over_w, over_v);
    combine!(l, c3 = ONE, at_one; ONE, ends; ONE, of_w; ONE, of_v);
    let t = at_one;
    solve(l, s, t, of_w, of_v);

    // The value at z is
    //     c₀ + c₃z³ + t·z⁴ + s·z⁵ + c₆z⁶ + z·(1 + z²)·(c₁·(1 + z²) + c₂·z),
    // and the same steps give c₁ and c₂.
    combine!(l, of_w = ONE, at_w; ONE, c0; W[3], c3; W[4], t; W[5], s; W[6], c6 => down 1, period 2);
    combine!(l, of_v = ONE, at_v; ONE, c0; V[3], c3; V[4], t; V[5], s; V[6], c6 => down 2, period 1);
    let (c1, c2) = (at_w, at_v);
    solve(l, c1, c2, of_w, of_v);

    // Each coefficient has 2n words, so it reaches into the next part of the product.
    let words: &mut [[u8; 8]] = bytemuck::cast_slice_mut(front);
    let [c0, c1, c2, c3, t, s, c6] = [c0, c1, c2, c3, t, s, c6]
        .map(|slot| bytemuck::cast_slice::<_, u8>(&slot[BEFORE..]))
        .map(|bytes| [bytes, &bytes[8 * n..]]);
    write_sum(l, words, n, [c0[0]]);
    write_sum(l, &mut words[n..], n, [c0[1], c1[0]]);
    write_sum(l, &mut words[2 * n..], n, [c1[1], c2[0]]);
    write_sum(l, &mut words[3 * n..], n, [c2[1], c3[0]]);
    write_sum(l, &mut words[4 * n..], n, [c3[1], c2[0], t[0]]);
    write_sum(l, &mut words[5 * n..], n, [c2[1], t[1], c1[0], s[0]]);
    write_sum(l, &mut words[6 * n..], n, [c1[1], s[1], c6[0]]);
    write_sum(l, &mut words[7 * n..], n, [c6[1]]);
}

/// Finds p and q, given p·(1 + z²) + q·z for z = w and for z = w + 1. Those add up to p + q.
fn solve<L: Lanes>(l: L, p: &mut [Block], q: &mut [Block], of_w: &[Block], of_v: &[Block]) {
    combine!(l, p = ONE ^ W[2], of_w; W[1] ^ W[2], of_v => down 0, period 3);
    combine!(l, q = ONE, of_w; ONE, of_v; ONE, p);
}

/// Block `i` of multiplier·polynomial / w^`down`, for a polynomial with margins.
#[cfg_attr(not(unoptimized), inline(always))]
fn multiple<L: Lanes>(
    l: L,
    polynomial: &[Block],
    multiplier: Multiplier,
    i: usize,
    down: usize,
) -> L::V {
    let nearby = bytemuck::cast_slice(&polynomial[i..][..BEFORE + 1 + AFTER]);
    let mut sum = l.zero();
    unroll!(up in [0 1 2 3 4 5 6] {
        if multiplier >> up & 1 != 0 {
            sum ^= l.load_at(nearby, 8 * (4 * BEFORE + down - up));
        }
    });
    sum
}

/// The block after `last` of a quotient by 1 + w^PERIOD. Each of its words is the dividend's, plus
/// its own of PERIOD words before.
#[cfg_attr(not(unoptimized), inline(always))]
fn divide<L: Lanes, const PERIOD: usize>(l: L, dividend: L::V, last: L::V) -> L::V {
    match PERIOD {
        1 => {
            let pairs = dividend ^ move_up::<L, 1>(l, dividend);
            pairs ^ move_up::<L, 2>(l, pairs) ^ last.arrange([3; 4])
        }
        2 => dividend ^ move_up::<L, 2>(l, dividend) ^ last.arrange([2, 3, 2, 3]),
        3 => dividend ^ move_up::<L, 3>(l, dividend) ^ last.arrange([1, 2, 3, 1]),
        _ => dividend,
    }
}

/// Moves words up by `BY` places, and clears the first.
#[inline(always)]
fn move_up<L: Lanes, const BY: usize>(l: L, words: L::V) -> L::V {
    let kept: [u64; 4] = from_fn(|i| if i < BY { 0 } else { !0 });
    words.arrange(from_fn(|i| i.saturating_sub(BY))) & l.load(&bytemuck::cast(kept))
}

/// Writes `n` words of a sum, and up to three more of no meaning.
fn write_sum<L: Lanes, const N: usize>(l: L, words: &mut [[u8; 8]], n: usize, terms: [&[u8]; N]) {
    kernel!(l, {
        let blocks = &mut words.as_flattened_mut().as_chunks_mut().0[..n.div_ceil(4)];
        let terms = terms.map(|term| &term.as_chunks().0[..blocks.len()]);
        for i in 0..blocks.len() {
            let mut sum = l.zero();
            for term in terms {
                sum ^= l.load(&term[i]);
            }
            blocks[i] = sum.block().0;
        }
    })
}
