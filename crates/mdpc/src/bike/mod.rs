//! BIKE, revision 5.1 (§2 of its specification). Read `kem.rs` first, then `pke.rs`.
//!
//! Callers give buffers of the lengths in [`Params`]; any other length is a bug, and panics.

mod hash;
mod kem;
mod keys;
mod params;
mod pke;
mod sample;

pub use kem::{decapsulate, encapsulate, generate, public_key};
pub use keys::{has_clear_padding, is_secret_key, prepare_secret_key};
pub use params::Params;

/// The bytes in a seed, a message, σ and a shared secret: ℓ / 8.
const SECRET_LEN: usize = 32;

type Secret = [u8; SECRET_LEN];
