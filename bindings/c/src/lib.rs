//! codekem's C library for hosts. `header.rs` has cbindgen turn these modules' public items, with their
//! comments, into `include/codekem.h`.
//!
//! Each operation reads its inputs and computes in memory of its own. Only when it holds no more
//! references to the caller's memory does it copy the results out, so an output may overlap an
//! input. All of that memory comes from `memory.rs`, where running out is an error.

#![allow(unsafe_code)]
// One contract covers every function and every block below: see the top of `codekem.h`. A pointer
// is null, or is good for its length, or is a live handle of its type.
#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

mod batch;
mod boundary;
#[cfg(test)]
mod header;
mod kem;
mod key_files;
mod keys;
mod memory;
mod scheme;
mod seal;
mod status;
