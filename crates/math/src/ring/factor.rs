//! Many products with one factor, four at a time.
//!
//! Cut the bits of the factor, repeated without end, into words aₖ. A product's word i then comes
//! from Σⱼ aᵢ₋ⱼ·bⱼ, with nothing to reduce. With b reversed, that is a Hankel matrix H times a
//! vector v. Split into K parts, it takes K(K + 1)/2 products of a K-th the size:
//!
//! ```text
//! outᵢ = (Σⱼ Hᵢ₊ⱼ)·vᵢ + Σⱼ≠ᵢ Hᵢ₊ⱼ·(vᵢ + vⱼ)
//! ```
//!
//! This is Karatsuba's method transposed, so that its costliest additions fall on the factor and
//! are done once. A vector holds the same word of four elements, and no shuffle precedes a product.

use super::Ring;
use crate::transpose::trade;
use codekem_arch::{
    Block, Carryless, Lanes, Scratch, Vector, dispatch, dispatch_carryless, kernel, unroll,
};

/// The parts i < j, for K up to 3.
const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// An element of a ring, expanded for many products. It may be secret.
pub struct Factor<'a> {
    ring: Ring,
    /// The matrices of one entry at which the splitting ends, in the order of their use.
    leaves: &'a [u64],
}

/// The side of the matrix: 16 or 18 times a power of two. Its first row gives only a carry.
const fn side(r: usize) -> usize {
    let least = 4 * Ring::blocks_for(r) + 1;
    let (even, odd) =
        (least.div_ceil(16).next_power_of_two(), least.div_ceil(18).next_power_of_two());
    if odd < even { 18 * odd } else { 16 * even }
}

/// Into how many parts a side is split.
const fn parts(side: usize) -> usize {
    if side.is_multiple_of(2) { 2 } else { 3 }
}

const fn leaves(side: usize) -> usize {
    let k = parts(side);
    if side == 1 { 1 } else { k * (k + 1) / 2 * leaves(side / k) }
}

impl<'a> Factor<'a> {
    /// How many products are made at once.
    pub const WAYS: usize = 4;

    /// The blocks that a factor keeps, in the ring with `r` coefficients.
    pub const fn blocks(r: usize) -> usize {
        Scratch::blocks_for::<u64>(leaves(side(r)))
    }

    /// The scratch that making one needs besides, and that [`add_products`](Self::add_products) needs.
    pub const fn working_blocks(r: usize) -> usize {
        4 * side(r) + 32
    }

    /// Expands `element`.
    pub fn new(ring: Ring, element: &[Block], scratch: &mut Scratch<'a>) -> Self {
        let n = side(ring.r);
        let leaves = scratch.take(leaves(n));
        let mut scratch = scratch.lend();

        // Entry k is word k − n of the repeated factor.
        let start = ring.r - 64 * n % ring.r;
        let repeated = scratch.take(ring.blocks() + n / 2 + 2);
        ring.repeat(element, repeated);
        let bytes: &[u8] = bytemuck::cast_slice(repeated);
        let entries: &mut [u64] = scratch.take(2 * n - 1);
        for (entry, bytes) in entries.iter_mut().zip(bytes[start / 8..].windows(16).step_by(8)) {
            *entry = (u128::from_le_bytes(bytes.as_chunks().0[0]) >> (start % 8)) as u64;
        }
        expand(entries, leaves, scratch.take(2 * n));
        Self { ring, leaves }
    }

    /// Adds the product of this factor and each of `others` to its sum.
    pub fn add_products(
        &self,
        mut sums: [&mut [Block]; Factor::WAYS],
        others: [&[Block]; Factor::WAYS],
        mut scratch: Scratch,
    ) {
        let (ring, n) = (self.ring, side(self.ring.r));
        let (v, out): (&mut [Block], _) = (scratch.take(n), scratch.take(n + 1));
        let (unused, used) = v.split_at_mut(n - 4 * ring.blocks());
        unused.fill(Block::ZERO);
        dispatch!(ring.backend, |l| kernel!(l, {
            for (i, words) in used.as_chunks_mut().0.iter_mut().rev().enumerate() {
                let [a, b, c, d] = transpose(l, &others.map(|other| other[i]));
                l.store_all(words, &[d, c, b, a]);
            }
        }));
        let spare = scratch.take(2 * n + 31);
        dispatch_carryless!(ring.backend, |unit| multiply(unit, out, v, self.leaves, spare));
        dispatch!(ring.backend, |l| kernel!(l, {
            for (i, words) in out[1..].as_chunks().0[..ring.blocks()].iter().enumerate() {
                for (sum, product) in sums.iter_mut().zip(transpose(l, words)) {
                    sum[i] = (l.load(&sum[i]) ^ product).block();
                }
            }
        }));
        sums.into_iter().for_each(|sum| ring.truncate(sum));
    }
}

/// Trades the words of four blocks, as the entries of a square.
#[inline(always)]
fn transpose<L: Lanes>(l: L, blocks: &[Block; 4]) -> [L::V; 4] {
    let mut words = l.load_all(blocks);
    trade(&mut words, 0, 6);
    trade(&mut words, 1, 7);
    words
}

