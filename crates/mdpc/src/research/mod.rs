//! The papers' own schemes over QC-MDPC codes, for any parameters. Nothing here is constant-time
//! unless it says so.
//!
//! The parity-check matrix has n₀ circulant blocks, whose first columns are the sparse hᵢ. The
//! syndrome of a word (c₀, c₁, …) is Σ cᵢhᵢ. Position i·r + j is the coefficient of x^j in cᵢ.

pub mod decoding;
pub mod hybrid;
mod keys;
pub mod mceliece;
pub mod niederreiter;
mod params;

pub use keys::{PublicKey, SecretKey, generate};
pub use params::Params;
