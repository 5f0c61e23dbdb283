//! The back end for every processor: four 64-bit words, with no comparison and no table.

use crate::lanes::{bitwise_operators, exchange_in_words};
use crate::{Block, Features, Lanes, Target, Vector, ct};

/// The back end that needs nothing of the processor.
#[derive(Clone, Copy)]
pub struct Portable;

/// The portable vector.
#[derive(Clone, Copy)]
pub struct Quad(pub(crate) [u64; 4]);

/// The bottom bit of every byte of a word.
const BYTES: u64 = 0x0101_0101_0101_0101;

/// Applies an expression to each of the four words.
macro_rules! each_word {
    (|$i:ident| $word:expr) => {{
        let mut words = [0; 4];
        let mut $i = 0;
        while $i < 4 {
            words[$i] = $word;
            $i += 1;
        }
        Quad(words)
    }};
}

// These work on each lane of BITS bits in a word.

/// The top bit of every lane.
const fn tops(bits: u32) -> u64 {
    (u64::MAX / ((1 << bits) - 1)) << (bits - 1)
}

/// Fills each lane with its top bit.
#[inline(always)]
fn spread_tops<const BITS: u32>(word: u64) -> u64 {
    let tops = word & const { tops(BITS) };
    tops | (tops - (tops >> (BITS - 1)))
}

#[inline(always)]
fn add<const BITS: u32>(a: u64, b: u64) -> u64 {
    let tops = const { tops(BITS) };
    ((a & !tops) + (b & !tops)) ^ ((a ^ b) & tops)
}

#[inline(always)]
fn subtract<const BITS: u32>(a: u64, b: u64) -> u64 {
    let tops = const { tops(BITS) };
    ((a | tops) - (b & !tops)) ^ (!(a ^ b) & tops)
}

/// Fills the lanes in which `a < b`.
#[inline(always)]
fn less<const BITS: u32>(a: u64, b: u64) -> u64 {
    let tops = const { tops(BITS) };
    let low_bits_not_less = (a | tops) - (b & !tops);
    spread_tops::<BITS>((!a & b) | (!(a ^ b) & !low_bits_not_less))
}

#[allow(unsafe_code)]
// SAFETY: it claims nothing.
unsafe impl Target for Portable {
    const FEATURES: Features = Features::Baseline;
}

impl Lanes for Portable {
    type V = Quad;
    /// For each of the four bits, a mask of the bytes that have it.
    type Nibbles = [Block; 4];

    #[inline]
    fn load(self, bytes: &[u8; 32]) -> Quad {
        each_word!(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
    }

    /// Keeps the four entries that span the table, each repeated through a word.
    #[inline]
    fn load_table(self, table: &[u8; 16]) -> Quad {
        each_word!(|i| u64::from_le_bytes([table[1 << i]; 8]))
    }

    #[inline]
    fn nibbles(self, bytes: Quad) -> [Block; 4] {
        core::array::from_fn(|bit| {
            let ones = bytes.shr(bit) & Quad([BYTES; 4]);
            each_word!(|i| (ones.0[i] << 8).wrapping_sub(ones.0[i])).block()
        })
    }

    #[inline]
    fn lookup(self, nibbles: &[Block; 4], table: Quad) -> Quad {
        let mut sum = self.zero();
        for bit in 0..4 {
            sum ^= self.load(&nibbles[bit]) & self.splat(table.0[bit]);
        }
        sum
    }

    #[inline]
    fn splat(self, word: u64) -> Quad {
        Quad([word; 4])
    }

    #[inline]
    fn splat32(self, lane: u32) -> Quad {
        self.splat(u64::from(lane) << 32 | u64::from(lane))
    }

    #[inline]
    fn splat16(self, half: u16) -> Quad {
        self.splat32(u32::from(half) << 16 | u32::from(half))
    }

    #[inline]
    fn splat8(self, byte: u8) -> Quad {
        self.splat(u64::from_le_bytes([byte; 8]))
    }
}

bitwise_operators!(
    [] Quad,
    |a, b| each_word!(|i| a.0[i] & b.0[i]),
    each_word!(|i| a.0[i] | b.0[i]),
    each_word!(|i| a.0[i] ^ b.0[i])
);

impl Vector for Quad {
    #[inline]
    fn block(self) -> Block {
        let mut block = Block::ZERO;
        for i in 0..4 {
            block.set_word(i, self.0[i]);
        }
        block
    }

    #[inline]
    fn and_not(self, other: Self) -> Self {
        each_word!(|i| self.0[i] & !other.0[i])
    }

