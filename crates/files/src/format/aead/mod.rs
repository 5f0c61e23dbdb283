//! ChaCha20-Poly1305 with no associated data, from the fastest library that builds for the target.
//! A key is wiped when it is dropped.

#[cfg_attr(not(target_family = "wasm"), path = "aws_lc.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod library;

pub use library::Aead;
#[cfg(target_family = "wasm")]
pub use library::{HOST_CIPHER, HostCipher};

pub const TAG_LEN: usize = 16;

pub type Nonce = [u8; 12];

/// Nothing that we seal comes near the cipher's limit.
const SHORT_ENOUGH: &str = "a chunk is far below the cipher's limit";
