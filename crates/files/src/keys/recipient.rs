//! One public key, of any kind that an age file can be encrypted to.

use super::{Identity, bech32, decode, exactly, prefix};
use crate::format::file_key::FileKey;
use crate::format::stanza::Stanza;
use crate::kinds::{POST_QUANTUM, hpke, ours, ssh, x25519};
use crate::plugin::Plugin;
use crate::prompt::User;
use crate::text::after;
use crate::{Error, Result};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

pub const IS_SECRET: &str = "this is a secret key, but a public key is needed here";

/// The `age1codekem1…` line of a public key.
pub fn recipient_line(recipient: &codekem::Recipient) -> String {
    bech32::encode(prefix::OUR_PUBLIC, recipient.as_bytes())
}

pub enum Recipient {
    Codekem(Box<codekem::Recipient<'static>>),
    X25519(x25519_dalek::PublicKey),
    Hpke(hpke::PublicKey),
    Ssh(ssh::PublicKey),
    /// A plugin's public key, or one of its secret keys standing in for that.
    Plugin(Plugin),
}

impl Recipient {
    /// Whether the text is meant as a public key, sound or not.
    pub fn resembles(text: &str) -> bool {
        after(prefix::X25519_PUBLIC, text).is_some() || ssh::starts_with_type(text)
    }

    pub fn parse(text: &str) -> Result<Self> {
        if Identity::resembles(text) {
            return Err(Error::other(IS_SECRET));
        } else if ssh::starts_with_type(text) {
            return ssh::PublicKey::parse(text).map(Self::Ssh);
        } else if !Self::resembles(text) {
            return Err(Error::other("not a public key, which starts with age1 or ssh-"));
        }
        let (start, bytes) = decode(text)?;
        let hpke = |kind| hpke::PublicKey::new(kind, &bytes).map(Self::Hpke);
        match start.to_ascii_lowercase().as_str() {
            prefix::OUR_PUBLIC => {
                Ok(Self::Codekem(codekem::Recipient::from_bytes(&bytes)?.into_owned().into()))
            }
            prefix::X25519_PUBLIC => x25519::public_key(*exactly(&bytes)?).map(Self::X25519),
            prefix::HYBRID_PUBLIC => hpke(hpke::Kind::Hybrid),
            prefix::TAGGED_PUBLIC => hpke(hpke::Kind::Tagged),
            prefix::TAGGED_HYBRID_PUBLIC => hpke(hpke::Kind::TaggedHybrid),
            other => {
                let name = &other[prefix::X25519_PUBLIC.len()..other.len() - 1];
                Plugin::public(name, text).map(Self::Plugin)
            }
        }
    }

    /// The key's text, as its own tools write it.
    pub fn line(&self) -> Result<String> {
        Ok(match self {
            Self::Codekem(key) => recipient_line(key),
            Self::X25519(key) => bech32::encode(prefix::X25519_PUBLIC, key.as_bytes()),
            Self::Hpke(key) => {
                let prefix = match key.kind {
                    hpke::Kind::Hybrid => prefix::HYBRID_PUBLIC,
                    hpke::Kind::Tagged => prefix::TAGGED_PUBLIC,
                    hpke::Kind::TaggedHybrid => prefix::TAGGED_HYBRID_PUBLIC,
                };
                bech32::encode(prefix, &key.bytes)
            }
            Self::Ssh(key) => key.line(),
            Self::Plugin(key) => key.public_line()?,
        })
    }

    pub fn scheme(&self) -> String {
        match self {
            Self::Codekem(key) => key.scheme().to_string(),
            Self::X25519(_) => x25519::TAG.into(),
            Self::Hpke(key) => key.kind.tag().into(),
            Self::Ssh(key) => key.tag().into(),
            Self::Plugin(key) => key.program(),
        }
    }

    /// Ours have their own. For the others it is the SHA-256 of the line, if we know that.
    pub fn fingerprint(&self) -> Option<[u8; 32]> {
        match self {
            Self::Codekem(key) => Some(key.fingerprint()),
            _ => self.line().ok().map(|line| Sha256::digest(line).into()),
        }
    }

    /// The stanzas for this recipient, and its labels.
    pub fn wrap(&self, file_key: &FileKey, user: &User) -> Result<(Vec<Stanza>, BTreeSet<String>)> {
        let (stanza, is_post_quantum) = match self {
            Self::Codekem(key) => (ours::wrap(key, file_key)?, true),
            Self::X25519(key) => (x25519::wrap(key, file_key)?, false),
            Self::Hpke(key) => (key.wrap(file_key)?, key.kind != hpke::Kind::Tagged),
            Self::Ssh(key) => (key.wrap(file_key)?, false),
            Self::Plugin(key) => return key.wrap(file_key, user),
        };
        Ok((vec![stanza], is_post_quantum.then(|| POST_QUANTUM.into()).into_iter().collect()))
    }
}
