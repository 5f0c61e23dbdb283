//! Words of length n and weight t: drawing one, and numbering them all. For research: all of it
//! is variable-time.
//!
//! The word with ones at p₁ < p₂ < … < pₜ has the number Σ C(pᵢ, i). The code below works on t!
//! times that sum, which needs only products. To find a number's word, it estimates each position
//! in floating point and then corrects it.

use alloc::{vec, vec::Vec};
use num_bigint::BigUint;

/// The source of randomness failed, or keeps repeating itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRandomness;

/// A source of random bytes.
pub type Source<'a> = &'a mut dyn FnMut(&mut [u8]) -> Result<(), NoRandomness>;

/// The bytes that hold one position below `n`.
pub const fn position_len(n: usize) -> usize {
    if n <= 1 << 16 { 2 } else { 4 }
}

/// A little-endian position.
pub fn read_position(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |position, &byte| position << 8 | u32::from(byte))
}

/// Draws `t` distinct positions below `n`, where t ≤ n/2.
///
/// A candidate is the low ⌈log₂ n⌉ bits of the next [`position_len`] bytes, and is skipped if it is
/// too large or already drawn. No byte is requested and left unused, so a device that requests
/// one candidate at a time gets the same positions from the same stream.
pub fn sample(n: usize, t: usize, source: Source) -> Result<Vec<u32>, NoRandomness> {
    // A candidate is taken at least one time in four, so chance never needs this many.
    const ROUNDS: usize = 512;
    let (width, mask) = (position_len(n), n.next_power_of_two() as u32 - 1);
    let (mut positions, mut bytes) = (Vec::with_capacity(t), vec![0; width * t]);
    let mut taken = vec![0u64; n.div_ceil(64)];
    for _ in 0..ROUNDS {
        let bytes = &mut bytes[..width * (t - positions.len())];
        source(bytes)?;
        for position in bytes.chunks_exact(width).map(|bytes| read_position(bytes) & mask) {
            let (word, bit) = (position as usize / 64, 1 << (position % 64));
            if (position as usize) < n && taken[word] & bit == 0 {
                taken[word] |= bit;
                positions.push(position);
            }
        }
        if positions.len() == t {
            return Ok(positions);
        }
    }
    Err(NoRandomness)
}

/// A one-to-one map from strings of ⌊log₂ C(n, t)⌋ bits to words of weight t.
#[derive(Clone)]
pub struct Encoding {
    t: u32,
    bits: usize,
    factorial: BigUint,
}

impl Encoding {
    /// The encoding for 0 < t < n < 2²¹.
    pub fn new(n: usize, t: usize) -> Self {
        assert!(0 < t && t < n && n < 1 << 21);
        let (n, t) = (n as u32, t as u32);
        let factorial = falling(t, t);
        Self { t, bits: (falling(n, t) / &factorial).bits() as usize - 1, factorial }
    }

    /// The bits that a word carries.
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// The ascending positions of the word whose little-endian number is `message`.
    pub fn encode(&self, message: &[u8]) -> Vec<u32> {
        assert!(crate::bits::has_len(message, self.bits));
        let mut rest = BigUint::from_bytes_le(message) * &self.factorial;
        let mut positions = vec![0; self.t as usize];
        for i in (1..=self.t).rev() {
            let mut position = underestimate(&rest, i);
            while falling(position + 1, i) <= rest {
                position += 1;
            }
            rest = (rest - falling(position, i)) / i;
            positions[i as usize - 1] = position;
        }
        positions
    }

    /// The message of a word with these ascending positions, unless no message gives that word.
    pub fn decode(&self, positions: &[u32]) -> Option<Vec<u8>> {
        let terms = (1..).zip(positions);
        let sum = terms.fold(BigUint::ZERO, |sum, (i, &position)| sum * i + falling(position, i));
        let number = sum / &self.factorial;
        (positions.len() == self.t as usize && number.bits() as usize <= self.bits).then(|| {
            let mut message = number.to_bytes_le();
            message.resize(self.bits.div_ceil(8), 0);
            message
        })
    }
}

/// p·(p − 1) ⋯, with i factors.
fn falling(p: u32, i: u32) -> BigUint {
    let Some(first) = (p + 1).checked_sub(i) else { return BigUint::ZERO };
    let (mut product, mut word) = (BigUint::from(1u8), 1u64);
    for factor in (first..=p).map(u64::from) {
        word = word.checked_mul(factor).unwrap_or_else(|| {
            product *= word;
            factor
        });
    }
    product * word
}

/// A p with `falling(p, i) <= bound`, close to the largest. A product is at most the mean of its
/// factors to the power i.
fn underestimate(bound: &BigUint, i: u32) -> u32 {
    let dropped = bound.bits().saturating_sub(64);
    let top = (bound >> dropped).iter_u64_digits().next().unwrap_or(0);
    let mean = libm::exp2((libm::log2(top as f64) + dropped as f64) / f64::from(i));
    // Rounding errors are far below the margin.
    ((mean + f64::from(i - 1) / 2.0 - 0.01) as u32).max(i - 1)
}
