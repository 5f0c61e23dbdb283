//! TLS 1.3 groups that pair a code-based KEM with other algorithms. This is what codekem's OpenSSL
//! provider and `codekem-rustls` share, and is not stable.
//!
//! A group is a list of parts. Each side's key share is that of each part in turn, and so is the
//! secret, which TLS's key schedule then hashes with the whole transcript.
//!
//! ```
//! use codekem::SysRng;
//! use codekem_tls::Group;
//!
//! let client = Group::RECOMMENDED.generate(&mut SysRng)?;
//! let (reply, secret) = Group::RECOMMENDED.read(client.share())?.encapsulate(&mut SysRng)?;
//! assert_eq!(client.decapsulate(&reply)?, secret);
//! # Ok::<(), codekem_tls::Error>(())
//! ```

#![forbid(unsafe_code)]

mod error;
mod exchange;
mod group;
mod part;

pub use error::Error;
pub use exchange::{ClientKey, ClientShare, Secret};
pub use group::Group;
