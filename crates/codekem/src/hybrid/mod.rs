//! Keys and messages that pair a code-based KEM with X-Wing. `docs/reference/formats.md` gives the
//! bytes.

mod fingerprint;
mod header;
mod identity;
mod recipient;
mod seal;
pub mod x25519;
mod x_wing;

pub(crate) use header::fits_header;
pub use identity::{Identity, KeyPair};
pub use recipient::Recipient;
#[cfg(feature = "alloc")]
pub use seal::{open, seal};
pub use seal::{open_into, seal_into};

/// The stack that X-Wing, the hashes and the cipher use.
const STACK: usize = 64 << 10;
