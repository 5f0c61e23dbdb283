//! The inner code (§2.5.5): each byte b, a *symbol*, becomes some copies of a 128-bit word of
//! RM(1, 7). 5.1: bit j of that word is (b >> 7) ⊕ parity(b & 127 & (j ⊕ 7)).
//!
//! # Contract
//!
//! A codeword has the same number of copies for each symbol, end to end. No branch or address
//! depends on a symbol or on a received bit. The caller wipes the stack.

use codekem_arch::{Block, Lanes, Vector, kernel, unroll};
use codekem_math::transpose::transpose_halves;

const WORD_BITS: usize = 128;
/// The bytes in one copy of a word.
pub(crate) const WORD_LEN: usize = WORD_BITS / 8;

/// Place j of a word belongs to the point j ⊕ 7: each byte has its bits in reverse.
const REVERSE_IN_BYTE: usize = 7;

/// The decoder has a symbol in each 16-bit lane of a block, and reads words by such eighths.
const LANE_BITS: usize = 16;
const LANES: usize = Block::BITS / LANE_BITS;
const EIGHTHS: usize = WORD_BITS / LANE_BITS;

/// Votes are counted in nibbles.
const NIBBLE_BITS: usize = 4;

/// With more copies, a score would not fit its lane.
const MAX_COPIES: usize = 7;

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
        // A block holds the words of two symbols.
        let copies = words.len() / symbols.len();
        for (pair, words) in symbols.chunks(2).zip(words.chunks_mut(2 * copies)) {
            let both = l.load_halves(&[pair[0]; _], &[pair[pair.len() - 1]; _]);
            let mut sum = l.zero();
            for bit in 0..8 {
                // `opaque` keeps the optimiser from turning the mask into a branch.
                sum ^= both.shl(7 - bit).spread_tops8().opaque() & l.load(&GENERATOR[bit]);
            }
            for (word, copies) in
                sum.block().as_chunks::<WORD_LEN>().0.iter().zip(words.chunks_mut(copies))
            {
                for copy in copies {
                    *copy = core::array::from_fn(|i| copy[i] ^ word[i]);
                }
            }
        }
    })
}

/// Decoding (§2.5.7): finds the nearest word to each symbol's copies, of which there are at most
/// 7. Of two that are as near, it takes the symbol that is less in its low seven bits.
///
/// The Hadamard transform of the votes for each bit gives the correlation with every word at
/// once. Sixteen symbols are decoded side by side, one to a lane.
pub fn decode<L: Lanes>(l: L, received: &[u8], symbols: &mut [u8]) {
    let (words, _) = received.as_chunks::<WORD_LEN>();
    let (copies, mut spectrum) = (words.len() / symbols.len(), [Block::ZERO; WORD_BITS]);
    assert!(copies <= MAX_COPIES);
    for (words, symbols) in words.chunks(LANES * copies).zip(symbols.chunks_mut(LANES)) {
        // 1. The votes, in place of the specification's F = copies − 2·votes.
        // 2. The Hadamard transform. Its seven stages go by three, two and two, and the outer steps
        //    each do some of them while the entries are in registers.
        count_votes(l, words, copies, &mut spectrum);
        middle_stages(l, &mut spectrum);

        // 3. The peak's index is the low seven bits. The top bit is set if the peak is positive.
        let tags = peak(l, &spectrum, copies);
        for (symbol, [tag, _]) in symbols.iter_mut().zip(tags.as_chunks().0) {
            *symbol = !tag.rotate_right(1);
        }
    }
}

