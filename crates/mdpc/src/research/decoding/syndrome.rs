//! The syndrome, and adding columns to it.
//!
//! It is kept twice over, end to end, so that a rotation is a read from some bit on. The bits
//! after the second copy are arbitrary.

use super::key::{Key, SLACK};
use super::{Wiped, word::split};
use crate::research::Params;
use codekem_arch::{Block, Lanes, Vector, kernel};
use codekem_math::ring::Ring;

/// The blocks of a sum of columns that stay in registers.
const TILE: usize = SLACK - 2;

/// The most columns that are summed at once.
const BATCH: usize = 256;

/// Which checks are unsatisfied.
pub struct Syndrome {
    params: Params,
    /// The blocks in each of the `copies`.
    stride: usize,
    copies: Wiped<Block>,
    /// For each shift within a byte, the bytes at which the columns to be added start.
    starts: Wiped<[u32; BATCH]>,
    sum: Wiped<[Block; TILE]>,
}

impl Syndrome {
    /// A syndrome that is zero, and room for a key to go with it.
    pub fn with_key(params: Params) -> (Self, Key) {
        let blocks = Ring::blocks_for(params.r());
        let stride = 2 * blocks + 2;
        let syndrome = Self {
            params,
            stride,
            copies: Wiped::zeros(9 * stride),
            starts: Wiped::zeros(8),
            sum: Wiped::zeros((blocks + 1).div_ceil(TILE)),
        };
        (syndrome, Key::new(params, stride * size_of::<Block>()))
    }

    /// Takes an element of the ring, or nothing for zero. It is not doubled yet.
    pub fn set(&mut self, syndrome: &[Block]) {
        let (given, rest) = self.copies[..self.stride / 2].split_at_mut(syndrome.len());
        given.copy_from_slice(syndrome);
        rest.fill(Block::ZERO);
    }

    pub fn write(&self, syndrome: &mut [Block]) {
        let (whole, last) = self.words();
        let words = bytemuck::cast_slice_mut::<_, u64>(syndrome);
        words.fill(0);
        words[..whole.len()].copy_from_slice(whole);
        words[whole.len()] = last;
    }

    /// The syndrome's words, the last apart.
    #[inline(always)]
    fn words(&self) -> (&[u64], u64) {
        let (words, top) = (bytemuck::cast_slice::<_, u64>(&self.copies), self.params.r() - 1);
        (&words[..top / 64], words[top / 64] & (u64::MAX >> (63 - top % 64)).to_le())
    }

    #[inline(always)]
    pub fn weight(&self) -> u32 {
        let (whole, last) = self.words();
        whole.iter().fold(last.count_ones(), |weight, word| weight.wrapping_add(word.count_ones()))
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        let (whole, last) = self.words();
        last == 0 && whole.iter().all(|&word| word == 0)
    }

    /// The doubled syndrome; the same shifted down by 1 to 7 bits, as of the last
    /// [`spread`](Self::spread); and as many zeros.
    #[inline(always)]
    pub fn copies(&self) -> &[u8] {
        bytemuck::cast_slice(&self.copies)
    }

    /// Adds one column to both halves of the doubled syndrome.
    #[inline(always)]
    pub fn add_column<L: Lanes>(&mut self, l: L, key: &Key, block: usize, j: usize) {
        let doubled = &mut self.copies[..Ring::blocks_for(2 * self.params.r())];
        add_bits(l, doubled, key.columns(), key.column_start(block, j));
    }

    /// Adds columns to the syndrome, and doubles it.
    ///
    /// Those that start at the same bit of a byte are summed first, and then shifted together.
    pub fn add_columns<L: Lanes>(&mut self, l: L, key: &Key, positions: &[u32]) {
        let (params, r) = (self.params, self.params.r());
        kernel!(l, {
            for batch in positions.chunks(BATCH) {
                let mut counts = [0; 8];
                for &position in batch {
                    let (block, j) = split(params, position);
                    let start = key.column_start(block, j);
                    self.starts[start % 8][counts[start % 8]] = (start / 8) as u32;
                    counts[start % 8] += 1;
                }
                for shift in (0..8).filter(|&shift| counts[shift] != 0) {
                    let element = &mut self.copies[..Ring::blocks_for(r)];
                    match self.starts[shift][..counts[shift]] {
                        [start] => add_bits(l, element, key.columns(), 8 * start as usize + shift),
                        ref starts => {
                            sum_columns(l, key.columns(), starts, &mut self.sum);
                            add_bits(l, element, bytemuck::cast_slice(&self.sum), shift);
                        }
                    }
                }
            }
        });
        self.double(l);
    }

    /// Repeats the syndrome after itself.
    pub fn double<L: Lanes>(&mut self, l: L) {
        let r = self.params.r();
        kernel!(l, {
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.copies);
            bytes[r / 8] = bytes[r / 8] & !(0xff << (r % 8)) | bytes[0] << (r % 8);
            for i in 0..Ring::blocks_for(r) {
                let block = l.load_bits(bytes, Block::BITS * i + 8 - r % 8).block();
                bytes[r / 8 + 1 + 32 * i..][..32].copy_from_slice(&*block);
            }
        })
    }

    /// Brings the shifted copies up to date, so that each rotation starts at a byte.
    pub fn spread<L: Lanes>(&mut self, l: L) {
        let stride = self.stride;
        kernel!(l, {
            let (doubled, shifted) = self.copies.split_at_mut(stride);
            let doubled = bytemuck::cast_slice(doubled);
            for i in 0..stride - 2 {
                let (low, high) = (l.load_at(doubled, 32 * i), l.load_at(doubled, 32 * i + 1));
                for shift in 1..8 {
                    shifted[(shift - 1) * stride + i] =
                        (low.shr(shift) | high.shl(8 - shift)).block();
                }
            }
        })
    }
}

/// Adds the bits from `start` on to `sum`.
#[inline(always)]
fn add_bits<L: Lanes>(l: L, sum: &mut [Block], bytes: &[u8], start: usize) {
    let [low, high] = [0, 1].map(|i| &bytes[start / 8 + i..].as_chunks().0[..sum.len()]);
    for i in 0..sum.len() {
        let bits = l.load(&low[i]).shr(start % 8) | l.load(&high[i]).shl(8 - start % 8);
        sum[i] = (l.load(&sum[i]) ^ bits).block();
    }
}

/// Sums the runs of `bytes` from each of `starts` on.
#[inline(always)]
fn sum_columns<L: Lanes>(l: L, bytes: &[u8], starts: &[u32], sum: &mut [[Block; TILE]]) {
    for (i, tile) in sum.iter_mut().enumerate() {
        let mut vectors = [l.zero(); TILE];
        for &start in starts {
            let run = &bytes[start as usize + 32 * TILE * i..][..32 * TILE];
            for k in 0..TILE {
                vectors[k] ^= l.load_at(run, 32 * k);
            }
        }
        l.store_all(tile, &vectors);
    }
}
