//! HQC, revision 5.1, in constant time.
//!
//! A public key is h and s = x + h·y in GF(2)\[X\]/(X^n − 1), for sparse x and y. A ciphertext
//! hides a codeword of a public code under noise that only y can mostly cancel. That code is a
//! Reed-Solomon code whose bytes are each repeated Reed-Muller words.
//!
//! Read `kem.rs` first, then `pke.rs`.
//!
//! Callers give buffers of the lengths in [`Params`]; any other length is a bug, and panics.
//!
//! This crate is a part of `codekem` and has no stable API of its own.
//!
//! # Sources
//!
//! This code has not been compared with the text of revision 5.1. Sections, figures and tables are
//! those of an earlier edition, "Hamming Quasi-Cyclic (HQC)", fourth round, of 2025-02-19. It
//! gives the mathematics, but other bytes. What 5.1 does differently is marked "5.1" where it is
//! done, and rests on the 300 official known answers of 5.1:
//!
//! | Step | 2025-02-19 | 5.1, as here |
//! |---|---|---|
//! | Weights | Table 6 | Each is 1 more |
//! | Seeds | 40 bytes (§2.6) | 32 bytes, and all come from dk by XOF and I |
//! | Hashes | SHAKE256 (§2.6.4) | G, H, I and J are SHA-3, and XOF is plain SHAKE256 |
//! | θ | From m, 32 bytes of ek and the salt (Figure 3) | From H(ek), m and the salt |
//! | Shared secret | A hash of m and c (Figure 3) | From the same hash as θ |
//! | Sampling x and y | Algorithm 1 | Uniform, by rejection |
//! | Sampling r₂, e and r₁ | Algorithm 1, with a remainder | The same, with a scaled number |
//! | GF(256) | Modulo 0x11D (§2.5.2) | Modulo 0x11B, with α = 3 |
//! | Order of bits in vectors and words | Not given | Lowest first; see [`reed_muller`] |
//!
//! The known answers have only valid ciphertexts, so they do not reach σ or the rejection secret
//! J(H(ek) ‖ σ ‖ c). Those rest on agreement with Bouncy Castle 1.87.

#![no_std]
#![forbid(unsafe_code)]

mod batch;
mod code;
mod hash;
mod kem;
mod keys;
mod params;
mod pke;
pub mod reed_muller;
pub mod reed_solomon;
mod sample;

pub use batch::{decapsulate_batch, encapsulate_batch};
pub use kem::{decapsulate, encapsulate, generate, prepare_public_key, prepare_secret_key};
pub use keys::{has_clear_ciphertext_padding, has_clear_padding, public_key_in};
pub use params::Params;
