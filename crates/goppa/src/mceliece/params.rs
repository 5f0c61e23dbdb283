//! The twenty parameter sets (§10), and the sizes of their keys (§9.2).

use crate::decode::weights_len;
use crate::irreducible::{Extension, standard_extension};
use codekem_math::benes;

/// The largest n, t and Mt of any set.
pub(super) const MAX_N: usize = 8192;
pub(super) const MAX_T: usize = 128;
pub(super) const MAX_ROWS: usize = 13 * MAX_T;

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
    pub(super) m: usize,
    pub(super) n: usize,
    pub(super) t: usize,
    pub(super) extension: Extension<'static>,
    pub(super) confirmed: bool,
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
        let [seed, selection, g, control, s] = self.secret_key_parts();
        seed + selection + g + control + s
    }

    /// The bytes in a prepared key: the secret key, then the decoder's weights.
    pub const fn prepared_key_len(&self) -> usize {
        self.secret_key_len() + weights_len(self.m)
    }

    /// The bytes in a ciphertext.
    pub const fn ciphertext_len(&self) -> usize {
        self.syndrome_len() + if self.confirmed { 32 } else { 0 }
    }

    /// The bytes of scratch that key generation needs.
    pub const fn scratch_len(&self) -> usize {
        codekem_arch::Scratch::bytes_for(super::keygen::scratch_blocks(self))
    }

    /// Mt, the rows of the public key and the bits of a syndrome.
    pub(super) const fn rows(&self) -> usize {
        self.m * self.t
    }

    /// k, the columns of the public key.
    pub(super) const fn columns(&self) -> usize {
        self.n - self.rows()
    }

    pub(super) const fn row_len(&self) -> usize {
        self.columns().div_ceil(8)
    }

    pub(super) const fn syndrome_len(&self) -> usize {
        self.rows().div_ceil(8)
    }

    /// The bytes in an error vector. Every n is a multiple of 8.
    pub(super) const fn word_len(&self) -> usize {
        self.n / 8
    }

    /// The lengths of δ, c, g, α and s.
    pub(super) const fn secret_key_parts(&self) -> [usize; 5] {
        [32, 8, 2 * self.t, benes::control_len(self.m), self.word_len()]
    }
}
