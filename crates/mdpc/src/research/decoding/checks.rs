//! The parity checks, and which of them are unsatisfied.
//!
//! The syndrome and each hᵢ are kept twice over, end to end, so that a rotation is a read from
//! some bit on. The bits after the second copy are arbitrary.

use super::{Wiped, word::split};
use crate::research::Params;
use codekem_arch::{Block, Lanes, Vector, kernel};
use codekem_math::ring::Ring;

/// Lists of offsets are padded to a multiple of this.
pub const GROUP: usize = 8;

/// The blocks of a sum of columns that stay in registers.
const TILE: usize = 10;

/// The most columns that are summed at once.
const BATCH: usize = 256;

/// A key and a syndrome.
pub struct Checks {
    pub params: Params,
    /// The blocks that an element takes when it is doubled.
    stride: usize,
    /// The doubled syndrome; the same shifted down by 1 to 7 bits, as of the last
    /// [`spread`](Self::spread); and zeros.
    copies: Wiped<Block>,
    /// Each hᵢ, doubled.
    columns: Wiped<Block>,
    /// For each one k of each hᵢ, and for padding, the bit of `copies` where the syndrome rotated
    /// down by k starts. The padding leads to the zeros.
    bit_offsets: Wiped<u32>,
    /// The same as bytes, in the shifted copies.
    byte_offsets: Wiped<u32>,
    /// For each shift within a byte, the bytes of `columns` where those to be added start.
    starts: Wiped<[u32; BATCH]>,
    sum: Wiped<[Block; TILE]>,
}

impl Checks {
    pub fn new(params: Params) -> Self {
        let blocks = Ring::blocks_for(params.r());
        let (stride, padded) = (2 * blocks + 2, params.n0() * params.d().next_multiple_of(GROUP));
        let zeros = |offset: usize| Wiped(alloc::vec![offset as u32; padded]);
        Self {
            params,
            stride,
            copies: Wiped::zeros(9 * stride),
            columns: Wiped::zeros(params.n0() * stride + TILE),
            bit_offsets: zeros(8 * stride * Block::BITS),
            byte_offsets: zeros(8 * stride * size_of::<Block>()),
            starts: Wiped::zeros(8),
            sum: Wiped::zeros((blocks + 1).div_ceil(TILE)),
        }
    }

    pub fn set_key(&mut self, h: &[u32]) {
        let (r, d, stride) = (self.params.r(), self.params.d(), self.stride * size_of::<Block>());
        assert!(h.len() == self.params.w(), "h must have w positions");
        assert!(h.iter().fold(0, |max, &k| k.max(max)) < r as u32, "h has a position not below r");
        self.columns.fill(Block::ZERO);
        for (block, h) in h.chunks(d).enumerate() {
            let first = block * d.next_multiple_of(GROUP);
            self.bit_offsets[first..][..d].copy_from_slice(h);
            for (offset, k) in self.byte_offsets[first..].iter_mut().zip(h) {
                *offset = k % 8 * stride as u32 + k / 8;
            }
            let column = &mut bytemuck::cast_slice_mut(&mut self.columns)[block * stride..];
            h.iter().for_each(|&k| flip_both(column, r, k as usize));
        }
    }

    /// Takes an element of the ring, or nothing for zero.
    pub fn set_syndrome(&mut self, syndrome: &[Block]) {
        let (given, rest) = self.copies[..self.stride].split_at_mut(syndrome.len());
        given.copy_from_slice(syndrome);
        rest.fill(Block::ZERO);
    }

    pub fn write_syndrome(&self, syndrome: &mut [Block]) {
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
    pub fn are_satisfied(&self) -> bool {
        let (whole, last) = self.words();
        last == 0 && whole.iter().all(|&word| word == 0)
    }

    #[inline(always)]
    pub fn copies(&self) -> &[u8] {
        bytemuck::cast_slice(&self.copies)
    }

    /// Where in [`copies`](Self::copies) a block's rotations of the syndrome start, in bytes if
    /// `SPREAD` and otherwise in bits.
    #[inline(always)]
    pub fn offsets<const SPREAD: bool>(&self, block: usize) -> &[u32] {
        let len = self.params.d().next_multiple_of(GROUP);
        &(if SPREAD { &self.byte_offsets } else { &self.bit_offsets })[block * len..][..len]
    }

    /// Adds one column to both halves of the doubled syndrome.
    #[inline(always)]
    pub fn add_column(&mut self, block: usize, j: usize) {
        let (r, d) = (self.params.r(), self.params.d());
        let syndrome = bytemuck::cast_slice_mut(&mut self.copies);
        for &k in &self.bit_offsets[block * d.next_multiple_of(GROUP)..][..d] {
            let i = j + k as usize;
            flip_both(syndrome, r, i.min(i.wrapping_sub(r)));
        }
    }

    /// Adds columns to the syndrome, and doubles it.
    ///
    /// Those that start at the same bit of a byte are summed first, and then shifted together.
    pub fn add_columns<L: Lanes>(&mut self, l: L, positions: &[u32]) {
        let (params, r) = (self.params, self.params.r());
        kernel!(l, {
            let columns: &[u8] = bytemuck::cast_slice(&self.columns);
            for batch in positions.chunks(BATCH) {
                let mut counts = [0; 8];
                for &position in batch {
                    let (block, j) = split(params, position);
                    let start = block * self.stride * Block::BITS + r - j;
                    self.starts[start % 8][counts[start % 8]] = (start / 8) as u32;
                    counts[start % 8] += 1;
                }
                for shift in (0..8).filter(|&shift| counts[shift] != 0) {
                    sum_columns(l, columns, &self.starts[shift][..counts[shift]], &mut self.sum);
                    let sum = bytemuck::cast_slice(&self.sum);
                    for (i, block) in self.copies[..Ring::blocks_for(r)].iter_mut().enumerate() {
                        *block =
                            (l.load(block) ^ l.load_bits(sum, Block::BITS * i + shift)).block();
                    }
                }
            }
        });
        self.double(l);
    }

    /// Repeats the syndrome after itself.
    fn double<L: Lanes>(&mut self, l: L) {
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

/// Flips bit `i` of a doubled element.
#[inline(always)]
fn flip_both(doubled: &mut [u8], r: usize, i: usize) {
    doubled[i / 8] ^= 1 << (i % 8);
    doubled[(i + r) / 8] ^= 1 << ((i + r) % 8);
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
