//! Binary Goppa codes in constant time, and Classic McEliece on top of them.
//!
//! The code of a polynomial g of degree t and a *support* α₀ … αₙ₋₁ of distinct elements of
//! GF(2^M) holds the words c with Σ cⱼ / (x − αⱼ) ≡ 0 mod g. The modules here take any M up to
//! 13, any n up to 2^M and any t up to 320 with Mt < n.
//!
//! This crate is a part of `codekem` and has no stable API of its own.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "research")]
extern crate alloc;

pub mod decode;
pub mod irreducible;
pub mod mceliece;
pub mod parity_check;
#[cfg(feature = "research")]
pub mod research;
mod seeded;
