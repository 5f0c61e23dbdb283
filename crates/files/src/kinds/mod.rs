//! The kinds of recipient. Each wraps a file key into a stanza, and unwraps it again.

pub mod hpke;
pub mod ours;
pub mod passphrase;
pub mod ssh;
pub mod x25519;

use crate::Error;
use crate::format::header::PASSPHRASE_TAG;
use crate::format::stanza::Stanza;

/// age lets recipients share a file only if they have the same labels.
pub const POST_QUANTUM: &str = "postquantum";

/// The refusal of a public key that protects nothing.
fn degenerate(why: &str) -> Error {
    Error::other(format_args!("the key is degenerate, and would protect nothing: {why}"))
}

/// The kind of each recipient in a header, in order.
pub fn names(stanzas: &[Stanza]) -> Vec<String> {
    let name = |stanza: &Stanza| match stanza.tag.as_str() {
        ours::TAG => Some(ours::describe(stanza)),
        PASSPHRASE_TAG => Some("a passphrase".into()),
        // Some writers add a random stanza, to keep readers tolerant.
        tag if tag.ends_with("-grease") => None,
        tag => Some(format!("{tag:.64}")),
    };
    stanzas.iter().filter_map(name).collect()
}

/// Sums up the kinds, as in `X25519, ssh-rsa (2 keys)`.
pub fn summary(mut names: Vec<String>) -> String {
    names.sort();
    let counted = names.chunk_by(String::eq).map(|same| match same.len() {
        1 => same[0].clone(),
        count => format!("{} ({count} keys)", same[0]),
    });
    counted.reduce(|list, next| list + ", " + &next).unwrap_or_else(|| "nobody".into())
}
