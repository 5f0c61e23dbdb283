//! Classic McEliece: round 4, with the `pc` sets of the ISO draft of 2023-04-19, whose section
//! numbers the comments use.
//!
//! Callers give buffers of the lengths in [`Params`]; any other length is a bug, and panics.
//! Padding bits must be zero ("Narrowly Decoded", §9.2.1).

mod batch;
mod decap;
mod encap;
mod fixed_weight;
mod keygen;
mod keys;
mod params;

pub use batch::{decapsulate_batch, encapsulate_batch};
pub use decap::{check_ciphertext, decapsulate, decapsulate_prepared, prepare};
pub use encap::{Encapsulator, check_public_key, encapsulate};
pub use keygen::generate;
pub use params::{Params, Size};

use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// A seed for key generation, δ.
pub type Seed = [u8; 32];

/// A session key, K.
pub type SessionKey = [u8; 32];

/// Why an operation on input of the right length failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// A padding bit of a public key or ciphertext is set.
    Padding,
    /// The source of randomness failed, or repeats itself.
    Randomness,
}

/// The first byte of each input of the hash function H.
mod domain {
    use codekem_arch::ct::Mask;

    pub const SESSION_KEY: u8 = 1;
    pub const CONFIRMATION: u8 = 2;

    /// The specification's b: [`SESSION_KEY`], or 0 for a rejection.
    pub fn session_key(is_valid: Mask) -> u8 {
        is_valid.word() as u8 & SESSION_KEY
    }
}

/// SHAKE256 of a domain byte and some strings (§9.1).
pub(crate) fn shake(domain: u8, parts: &[&[u8]]) -> impl XofReader + use<> {
    let mut state = Shake256::default();
    state.update(&[domain]);
    parts.iter().for_each(|part| state.update(part));
    state.finalize_xof()
}

pub(crate) fn hash(domain: u8, parts: &[&[u8]]) -> [u8; 32] {
    let mut digest = [0; 32];
    shake(domain, parts).read(&mut digest);
    digest
}

/// The bits of the last byte of a string of `bits` that are padding.
pub(crate) const fn padding(bits: usize) -> u8 {
    !(0xff >> (bits.wrapping_neg() % 8))
}

/// Reads field elements or positions: 16 bits each, of which the low `m` count.
pub(crate) fn read_elements(m: usize, bytes: &[u8], elements: &mut [u16]) {
    for (element, bytes) in elements.iter_mut().zip(bytes.as_chunks().0) {
        *element = u16::from_le_bytes(*bytes) & ((1 << m) - 1);
    }
}

/// Evaluates `body` with `lanes` bound to the back end and `M` to the set's field degree.
macro_rules! specialise {
    ($backend:expr, $params:expr, |$lanes:ident, $M:ident| $body:expr) => {
        codekem_arch::dispatch!($backend, |$lanes| if $params.m == 12 {
            const $M: usize = 12;
            $body
        } else {
            const $M: usize = 13;
            $body
        })
    };
}
use specialise;
