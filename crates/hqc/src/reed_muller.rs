//! The inner code (§2.5.5): each byte b, a *symbol*, becomes some copies of a 128-bit word of
//! RM(1, 7). 5.1: bit j of that word is (b >> 7) ⊕ parity(b & 127 & (j ⊕ 7)).
//!
//! # Contract
//!
//! A codeword has the same number of copies for each symbol, end to end. No branch or address
//! depends on a symbol or on a received bit. The caller wipes the stack.

use codekem_arch::{Block, Lanes, Vector, kernel, unroll};

const WORD_BITS: usize = 128;
/// The bytes in one copy of a word.
pub(crate) const WORD_LEN: usize = WORD_BITS / 8;

/// Place j of a word belongs to the point j ⊕ 7: each byte has its bits in reverse.
const REVERSE_IN_BYTE: usize = 7;

/// The decoder has a symbol in each 32-bit lane of a block, and reads words by such quarters.
const LANE_BITS: usize = 32;
const LANES: usize = Block::BITS / LANE_BITS;
const QUARTERS: usize = WORD_BITS / LANE_BITS;

/// Votes are counted in nibbles, which limits the copies.
const NIBBLE_BITS: usize = 4;
const MAX_COPIES: usize = (1 << NIBBLE_BITS) - 1;

/// A signed number for each point, and in each lane.
type Spectrum = [Block; WORD_BITS];

/// The generator matrix: the word of each bit of a symbol, twice over to fill a block.
const GENERATOR: [Block; 8] = {
    let (mut rows, mut i) = ([Block::ZERO; 8], 0);
    while i < 8 * Block::BITS {
        let (bit, j) = (i / Block::BITS, i % Block::BITS);
        // Rows 0 to 6 are the bits of the point, and row 7 is all ones.
        let column = (j ^ REVERSE_IN_BYTE) | 1 << 7;
        rows[bit].0[j / 8] |= ((column >> bit & 1) as u8) << (j % 8);
        i += 1;
    }
    rows
};

