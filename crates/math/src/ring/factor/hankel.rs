//! Karatsuba's method, transposed.
//!
//! With v the rows of b in reverse, the window is a Hankel matrix H times v. Split into K parts, it
//! takes K(K + 1)/2 products of a K-th the size:
//!
//! ```text
//! outᵢ = (Σⱼ Hᵢ₊ⱼ)·vᵢ + Σⱼ≠ᵢ Hᵢ₊ⱼ·(vᵢ + vⱼ)
//! ```

use codekem_arch::{Block, Carryless, Lanes, Vector, kernel, unroll};

/// The parts i < j, for K up to 3.
const PAIRS: [(usize, usize); 3] = [(0, 1), (0, 2), (1, 2)];

/// The side of the matrix: 16 or 18 times a power of two. Its first row gives only a carry.
pub const fn side(words: usize) -> usize {
    let least = words + 1;
    let (even, odd) =
        (least.div_ceil(16).next_power_of_two(), least.div_ceil(18).next_power_of_two());
    if odd < even { 18 * odd } else { 16 * even }
}

/// Into how many parts a side is split.
const fn parts(side: usize) -> usize {
    if side.is_multiple_of(2) { 2 } else { 3 }
}

pub const fn leaves(side: usize) -> usize {
    let k = parts(side);
    if side == 1 { 1 } else { k * (k + 1) / 2 * leaves(side / k) }
}

/// Writes the leaves of the Hankel matrix with these entries.
pub fn expand(entries: &[u64], leaves: &mut [u64], spare: &mut [u64]) {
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
pub fn multiply<C: Carryless>(
    unit: C,
    out: &mut [Block],
    b: &[Block],
    leaves: &[u64],
    spare: &mut [Block],
) {
    match b.len() {
        16 => kernel!(unit, unrolled::<C, 16>(unit, out, b, leaves)),
        18 => kernel!(unit, unrolled::<C, 18>(unit, out, b, leaves)),
        _ => kernel!(unit, by_halves(unit, out, b, leaves, spare)),
    }
}

#[inline(always)]
fn by_halves<C: Carryless>(
    unit: C,
    out: &mut [Block],
    b: &[Block],
    leaves: &[u64],
    spare: &mut [Block],
) {
    let (l, m, each) = (unit.lanes(), b.len() / 2, leaves.len() / 3);
    let (out, (v1, v0)) = (&mut out[..=2 * m], b.split_at(m));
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
fn unrolled<C: Carryless, const N: usize>(unit: C, out: &mut [Block], b: &[Block], leaves: &[u64]) {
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
    let (b, leaves) = (&b[..N], &leaves[..const { self::leaves(N) }]);
    let mut v = [l.zero(); N];
    for i in 0..N {
        v[i] = l.load(&b[N - 1 - i]);
    }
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
#[cfg_attr(not(unoptimized), inline(always))]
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
