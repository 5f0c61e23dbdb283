//! HQC and BIKE key exchange for [rustls], each paired with other algorithms.
//!
//! ```
//! use rustls::{ClientConfig, ServerConfig};
//!
//! let client = ClientConfig::builder_with_provider(codekem_rustls::client_provider().into());
//! let server = ServerConfig::builder_with_provider(codekem_rustls::strict_provider().into());
//! ```
//!
//! Those two agree on `HQCKEM192MLKEM768X25519`. The client also reaches any other server. A server
//! that must take any other client too needs [`ServerConfigs`].
//!
//! The groups' code points are from TLS's private range, so use them between programs that you
//! control.

#![forbid(unsafe_code)]

mod groups;
mod server;

pub use server::ServerConfigs;

use groups::ALL;
use rustls::NamedGroup;
#[cfg(feature = "aws-lc-rs")]
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};

/// rustls's default cryptography, [for a client](for_client) that prefers our recommended group.
#[cfg(feature = "aws-lc-rs")]
pub fn client_provider() -> CryptoProvider {
    for_client(default_provider())
}

/// rustls's default cryptography, for a client or a server that takes [only our groups](strict).
#[cfg(feature = "aws-lc-rs")]
pub fn strict_provider() -> CryptoProvider {
    strict(default_provider())
}

/// Puts our recommended group before a provider's own groups, and the rest of ours after them.
///
/// That order means nothing to a server: see [`ServerConfigs`].
pub fn for_client(mut provider: CryptoProvider) -> CryptoProvider {
    provider.kx_groups.retain(|group| name(group.name()).is_none());
    provider.kx_groups.splice(..0, all().take(1));
    provider.kx_groups.extend(all().skip(1));
    provider
}

/// Replaces a provider's groups with ours. A handshake with a peer that has none of them fails.
pub fn strict(provider: CryptoProvider) -> CryptoProvider {
    CryptoProvider { kx_groups: all().collect(), ..provider }
}

/// Our group of this name, in any case, for a list of your own in [`CryptoProvider::kx_groups`].
pub fn group(name: &str) -> Option<&'static dyn SupportedKxGroup> {
    ALL.iter().find(|group| group.0.name().eq_ignore_ascii_case(name)).map(|group| group as _)
}

/// The name of a group, if it is ours. rustls itself shows only the code point.
pub fn name(group: NamedGroup) -> Option<&'static str> {
    ALL.iter().find(|ours| ours.name() == group).map(|ours| ours.0.name())
}

fn all() -> impl Iterator<Item = &'static dyn SupportedKxGroup> {
    ALL.iter().map(|group| group as _)
}
