//! From one product to eight that run side by side.
//!
//! A factor of n blocks has quarters a₀ to a₃ of n words. Two steps of Karatsuba's method give nine
//! products of n words:
//!
//! | Group | Factors |
//! |---|---|
//! | Singles | a₀, a₁, a₂, a₃ |
//! | Pairs | a₀ + a₁, a₁ + a₃, a₂ + a₀, a₃ + a₂ |
//! | Centre | a₀ + a₁ + a₂ + a₃ |
//!
//! The first two groups fill the four words of a block each. The centre is a product like the
//! whole, of a quarter the size.

use super::side_by_side::{self, width};
use super::{IS_SMALL, max};
use crate::transpose::{load_transposed, transpose_words};
use codekem_arch::{Block, Carryless, Lanes, Vector, kernel};
use core::array::from_fn;

/// The most blocks in a factor's rows. Small processors have little stack, and no cache to fill.
const MAX_BLOCKS: usize = if IS_SMALL { 18 } else { 81 };

/// Factors of up to this many words have too few for a block in each quarter.
const MAX_ALONE: usize = 12;

/// The word that each word of a row of singles is added to, to make the pairs.
const PARTNERS: [usize; 4] = [1, 3, 0, 2];

/// Whether factors of `n` blocks are short enough.
pub const fn fits(n: usize, width: usize) -> bool {
    n * width <= MAX_BLOCKS
}

/// The blocks of `spare` that factors of this many words need.
pub const fn spare_blocks(words: usize, width: usize) -> usize {
    if words <= MAX_ALONE {
        return 4 * words * width + side_by_side::spare_blocks(words, width);
    }
    let n = words.div_ceil(4);
    let (rows, centre, products) = (4 * n * (width - 1), 4 * n.div_ceil(4), 4 * n);
    let inner = max(side_by_side::spare_blocks(n, width), spare_blocks(n, width));
    width - 1 + rows + centre + products + inner
}

/// Writes the product of `a` and `b`, whose last block is zero after the first `words` of all.
pub fn multiply<C: Carryless>(
    unit: C,
    words: usize,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    mut spare: &mut [Block],
) {
    if words <= MAX_ALONE {
        return alone(unit, words, out, a, b, spare);
    }
    let (l, n) = (unit.lanes(), a.len());
    let misalignment = spare.as_ptr().addr() / size_of::<Block>() % width::<C>();
    let mut take = |blocks| spare.split_off_mut(..blocks).expect("the caller gives enough");
    let (products, rows) = match width::<C>() {
        // Rows of singles borrow the place of the product, and rows of pairs that of the singles'.
        1 => (take(4 * n), &mut out[..2 * n]),
        // A row has both groups, and is aligned to its size.
        _ => (&mut take(misalignment + 4 * n)[misalignment..], take(4 * n)),
    };
    let (a_rows, b_rows) = rows.split_at_mut(n * width::<C>());
    let [centre, a_centre, b_centre] = [2, 1, 1].map(|count| take(count * n.div_ceil(4)));
    let (first_half, second_half) = products.split_at_mut(2 * n);
    let (a_pairs, b_pairs) = first_half.split_at_mut(n);
    gather::<C>(l, a_rows, a_pairs, a_centre, a);
    gather::<C>(l, b_rows, b_pairs, b_centre, b);

    multiply(unit, n, centre, a_centre, b_centre, spare);
    if width::<C>() == 1 {
        side_by_side::multiply(unit, second_half, a_pairs, b_pairs, spare);
    }
    side_by_side::multiply(unit, products, a_rows, b_rows, spare);
    scatter::<C>(l, &mut out[..2 * n], products, centre);
}

/// The starts of blocks that cover `n ≥ 4` words. The last may overlap the one before it.
#[inline(always)]
fn block_starts(n: usize) -> impl Iterator<Item = usize> {
    (0..n.div_ceil(4)).map(move |i| (4 * i).min(n - 4))
}

/// Writes the singles of a factor, its pairs and its centre. Pairs go into `rows` if those have room.
fn gather<C: Carryless>(
    l: C::L,
    rows: &mut [Block],
    pairs: &mut [Block],
    centre: &mut [Block],
    factor: &[Block],
) {
    kernel!(l, {
        let (n, width) = (factor.len(), width::<C>());
        let words: &[Word] = bytemuck::cast_slice(factor);
        let quarters = [0, 1, 2, 3].map(|i| &words[i * n..][..n]);
        centre[centre.len() - 1] = Block::ZERO;
        let centre = &mut bytemuck::cast_slice_mut(centre)[..n];
        let (rows, pairs) = (&mut rows[..n * width], &mut pairs[..n]);
        for start in block_starts(n) {
            let mut parts = [l.zero(); 4];
            for i in 0..4 {
                parts[i] = load(l, quarters[i], start);
            }
            store(centre, start, parts[0] ^ parts[1] ^ parts[2] ^ parts[3]);
            transpose_words(&mut parts);
            let (rows, pairs) =
                (&mut rows[start * width..(start + 4) * width], &mut pairs[start..start + 4]);
            for (i, singles) in parts.into_iter().enumerate() {
                rows[i * width] = singles.block();
                let place = if width == 1 { &mut pairs[i] } else { &mut rows[i * width + 1] };
                *place = (singles ^ singles.arrange(PARTNERS)).block();
            }
        }
    })
}