/// Encoding (§2.5.6): adds each symbol's word to all its copies in `codeword`.
pub fn add_words<L: Lanes>(l: L, symbols: &[u8], codeword: &mut [u8]) {
    let (words, _) = codeword.as_chunks_mut::<WORD_LEN>();
    kernel!(l, {
        for (&symbol, copies) in symbols.iter().zip(words.chunks_mut(words.len() / symbols.len())) {
            // `opaque` keeps the optimiser from turning the masks into branches.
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

/// Decoding (§2.5.7): finds the nearest word to each symbol's copies, of which there are at most
/// 15. Of two that are as near, it takes the symbol that is less in its low seven bits.
///
/// The Hadamard transform of the votes for each bit gives the correlation with every word at
/// once. Eight symbols are decoded side by side, one to a lane.
pub fn decode<L: Lanes>(l: L, received: &[u8], symbols: &mut [u8]) {
    let symbol_len = received.len() / symbols.len();
    for (received, symbols) in received.chunks(LANES * symbol_len).zip(symbols.chunks_mut(LANES)) {
        // 1. The votes, in place of the specification's F = copies − 2·votes.
        let mut spectrum = [Block::ZERO; WORD_BITS];
        count_votes(l, received, symbol_len, &mut spectrum);

        // 2. The Hadamard transform, whose seven stages go by three, two and two.
        butterflies::<L, 8>(l, &mut spectrum, 1);
        butterflies::<L, 4>(l, &mut spectrum, 8);
        butterflies::<L, 4>(l, &mut spectrum, 32);

        // 3. The peak's index is the low seven bits. The top bit is set if the peak is positive.
        let scores = peak(l, &mut spectrum, symbol_len / WORD_LEN);
        for (lane, symbol) in symbols.iter_mut().enumerate() {
            let tag = scores.lane(lane) as u8;
            *symbol = !tag.rotate_right(1);
        }
    }
}

/// Sets each point of `votes` to the number of copies in which its bit is set. `received` holds up
/// to eight symbols of `symbol_len` bytes, one for each lane.
fn count_votes<L: Lanes>(l: L, received: &[u8], symbol_len: usize, votes: &mut Spectrum) {
    const LOW_BIT_OF_EACH_NIBBLE: u32 = 0x1111_1111;
    const LOW_NIBBLE: u32 = 0xf;
    kernel!(l, {
        let quarters = &mut [Block::ZERO; QUARTERS * MAX_COPIES][..symbol_len / size_of::<u32>()];
        for (lane, symbol) in received.chunks(symbol_len).enumerate() {
            for (quarter, bytes) in quarters.iter_mut().zip(symbol.as_chunks().0) {
                quarter.set_lane(lane % LANES, u32::from_le_bytes(*bytes));
            }
        }
        // Every fourth bit of a quarter, from bit `first` of the word, is counted at once.
        let starts = (0..WORD_BITS).step_by(LANE_BITS);
        for first in starts.flat_map(|start| start..start + NIBBLE_BITS) {
            let mut counts = l.zero();
            for copy in quarters.as_chunks::<QUARTERS>().0 {
                let bits = l.load(&copy[first / LANE_BITS]).shr(first % NIBBLE_BITS);
                counts = counts.add32(bits & l.splat32(LOW_BIT_OF_EACH_NIBBLE));
            }
            for nibble in 0..LANE_BITS / NIBBLE_BITS {
                let shift = NIBBLE_BITS * nibble;
                // The remainder changes nothing, but spares a bounds check.
                let point = ((first + shift) ^ REVERSE_IN_BYTE) % WORD_BITS;
                votes[point] = (counts.shr(shift) & l.splat32(LOW_NIBBLE)).block();
            }
        }
    })
}

/// log₂ N stages of the Hadamard transform, on groups of N entries that are `stride` apart. Both
/// are powers of two, and N is at most 8.
#[inline(always)]
fn butterflies<L: Lanes, const N: usize>(l: L, spectrum: &mut Spectrum, stride: usize) {
    kernel!(l, {
        for group in 0..WORD_BITS / N {
            let first = (group & (stride - 1)) + (group & !(stride - 1)) * N;
            let mut entries = [l.zero(); N];
            for i in 0..N {
                entries[i] = l.load(&spectrum[(first + i * stride) % WORD_BITS]);
            }
            unroll!(distance in [1 2 4] {
                for i in 0..N {
                    if i & distance == 0 && distance < N {
                        let (a, b) = (entries[i], entries[i + distance]);
                        (entries[i], entries[i + distance]) = (a.add32(b), a.sub32(b));
                    }
                }
            });
            for i in 0..N {
                spectrum[(first + i * stride) % WORD_BITS] = entries[i].block();
            }
        }
    })
}

/// The *score* of the first entry of the greatest magnitude, in each lane.
///
/// A score is the magnitude above a byte, its *tag*: 127 − index in seven bits, and below them a
/// bit that is set if the entry is negative. So the greatest score is the one wanted.
fn peak<L: Lanes>(l: L, spectrum: &mut Spectrum, copies: usize) -> Block {
    const TAG_BITS: usize = 8;
    const INDEX_UNIT: u32 = 2;
    const LAST_INDEX: u32 = WORD_BITS as u32 - 1;
    kernel!(l, {
        // The transform of votes − copies/2, which is −F/2, differs only in its first entry.
        let bias = l.splat32((WORD_BITS / 2 * copies) as u32);
        spectrum[0] = l.load(&spectrum[0]).sub32(bias).block();

        let (mut best, mut tag) = (l.zero(), l.splat32(INDEX_UNIT * LAST_INDEX));
        for entry in &*spectrum {
            // −1 or 0, so to subtract it is to add the sign bit.
            let negative = l.load(entry).spread_bit(LANE_BITS - 1);
            let magnitude = (l.load(entry) ^ negative).sub32(negative);
            let score = magnitude.shl(TAG_BITS) | tag.sub32(negative);
            (_, best) = best.min_max32(score);
            tag = tag.sub32(l.splat32(INDEX_UNIT));
        }
        best.block()
    })
}