/// Counts for each point the copies in which its bit is set, and does the stages for the point's
/// top three bits. `words` has the copies of up to sixteen symbols.
fn count_votes<L: Lanes>(l: L, words: &[[u8; WORD_LEN]], copies: usize, spectrum: &mut Spectrum) {
    kernel!(l, {
        // Lanes past the last symbol repeat it.
        let of_symbol = |i: usize| &words[(i * copies).min(words.len() - copies)..][..copies];

        // Every fourth bit, from bit `first` on, is counted at once.
        let mut counts = [[l.zero(); EIGHTHS]; NIBBLE_BITS];
        for i in 0..EIGHTHS {
            let mut sums = [l.zero(); NIBBLE_BITS];
            for (low, high) in of_symbol(i).iter().zip(of_symbol(EIGHTHS + i)) {
                let bits = l.load_halves(low, high);
                for first in 0..NIBBLE_BITS {
                    sums[first] = sums[first].add16(bits.shr(first) & l.splat8(0x11));
                }
            }
            for first in 0..NIBBLE_BITS {
                counts[first][i] = sums[first];
            }
        }
        for (first, counts) in counts.iter_mut().enumerate() {
            // From a vector for each two symbols to one for each eighth.
            transpose_halves(counts);
            for shift in (0..LANE_BITS).step_by(NIBBLE_BITS) {
                let mut entries = *counts;
                for entry in &mut entries {
                    *entry = entry.shr(shift) & l.splat16(0xf);
                }
                butterflies(&mut entries);
                // The remainder changes nothing, but spares a bounds check.
                let point = ((first + shift) ^ REVERSE_IN_BYTE) % LANE_BITS;
                for eighth in 0..EIGHTHS {
                    spectrum[eighth * LANE_BITS + point] = entries[eighth].block();
                }
            }
        }
    })
}

/// The stages for bits 2 and 3 of the point.
fn middle_stages<L: Lanes>(l: L, spectrum: &mut Spectrum) {
    kernel!(l, {
        for group in spectrum.as_chunks_mut::<16>().0 {
            for first in 0..4 {
                let mut entries = [l.zero(); 4];
                for i in 0..4 {
                    entries[i] = l.load(&group[first + 4 * i]);
                }
                butterflies(&mut entries);
                for i in 0..4 {
                    group[first + 4 * i] = entries[i].block();
                }
            }
        }
    })
}

/// The Hadamard transform of up to eight entries.
#[inline(always)]
fn butterflies<V: Vector, const N: usize>(entries: &mut [V; N]) {
    unroll!(distance in [1 2 4] {
        for i in 0..N {
            if i & distance == 0 && distance < N {
                let (a, b) = (entries[i], entries[i + distance]);
                (entries[i], entries[i + distance]) = (a.add16(b), a.sub16(b));
            }
        }
    });
}

/// Does the last two stages, and gives the *tag* of the first entry of the greatest magnitude, in
/// the low byte of each lane.
///
/// A tag is 127 − index in seven bits, and below them a bit that is set if the entry is negative.
/// The *score* is 128 times the magnitude, plus the tag. All of a lane's entries are even or all
/// are odd, so the greatest score is the one wanted.
fn peak<L: Lanes>(l: L, spectrum: &Spectrum, copies: usize) -> Block {
    const MAGNITUDE_SHIFT: usize = 7;
    const INDEX_UNIT: u16 = 2;
    const SIGN: u16 = 1 << 15;
    kernel!(l, {
        // The transform of votes − copies/2, which is −F/2, differs only in its first entry.
        let mut bias = l.splat16((WORD_BITS / 2 * copies) as u16);
        let (mut best, mut parity) = (l.zero(), l.zero());
        let mut tag = l.splat16(INDEX_UNIT * (WORD_BITS as u16 - 1));
        for group in spectrum.as_chunks::<4>().0 {
            let mut entries = l.load_all(group);
            butterflies(&mut entries);
            (entries[0], bias) = (entries[0].sub16(bias), l.zero());
            for entry in entries {
                // −1 or 0, so to subtract it is to add the sign bit.
                let negative = (entry & l.splat16(SIGN)).eq16(l.splat16(SIGN));
                let magnitude = (entry ^ negative).sub16(negative);
                best = best.max16(magnitude.shl(MAGNITUDE_SHIFT).add16(tag.sub16(negative)));
                tag = tag.sub16(l.splat16(INDEX_UNIT));
            }
            parity = entries[0] & l.splat16(1);
        }
        best.sub16(parity.shl(MAGNITUDE_SHIFT)).block()
    })
}
