//! The inner code: each byte b becomes some copies of a 128-bit word of RM(1, 7), whose bit j is
//! (b >> 7) ⊕ parity(b & 127 & (j ⊕ 7)).

use codekem_arch::{Block, Lanes, Vector, kernel, unroll};

const WORD_LEN: usize = 16;

/// The word of each bit of a byte, twice over.
const GENERATOR: [Block; 8] = {
    let (mut rows, mut i) = ([Block::ZERO; 8], 0);
    while i < 8 * Block::BITS {
        let (bit, j) = (i / Block::BITS, i % Block::BITS);
        rows[bit].0[j / 8] |= (((j ^ 7 | 128) >> bit & 1) as u8) << (j % 8);
        i += 1;
    }
    rows
};

/// Adds each symbol's word to all its copies in `codeword`.
pub fn add_words<L: Lanes>(l: L, symbols: &[u8], codeword: &mut [u8]) {
    let (words, _) = codeword.as_chunks_mut::<WORD_LEN>();
    kernel!(l, {
        for (&symbol, copies) in symbols.iter().zip(words.chunks_mut(words.len() / symbols.len())) {
            let (symbol, mut word) = (l.splat32(symbol.into()).opaque(), l.zero());
            for bit in 0..8 {
                word ^= symbol.spread_bit(bit).opaque() & l.load(&GENERATOR[bit]);
            }
            let word = word.block();
            for copy in copies {
                *copy = core::array::from_fn(|i| copy[i] ^ word[i]);
            }
        }
    })
}

/// Finds the nearest word to each symbol's copies, of which there are at most 15.
///
/// The Hadamard transform of the votes for each bit gives the correlation with every word at
/// once. Eight symbols are decoded side by side, one to a lane.
pub fn decode<L: Lanes>(l: L, received: &[u8], symbols: &mut [u8]) {
    let symbol_len = received.len() / symbols.len();
    for (received, symbols) in received.chunks(8 * symbol_len).zip(symbols.chunks_mut(8)) {
        let mut spectrum = [Block::ZERO; 128];
        count_votes(l, received, symbol_len, &mut spectrum);
        butterflies::<L, 8>(l, &mut spectrum, 1);
        butterflies::<L, 4>(l, &mut spectrum, 8);
        butterflies::<L, 4>(l, &mut spectrum, 32);
        let best = peak(l, &mut spectrum, symbol_len / WORD_LEN);
        for (lane, symbol) in symbols.iter_mut().enumerate() {
            *symbol = !(best.lane(lane) as u8).rotate_right(1);
        }
    }
}

/// Sets `votes[j ^ 7]` to the number of copies in which bit j is set.
fn count_votes<L: Lanes>(l: L, received: &[u8], symbol_len: usize, votes: &mut [Block; 128]) {
    kernel!(l, {
        let quarters = &mut [Block::ZERO; 4 * 15][..symbol_len / 4];
        for (lane, symbol) in received.chunks(symbol_len).enumerate() {
            for (quarter, bytes) in quarters.iter_mut().zip(symbol.as_chunks().0) {
                quarter.set_lane(lane % 8, u32::from_le_bytes(*bytes));
            }
        }
        // Every fourth bit is counted at once, each in a nibble.
        for first in (0..128).step_by(32).flat_map(|quarter| quarter..quarter + 4) {
            let mut counts = l.zero();
            for copy in quarters.as_chunks::<4>().0 {
                counts =
                    counts.add32(l.load(&copy[first / 32]).shr(first % 4) & l.splat32(0x1111_1111));
            }
            for nibble in 0..8 {
                votes[((first + 4 * nibble) ^ 7) % 128] =
                    (counts.shr(4 * nibble) & l.splat32(15)).block();
            }
        }
    })
}

/// log₂ N stages of the Hadamard transform, on entries `stride` apart.
#[inline(always)]
fn butterflies<L: Lanes, const N: usize>(l: L, spectrum: &mut [Block; 128], stride: usize) {
    kernel!(l, {
        for group in 0..128 / N {
            let first = (group & (stride - 1)) + (group & !(stride - 1)) * N;
            let mut v = [l.zero(); N];
            for i in 0..N {
                v[i] = l.load(&spectrum[(first + i * stride) % 128]);
            }
            unroll!(distance in [1 2 4] {
                for i in 0..N {
                    if i & distance == 0 && distance < N {
                        (v[i], v[i + distance]) = (v[i].add32(v[i + distance]), v[i].sub32(v[i + distance]));
                    }
                }
            });
            for i in 0..N {
                spectrum[(first + i * stride) % 128] = v[i].block();
            }
        }
    })
}

/// The first entry of the greatest size, as that size above a byte: its index inverted, then its sign.
fn peak<L: Lanes>(l: L, spectrum: &mut [Block; 128], copies: usize) -> Block {
    kernel!(l, {
        // Votes of 0 and 1 differ from ones of ∓½ only in the first entry.
        spectrum[0] = l.load(&spectrum[0]).sub32(l.splat32(64 * copies as u32)).block();
        let (mut best, mut tag) = (l.zero(), l.splat32(2 * 127));
        for entry in &*spectrum {
            let negative = l.load(entry).spread_bit(31);
            let size = (l.load(entry) ^ negative).sub32(negative);
            best = best.min_max32(size.shl(8) | tag.sub32(negative)).1;
            tag = tag.sub32(l.splat32(2));
        }
        best.block()
    })
}
