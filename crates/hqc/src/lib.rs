//! HQC, revision 5.1, in constant time.
//!
//! A public key is h and s = x + h·y in GF(2)\[X\]/(X^n − 1), for sparse x and y. A ciphertext
//! hides a codeword of a public code under noise that only y can mostly cancel. That code is a
//! Reed-Solomon code whose bytes are each repeated Reed-Muller words.
//!
//! Read `kem.rs` first, then `pke.rs`. Steps have the names that the specification gives them.
//!
//! Callers give buffers of the lengths in [`Params`]; any other length is a bug, and panics.
//!
//! This crate is a part of `codekem` and has no stable API of its own.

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
pub use keys::has_clear_padding;
pub use params::Params;