/// Writes the leaves of the Hankel matrix with these entries.
fn expand(entries: &[u64], leaves: &mut [u64], spare: &mut [u64]) {
    match *entries {
        [a, b, c] => return leaves.copy_from_slice(&[a ^ b, b ^ c, b]),
        [a, b, c, d, e] => {
            return leaves.copy_from_slice(&[a ^ b ^ c, b ^ c ^ d, c ^ d ^ e, b, c, d]);
        }
        _ => {}
    }
    let n = entries.len().div_ceil(2);
    let (k, m) = if parts(n) == 2 { (2, n / 2) } else { (3, n / 3) };
    let part = |i: usize| &entries[i * m..][..2 * m - 1];
    let mut leaves = leaves.chunks_exact_mut(self::leaves(m));
    let (sum, spare) = spare.split_at_mut(2 * m - 1);
    for (i, leaves) in (0..k).zip(&mut leaves) {
        sum.copy_from_slice(part(i));
        for j in 1..k {
            sum.iter_mut().zip(part(i + j)).for_each(|(sum, entry)| *sum ^= entry);
        }
        expand(sum, leaves, spare);
    }
    for ((i, j), leaves) in PAIRS.into_iter().zip(leaves) {
        expand(part(i + j), leaves, spare);
    }
}

/// Writes the product's words, and one more for the carry out of the last.
fn multiply<C: Carryless>(
    unit: C,
    out: &mut [Block],
    v: &[Block],
    leaves: &[u64],
    spare: &mut [Block],
) {
    match v.len() {
        16 => kernel!(unit, unrolled::<C, 16>(unit, out, v, leaves)),
        18 => kernel!(unit, unrolled::<C, 18>(unit, out, v, leaves)),
        _ => kernel!(unit, by_halves(unit, out, v, leaves, spare)),
    }
}

#[inline(always)]
fn by_halves<C: Carryless>(
    unit: C,
    out: &mut [Block],
    v: &[Block],
    leaves: &[u64],
    spare: &mut [Block],
) {
    let (l, m, each) = (unit.lanes(), v.len() / 2, leaves.len() / 3);
    let (out, (v0, v1)) = (&mut out[..=2 * m], v.split_at(m));
    let (sum, spare) = spare.split_at_mut(m);
    let (both, spare) = spare.split_at_mut(m + 1);
    for i in 0..m {
        sum[i] = (l.load(&v0[i]) ^ l.load(&v1[i])).block();
    }
    multiply(unit, &mut out[..=m], v0, &leaves[..each], spare);
    let carry = out[m];
    multiply(unit, &mut out[m..], v1, &leaves[each..2 * each], spare);
    multiply(unit, both, sum, &leaves[2 * each..], spare);

    let last = l.load(&both[m]);
    out[m] = (l.load(&out[m]) ^ l.load(&carry) ^ last).block();
    out[2 * m] = (l.load(&out[2 * m]) ^ last).block();
    for i in 0..m {
        let term = l.load(&both[i]);
        out[i] = (l.load(&out[i]) ^ term).block();
        out[m + i] = (l.load(&out[m + i]) ^ term).block();
    }
}

/// The last levels, where products keep their 128 bits and carry only at the end.
#[inline(always)]
fn unrolled<C: Carryless, const N: usize>(unit: C, out: &mut [Block], v: &[Block], leaves: &[u64]) {
    /// Nests [`split`] for each number of parts and their length.
    macro_rules! levels {
        () => {
            #[inline(always)]
            |out, v, leaves| out[0] = unit.scale(v[0], leaves[0])
        };
        ($k:literal x $m:literal $($rest:tt)*) => {
            #[inline(always)]
            |out, v, leaves| split::<_, $k, $m>(unit.lanes(), out, v, leaves, levels!($($rest)*))
        };
    }
    let (l, out) = (unit.lanes(), &mut out[..=N]);
    let (v, leaves) = (l.load_all::<N>(&v.as_chunks().0[0]), &leaves[..const { self::leaves(N) }]);
    let mut wide = [[l.zero(); 2]; N];
    if N == 16 {
        split::<_, 2, 8>(l, &mut wide, &v, leaves, levels!(2 x 4 2 x 2 2 x 1));
    } else {
        split::<_, 2, 9>(l, &mut wide, &v, leaves, levels!(3 x 3 3 x 1));
    }
    let mut carry = l.zero();
    for i in 0..N {
        let (low, high) = wide[i][0].exchange(wide[i][1], 6);
        (out[i], carry) = ((low ^ carry).block(), high);
    }
    out[N] = carry.block();
}

/// The module's formula for K parts of M words, whose products `inner` makes.
#[inline(always)]
fn split<L: Lanes, const K: usize, const M: usize>(
    l: L,
    out: &mut [[L::V; 2]],
    v: &[L::V],
    leaves: &[u64],
    inner: impl Fn(&mut [[L::V; 2]], &[L::V], &[u64]),
) {
    let each = const { self::leaves(M) };
    unroll!(i in [0 1 2] {
        if i < K {
            inner(&mut out[i * M..][..M], &v[i * M..][..M], &leaves[i * each..][..each]);
        }
    });
    unroll!(pair in [0 1 2] {
        let (i, j) = PAIRS[pair];
        if j < K {
            let (mut sum, mut both) = ([l.zero(); M], [[l.zero(); 2]; M]);
            for word in 0..M {
                sum[word] = v[i * M + word] ^ v[j * M + word];
            }
            inner(&mut both, &sum, &leaves[(K + pair) * each..][..each]);
            for word in 0..M {
                for half in 0..2 {
                    out[i * M + word][half] ^= both[word][half];
                    out[j * M + word][half] ^= both[word][half];
                }
            }
        }
    });
}