    #[inline]
    fn shl(self, count: usize) -> Self {
        each_word!(|i| self.0[i] << count)
    }

    #[inline]
    fn shr(self, count: usize) -> Self {
        each_word!(|i| self.0[i] >> count)
    }

    #[inline]
    fn drop_first_byte(self) -> Self {
        let [_, b, c, d] = self.0;
        self.shr(8) | Quad([b, c, d, 0]).shl(56)
    }

    #[inline]
    fn spread_bit(self, bit: usize) -> Self {
        each_word!(|i| spread_tops::<32>(self.0[i] << (31 - bit)))
    }

    #[inline]
    fn eq8(self, other: Self) -> Self {
        each_word!(|i| !less::<8>(0, self.0[i] ^ other.0[i]))
    }

    #[inline(never)]
    fn shuffle8(self, sources: Self) -> Self {
        // Each bit of the sources halves the candidates, which start as every byte of the half.
        let mut candidates: [Self; 16] = core::array::from_fn(|k| {
            each_word!(|i| u64::from_le_bytes(
                [(self.0[i / 2 * 2 + k / 8] >> (k % 8 * 8)) as u8; 8]
            ))
        });
        for bit in 0..4 {
            let is_set = sources.shl(7 - bit).spread_tops8().opaque();
            for k in 0..8 >> bit {
                candidates[k] = is_set.select(candidates[2 * k + 1], candidates[2 * k]);
            }
        }
        candidates[0]
    }

    #[inline]
    fn eq16(self, other: Self) -> Self {
        each_word!(|i| !less::<16>(0, self.0[i] ^ other.0[i]))
    }

    #[inline]
    fn eq32(self, other: Self) -> Self {
        each_word!(|i| !less::<32>(0, self.0[i] ^ other.0[i]))
    }

    #[inline]
    fn spread_tops8(self) -> Self {
        each_word!(|i| spread_tops::<8>(self.0[i]))
    }

    #[inline]
    fn add16(self, other: Self) -> Self {
        each_word!(|i| add::<16>(self.0[i], other.0[i]))
    }

    #[inline]
    fn sub16(self, other: Self) -> Self {
        each_word!(|i| subtract::<16>(self.0[i], other.0[i]))
    }

    #[inline]
    fn max16(self, other: Self) -> Self {
        each_word!(|i| less::<16>(self.0[i], other.0[i])).select(other, self)
    }

    #[inline]
    fn add32(self, other: Self) -> Self {
        each_word!(|i| add::<32>(self.0[i], other.0[i]))
    }

    #[inline]
    fn sub32(self, other: Self) -> Self {
        each_word!(|i| subtract::<32>(self.0[i], other.0[i]))
    }

    #[inline]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }

    #[inline]
    fn funnel32(self, next: Self, counts: Self) -> Self {
        // The barrier keeps the shifts scalar, as Valgrind cannot judge vector ones.
        let lane = |i: usize, at: u32| {
            let pair = (next.0[i] >> at) << 32 | (self.0[i] >> at) & 0xffff_ffff;
            u64::from(ct::opaque(pair >> (counts.0[i] >> at & 31)) as u32) << at
        };
        each_word!(|i| lane(i, 0) | lane(i, 32))
    }

    #[inline]
    fn rotate32(self, sources: Self) -> Self {
        let by = |bit: u32| Portable.splat(ct::Mask::low_bit(sources.0[0] >> bit).word());
        let v = by(0).select(each_word!(|i| self.0[i] >> 32 | self.0[(i + 1) % 4] << 32), self);
        let v = by(1).select(each_word!(|i| v.0[(i + 1) % 4]), v);
        by(2).select(each_word!(|i| v.0[(i + 2) % 4]), v)
    }

    #[inline]
    fn arrange(self, order: [usize; 4]) -> Self {
        each_word!(|i| self.0[order[i]])
    }

    #[inline]
    fn min_max32(self, other: Self) -> (Self, Self) {
        let swap = (self ^ other) & each_word!(|i| less::<32>(other.0[i], self.0[i]));
        (self ^ swap, other ^ swap)
    }

    #[inline]
    fn exchange(self, other: Self, slot: usize) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        match slot {
            0..6 => exchange_in_words(Portable, self, other, slot),
            6 => (Quad([a[0], b[0], a[2], b[2]]), Quad([a[1], b[1], a[3], b[3]])),
            _ => (Quad([a[0], a[1], b[0], b[1]]), Quad([a[2], a[3], b[2], b[3]])),
        }
    }

    #[inline]
    fn opaque(self) -> Self {
        each_word!(|i| ct::opaque(self.0[i]))
    }
}
