//! What codekem needs from the processor: 256-bit vectors, constant-time masks, and wiping.
//!
//! All of the library's `unsafe` is here. Kernels elsewhere are safe code, written once over
//! [`Lanes`], wrapped in [`kernel!`] and entered through [`dispatch!`].
//!
//! This crate is a part of `codekem` and has no stable API of its own.

#![no_std]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod backend;
mod block;
mod bundle;
mod carryless;
pub mod ct;
#[cfg(target_arch = "aarch64")]
mod dit;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod offsets;
mod portable;
mod scratch;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod target;
mod wipe;

pub use backend::Backend;
pub use block::Block;
pub use bundle::{Bundle, WIDEST, Wide};
pub use carryless::{Carryless, Words};
pub use lanes::{Lanes, SLOT_CLEAR, Vector};
pub use offsets::Offsets;
pub use scratch::Scratch;
pub use target::{Features, Target};
pub use wipe::{scrubbed, wipe};
