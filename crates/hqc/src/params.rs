//! The three parameter sets, and the sizes of their keys.
//!
//! n, n₁ and n₂ are in Table 6, k in Table 3 and the copies in Table 4. The weights are 5.1's.

use crate::reed_muller::WORD_LEN;
use crate::reed_solomon::ReedSolomon;
use codekem_math::{ring::Ring, sparse};

/// The bytes in a seed, a digest and a shared secret.
pub(crate) const SEED_LEN: usize = 32;
/// The bytes in a salt (Figure 3).
pub(crate) const SALT_LEN: usize = 16;

pub(crate) type Seed = [u8; SEED_LEN];
pub(crate) type SharedSecret = [u8; SEED_LEN];

/// A parameter set.
pub struct Params {
    /// The bits in an element of the ring.
    pub(crate) n: usize,
    /// The outer code.
    pub code: ReedSolomon,
    /// How often each Reed-Muller word is repeated: n₂ / 128.
    pub copies: usize,
    /// The weight of x and y.
    pub(crate) w: usize,
    /// The weight of r₁, r₂ and e.
    pub(crate) w_r: usize,
}

impl Params {
    /// HQC-1.
    pub const LEVEL_1: &Self =
        &Self { n: 17669, code: ReedSolomon::new(46, 16), copies: 3, w: 67, w_r: 76 };
    /// HQC-3.
    pub const LEVEL_3: &Self =
        &Self { n: 35851, code: ReedSolomon::new(56, 24), copies: 5, w: 101, w_r: 114 };
    /// HQC-5.
    pub const LEVEL_5: &Self =
        &Self { n: 57637, code: ReedSolomon::new(90, 32), copies: 5, w: 132, w_r: 150 };

    /// The bytes in a secret key, which is a seed.
    pub const SECRET_KEY_LEN: usize = SEED_LEN;

    /// The bytes in a public key: the seed of h, then s.
    pub const fn public_key_len(&self) -> usize {
        SEED_LEN + self.element_len()
    }

    /// The bytes in a ciphertext: u, v and the salt.
    pub const fn ciphertext_len(&self) -> usize {
        self.element_len() + self.codeword_len() + SALT_LEN
    }

    /// The bytes that preparing derives from a public key: its digest, then h.
    pub const fn prepared_public_key_len(&self) -> usize {
        SEED_LEN + self.element_len()
    }

    /// The bytes in a prepared secret key: the prepared and the plain public key, y, then σ.
    pub const fn prepared_secret_key_len(&self) -> usize {
        self.prepared_public_key_len()
            + self.public_key_len()
            + self.element_len()
            + self.code.message_len()
    }

    /// The bytes in a secret key of revision 5.0 or of the draft after it.
    pub const fn older_secret_key_len(&self) -> usize {
        self.public_key_len() + 2 * SEED_LEN + self.code.message_len()
    }

    /// The random bytes that an encapsulation requests: the message, then the salt.
    pub const fn randomness_requests(&self) -> [usize; 2] {
        [self.code.message_len(), SALT_LEN]
    }

    /// The bytes in an element of the ring.
    pub(crate) const fn element_len(&self) -> usize {
        self.n.div_ceil(8)
    }

    /// n₁·n₂ / 8.
    pub(crate) const fn codeword_len(&self) -> usize {
        self.code.codeword_len() * self.copies * WORD_LEN
    }

    /// The blocks that an element takes when it is made from positions, which is the most.
    pub(crate) const fn element_blocks(&self) -> usize {
        Ring::blocks_for(self.n).next_multiple_of(sparse::TILE)
    }

    /// No operation holds more than three elements during a product.
    pub(crate) const fn scratch_blocks(&self) -> usize {
        3 * self.element_blocks() + Ring::product_blocks(self.n)
    }
}
