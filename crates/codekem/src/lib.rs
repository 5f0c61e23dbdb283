//! Code-based post-quantum encryption.
//!
//! To encrypt a message, [`seal`] it to a [`Recipient`]:
//!
//! ```
//! # fn main() -> Result<(), codekem::Error> {
//! use codekem::{Identity, Scheme, SysRng};
//!
//! let keys = Identity::generate(Scheme::DEFAULT, &mut SysRng)?.expand();
//! let sealed = codekem::seal(keys.recipient(), b"attack at dawn", b"orders", &mut SysRng)?;
//! assert_eq!(*codekem::open(&keys, &sealed, b"orders")?, b"attack at dawn");
//! # Ok(()) }
//! ```
//!
//! Sealing pairs the code-based KEM with X-Wing (ML-KEM-768 and X25519), and stays secret while
//! any one of the three holds. For a KEM alone, with its specification's bytes, see [`kem`].
//!
//! The crate is `no_std`. Without the feature `alloc`, use the functions that end in `_in` or
//! `_into`: they work in the caller's buffers, whose sizes [`Scheme`] gives.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod buffer;
#[doc(hidden)]
pub mod degenerate;
mod error;
#[doc(hidden)]
pub mod family;
mod hybrid;
pub mod kem;
#[cfg(feature = "research")]
pub mod research;
#[cfg(feature = "rustcrypto")]
pub mod rustcrypto;
mod scheme;
mod table;

pub use error::{Error, Name};
#[cfg(feature = "getrandom")]
pub use getrandom::SysRng;
#[doc(hidden)]
pub use hybrid::x25519;
pub use hybrid::{Identity, KeyPair, Recipient, open_into, seal_into};
#[cfg(feature = "alloc")]
pub use hybrid::{open, seal};
pub use rand_core;
pub use scheme::{Scheme, Trust};
#[doc(hidden)]
#[cfg(feature = "_added-schemes")]
pub use table::add_schemes;
pub use zeroize::Zeroizing;

/// The name of the vector code that this processor runs, such as `avx2`, `neon` or `portable`.
pub fn backend() -> &'static str {
    codekem_arch::Backend::current().name()
}
