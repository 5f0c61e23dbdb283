//! Quasi-cyclic moderate-density parity-check codes in constant time, and BIKE on top of them.
//!
//! The parity-check matrix is two circulant blocks, given by sparse h₀ and h₁ in
//! GF(2)\[x\]/(x^r − 1). The syndrome of an error (e₀, e₁) is e₀h₀ + e₁h₁.
//!
//! This crate is a part of `codekem` and has no stable API of its own.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "research")]
extern crate alloc;

pub mod bike;
pub mod black_gray_flip;
#[cfg(feature = "research")]
pub mod research;
