//! The three parameter sets (§2.6, Table 4), and the sizes of their keys.

use super::SECRET_LEN;
use crate::black_gray_flip::Threshold;
use codekem_math::ring::{Period, Ring, Rotation};
use codekem_math::sparse::TILE;

/// A parameter set.
pub struct Params {
    /// The length of a block.
    pub r: usize,
    /// The weight of h₀ and of h₁: w / 2.
    pub d: usize,
    /// The weight of an error.
    pub t: usize,
    /// The decoder's threshold(S, i), from the note to Table 4. Its least value is (d + 1)/2.
    pub threshold: Threshold,
    /// What inversion needs to know of r.
    pub(super) period: Period,
}

impl Params {
    /// Level 1.
    pub const LEVEL_1: &Self = &Self::new(12323, 71, 134, Threshold::new(697_220, 1_353_000_000));
    /// Level 3.
    pub const LEVEL_3: &Self = &Self::new(24659, 103, 199, Threshold::new(526_500, 1_525_880_000));
    /// Level 5.
    pub const LEVEL_5: &Self = &Self::new(40973, 137, 264, Threshold::new(402_312, 1_787_850_000));

    /// The bytes in a seed for key generation: that of h₀ and h₁, then σ.
    pub const SEED_LEN: usize = 2 * SECRET_LEN;

    /// The random bytes that an encapsulation requests. Only the first half is the message, but
    /// the known answers are made this way.
    pub const RANDOMNESS_LEN: usize = 2 * SECRET_LEN;

    /// The threshold's slope and intercept are in units of 10⁻⁸.
    const fn new(r: usize, d: usize, t: usize, threshold: Threshold) -> Self {
        Self { r, d, t, threshold, period: Period::of(r) }
    }

    /// The bytes in a public key, as in any element.
    pub const fn public_key_len(&self) -> usize {
        self.r.div_ceil(8)
    }

    /// The bytes in a secret key: h₀, h₁ and σ.
    pub const fn secret_key_len(&self) -> usize {
        2 * self.public_key_len() + SECRET_LEN
    }

    /// The bytes in a prepared secret key: the secret key, then a rotation for each of its ones.
    pub const fn prepared_secret_key_len(&self) -> usize {
        self.secret_key_len() + 2 * self.d * size_of::<Rotation>()
    }

    /// The bytes in a ciphertext: c₀ and c₁.
    pub const fn ciphertext_len(&self) -> usize {
        self.public_key_len() + SECRET_LEN
    }

    /// The blocks that `count` elements take when they are made from positions.
    pub(super) const fn sparse_blocks(&self, count: usize) -> usize {
        (count * Ring::blocks_for(self.r)).next_multiple_of(TILE)
    }
}