/// Writes the eight parts of the product. With Sᵢ the products of singles, Pᵢⱼ those of pairs and C
/// that of the centre, it is
///
/// ```text
/// (1 + y²)·((1 + y)·(S₀ + S₁y + S₂y² + S₃y³) + P₀₁y + P₂₃y³) + (1 + y)·(P₀₂y² + P₁₃y³) + Cy³
/// ```
fn scatter<C: Carryless>(l: C::L, out: &mut [Block], products: &[Block], centre: &[Block]) {
    kernel!(l, {
        let (n, width) = (out.len() / 2, width::<C>());
        let mut rest: &mut [Word] = bytemuck::cast_slice_mut(out);
        let parts: [_; 8] = from_fn(|_| rest.split_off_mut(..n).expect("a block has four words"));

        // Each product has a low part, and a high one that counts y times as much.
        let centre: &[Word] = bytemuck::cast_slice(centre);
        let (centre_low, centre_high) = (&centre[..n], &centre[n..][..n]);
        let rows = |first: usize| &products[first * width..][..n * width];
        let (singles, pairs) = (
            [rows(0), rows(n)],
            if width == 1 { [rows(2 * n), rows(3 * n)] } else { [rows(0), rows(n)] },
        );

        for start in block_starts(n) {
            let (low, high) =
                (columns::<C>(l, singles[0], start, 0), columns::<C>(l, singles[1], start, 0));
            let s = [low[0], low[1] ^ high[0], low[2] ^ high[1], low[3] ^ high[2], high[3]];
            let mut first = [s[0], s[0] ^ s[1], s[1] ^ s[2], s[2] ^ s[3], s[3] ^ s[4], s[4]];
            store(parts[0], start, first[0]);
            store(parts[7], start, first[5]);

            let [p01, p13, p02, p23] = columns::<C>(l, pairs[0], start, width - 1);
            (first[1], first[3]) = (first[1] ^ p01, first[3] ^ p23);
            store(parts[1], start, first[1]);

            let [p01_high, p13_high, p02_high, p23_high] =
                columns::<C>(l, pairs[1], start, width - 1);
            (first[2], first[4]) = (first[2] ^ p01_high, first[4] ^ p23_high);
            let inner = p02_high ^ p13;
            let (c, c_high) = (load(l, centre_low, start), load(l, centre_high, start));
            store(parts[2], start, first[0] ^ first[2] ^ p02);
            store(parts[3], start, first[1] ^ first[3] ^ p02 ^ inner ^ c);
            store(parts[4], start, first[2] ^ first[4] ^ inner ^ p13_high ^ c_high);
            store(parts[5], start, first[3] ^ first[5] ^ p13_high);
            store(parts[6], start, first[4]);
        }
    })
}

/// Four words, from `start` on, of each product in the block at `place` of the rows.
#[cfg_attr(not(unoptimized), inline(always))]
fn columns<C: Carryless>(
    l: C::L,
    rows: &[Block],
    start: usize,
    place: usize,
) -> [<C::L as Lanes>::V; 4] {
    let rows = &rows[start * width::<C>()..(start + 4) * width::<C>()];
    load_transposed(l, from_fn(|i| &rows[i * width::<C>() + place].0))
}

type Word = [u8; 8];

#[inline(always)]
fn four_words(words: &[Word], start: usize) -> &[u8; 32] {
    &words[start..start + 4].as_flattened().as_chunks().0[0]
}

#[inline(always)]
fn load<L: Lanes>(l: L, words: &[Word], start: usize) -> L::V {
    l.load(four_words(words, start))
}

#[inline(always)]
fn store<V: Vector>(words: &mut [Word], start: usize, vector: V) {
    words[start..start + 4].as_flattened_mut().copy_from_slice(&*vector.block());
}

/// A product too short to split. It takes the first word of each row, and leaves the others idle.
fn alone<C: Carryless>(
    unit: C,
    words: usize,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
) {
    let (l, blocks) = (unit.lanes(), words * width::<C>());
    let (rows, spare) = spare.split_at_mut(2 * blocks);
    let ((a_rows, b_rows), (product, spare)) =
        (rows.split_at_mut(blocks), spare.split_at_mut(2 * blocks));
    kernel!(l, {
        for i in 0..blocks {
            let word = i / width::<C>();
            a_rows[i] = l.splat(a[word / 4].word(word % 4)).block();
            b_rows[i] = l.splat(b[word / 4].word(word % 4)).block();
        }
    });
    side_by_side::multiply(unit, product, a_rows, b_rows, spare);
    for i in 0..2 * words {
        out[i / 4].set_word(i % 4, product[i * width::<C>()].word(0));
    }
}
