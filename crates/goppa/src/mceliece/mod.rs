//! Classic McEliece: round 4, and the `pc` sets, which confirm the plaintext.
//!
//! Sections and steps are those of the draft for ISO of 2023-04-19, "Information security —
//! Encryption algorithms — Part 1978: Classic McEliece". Read the files in this order:
//!
//! | File | Section | Algorithms |
//! |---|---|---|
//! | `kem.rs` | §8.5, §8.6 | Encap, Decap |
//! | `keygen.rs` | §8.3 | SeededKeyGen |
//! | `../seeded.rs` | §8.1, §8.2 | Irreducible, FieldOrdering, which the research schemes share |
//! | `fixed_weight.rs` | §8.4 | FixedWeight |
//! | `pke.rs` | §7 | MatGen, Encode, Decode |
//! | `hash.rs` | §9.1 | Hash |
//! | `keys.rs`, `bits.rs` | §9.2 | Keys, ciphertexts and vectors as bytes |
//!
//! The other files compute the same functions in less time or memory: `prepared.rs` keeps the work
//! that depends on a secret key alone, `stream.rs` and `encoder.rs` take a public key in pieces,
//! and `batch/` does many operations at once.
//!
//! Callers give buffers of the lengths in [`Params`]; any other length is a bug, and panics.
//! Padding bits must be zero ("Narrowly Decoded", §9.2.1).

mod batch;
mod bits;
mod encoder;
mod fixed_weight;
mod hash;
mod kem;
mod keygen;
mod keys;
mod params;
mod pke;
mod prepared;
mod stream;

pub use batch::{decapsulate_batch, encapsulate_batch};
pub use kem::{decapsulate, decapsulate_prepared, encapsulate};
pub use keygen::generate;
pub use keys::{check_ciphertext, check_public_key};
pub use params::{Params, Size};
pub use prepared::prepare;
pub use stream::Encapsulator;

#[cfg(feature = "research")]
pub(crate) use {bits::padding, hash::hash};
pub(crate) use {bits::read_elements, hash::shake};

/// A seed for key generation, δ.
pub type Seed = [u8; params::HASH_LEN];

/// A session key, K.
pub type SessionKey = [u8; params::HASH_LEN];

/// Why an operation on input of the right length failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// A padding bit of a public key or ciphertext is set.
    Padding,
    /// The source of randomness failed, or repeats itself.
    Randomness,
}

/// Evaluates `body` with `lanes` bound to the back end and `M` to the set's field degree m.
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
