//! BIKE, revision 5.1. Read `kem.rs` first, then `pke.rs`.
//!
//! Callers give buffers of the lengths in [`Params`]; any other length is a bug, and panics.
//!
//! # Sources
//!
//! Sections, tables and algorithms are those of "BIKE: Bit Flipping Key Encapsulation", round 4,
//! version 5.1, of 2022-10-10. Where its text and its official known answers differ, this code
//! follows the answers:
//!
//! | Step | The text | The answers, and this code |
//! |---|---|---|
//! | K and L (§2.5) | "SHA384" | SHA3-384 |
//! | Their inputs | Strings of r bits | Each is padded with zeros to whole bytes |
//! | Algorithm 3 | Step i takes the number sᵢ | Step i = wt − 1 takes the first number |
//! | h₀ and h₁ (§2.4) | Two calls of Algorithm 3 | The second continues the stream of the first |
//! | m (Table 3) | ℓ random bits | The first half of 2ℓ random bits |

mod hash;
mod kem;
mod keys;
mod params;
mod pke;
mod sample;

pub use kem::{decapsulate, encapsulate, generate, public_key};
pub use keys::{has_clear_padding, is_secret_key, prepare_secret_key};
pub use params::Params;

/// The bytes in a seed, a message, σ and a shared secret: ℓ / 8 (§2.6).
const SECRET_LEN: usize = 32;

type Secret = [u8; SECRET_LEN];
