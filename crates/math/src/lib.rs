//! The mathematics under codekem's schemes, in constant time and on any back end.
//!
//! Sizes and indices are public everywhere. Field elements, bits and permutations are secret,
//! unless an item says otherwise.
//!
//! This crate is a part of `codekem` and has no stable API of its own.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod benes;
#[cfg(feature = "research")]
pub mod bits;
#[cfg(feature = "research")]
pub mod constant_weight;
pub mod fft;
pub mod field;
pub mod matrix;
pub mod permutation;
#[cfg(feature = "research")]
pub mod polynomial;
pub mod recurrence;
pub mod ring;
pub mod sample;
pub mod sparse;
pub mod sponge;
pub mod transpose;
#[cfg(feature = "alloc")]
pub mod wiped;
