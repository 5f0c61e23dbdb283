//! The twenty parameter sets (§6), and the sizes of their keys (§9.2).
//!
//! §10 lists the twelve of the three largest sizes. The sizes 348864 and 460896 are round 4's, and
//! rest on their known answers.

use crate::decode::weights_len;
use crate::irreducible::{Extension, standard_extension};
use codekem_math::benes;

/// ℓ / 8: the bytes in a seed, a session key and C₁ (§9.1).
pub(super) const HASH_LEN: usize = 32;
/// σ₁ / 8 and ⌈m/8⌉: the bytes that give a field element or a position (§9.1, §9.2.8).
pub(super) const ELEMENT_LEN: usize = 2;
/// The bytes in a column selection (§9.2.11).
pub(super) const SELECTION_LEN: usize = 8;

/// The largest m, n, t and mt of any set.
const MAX_M: usize = 13;
pub(super) const MAX_N: usize = 8192;
pub(super) const MAX_T: usize = 128;
pub(super) const MAX_ROWS: usize = MAX_M * MAX_T;

/// The five sizes of code, named by n and t.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Size {
    N3488T64,
    N4608T96,
    N6688T128,
    N6960T119,
    N8192T128,
}

/// A parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Params {
    /// The degree of the field over GF(2).
    pub(super) m: usize,
    /// The length of the code.
    pub(super) n: usize,
    /// The degree of g, and the weight of e.
    pub(super) t: usize,
    /// F(y).
    pub(super) extension: Extension<'static>,
    /// Whether this is a `pc` set.
    pub(super) confirmed: bool,
    /// Whether this is an `f` set, with (μ, ν) = (32, 64) instead of (0, 0).
    pub(super) semi_systematic: bool,
}

impl Params {
    /// The set of this size, with the suffix `pc` if `confirmed` and `f` if `semi_systematic`.
    pub const fn new(size: Size, confirmed: bool, semi_systematic: bool) -> Self {
        let (m, n, t) = match size {
            Size::N3488T64 => (12, 3488, 64),
            Size::N4608T96 => (13, 4608, 96),
            Size::N6688T128 => (13, 6688, 128),
            Size::N6960T119 => (13, 6960, 119),
            Size::N8192T128 => (13, 8192, 128),
        };
        let extension = standard_extension(m, t).unwrap();
        Self { m, n, t, extension, confirmed, semi_systematic }
    }

    /// The bytes in a public key.
    pub const fn public_key_len(&self) -> usize {
        self.rows() * self.row_len()
    }

    /// The bytes in a secret key.
    pub const fn secret_key_len(&self) -> usize {
        let [delta, c, g, alpha, s] = self.secret_key_parts();
        delta + c + g + alpha + s
    }

    /// The bytes in a prepared key: the secret key, then the decoder's weights.
    pub const fn prepared_key_len(&self) -> usize {
        self.secret_key_len() + weights_len(self.m)
    }

    /// The bytes in a ciphertext.
    pub const fn ciphertext_len(&self) -> usize {
        self.syndrome_len() + if self.confirmed { HASH_LEN } else { 0 }
    }

    /// The bytes of scratch that key generation needs.
    pub const fn scratch_len(&self) -> usize {
        codekem_arch::Scratch::bytes_for(super::keygen::scratch_blocks(self))
    }

    /// q, the size of the field.
    pub(super) const fn q(&self) -> usize {
        1 << self.m
    }

    /// τ, the numbers that an attempt of FixedWeight draws (§8.4). Every n is at least q/2.
    pub(super) const fn tau(&self) -> usize {
        if self.n == self.q() { self.t } else { 2 * self.t }
    }

    /// mt, the rows of the public key and the bits of a syndrome.
    pub(super) const fn rows(&self) -> usize {
        self.m * self.t
    }

    /// k, the columns of the public key.
    pub(super) const fn columns(&self) -> usize {
        self.n - self.rows()
    }

    /// The bytes in a row of the public key.
    pub(super) const fn row_len(&self) -> usize {
        self.columns().div_ceil(8)
    }

    /// The bytes in C₀.
    pub(super) const fn syndrome_len(&self) -> usize {
        self.rows().div_ceil(8)
    }

    /// The bytes in e and in s. Every n is a multiple of 8.
    pub(super) const fn vector_len(&self) -> usize {
        self.n / 8
    }

    /// The lengths of δ, c, g, α and s (§9.2.12).
    pub(super) const fn secret_key_parts(&self) -> [usize; 5] {
        [
            HASH_LEN,
            SELECTION_LEN,
            ELEMENT_LEN * self.t,
            benes::control_len(self.m),
            self.vector_len(),
        ]
    }
}
