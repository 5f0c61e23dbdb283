//! Binary Goppa codes in constant time, and Classic McEliece on top of them.
//!
//! The code of a polynomial g of degree t and a *support* α₀ … αₙ₋₁ of distinct elements of
//! GF(2^M) holds the words c with Σ cⱼ / (x − αⱼ) ≡ 0 mod g. The modules here take any M up to
//! 13, any n up to 2^M and any t up to 320 with Mt < n.
//!
//! The steps are those of Wang, Szefer and Niederhagen's FPGA design of Niederreiter's scheme.
//! Each module's comment gives its method, and `math` here is the crate `codekem-math`.
//!
//! | Step | Module |
//! |---|---|
//! | The Goppa polynomial g | `irreducible` |
//! | The order of the support | `math::permutation`, which stores it for `math::benes` |
//! | The public key, in systematic form | `parity_check`, over `math::matrix` |
//! | The error vector, and its syndrome | `math::sparse`, `math::matrix` |
//! | The double-size syndrome | `decode`, over the transpose of `math::fft` |
//! | The error locator | `math::recurrence` |
//! | Its roots, and the check | `decode`, over `math::fft` |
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
