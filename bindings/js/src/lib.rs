//! The WebAssembly in codekem's npm package. It is built twice: a page that only seals and opens
//! should not have to load all that reads age files.

#![cfg(target_family = "wasm")]

#[macro_use]
mod boundary;
mod error;

#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
mod host_cipher;

#[cfg(not(feature = "files"))]
mod cache;
#[cfg(not(feature = "files"))]
mod hybrid;
#[cfg(not(feature = "files"))]
mod kem;
