//! One secret key, of any kind that can open an age file.

use super::{Recipient, bech32, decode, exactly, prefix};
use crate::format::file_key::FileKey;
use crate::format::stanza::Stanza;
use crate::kinds::ours::LazyKeys;
use crate::kinds::{hpke, ssh, x25519};
use crate::plugin::Plugin;
use crate::prompt::User;
use crate::text::after;
use crate::{Error, Result};
use zeroize::Zeroizing;

pub const IS_PUBLIC: &str = "this is a public key, but a secret key is needed here";
const NOT_SECRET: &str = "not a secret key, which starts with AGE-SECRET-KEY- or AGE-PLUGIN-";

/// The `AGE-PLUGIN-CODEKEM-1…` line of a secret key.
pub fn identity_line(identity: &codekem::Identity) -> Zeroizing<String> {
    Zeroizing::new(bech32::encode(prefix::OUR_SECRET, identity.as_bytes()))
}

/// In boxes, keys leave no copies as they move.
pub enum Identity {
    Codekem(Box<LazyKeys>),
    X25519(Box<x25519::SecretKey>),
    Hybrid(Box<hpke::SecretKey>),
    Ssh(Box<ssh::SecretKey>),
    Plugin(Plugin),
}

impl Identity {
    pub fn ours(identity: codekem::Identity) -> Self {
        Self::Codekem(LazyKeys::new(identity).into())
    }

    /// Whether the text is meant as a secret key, sound or not.
    pub fn resembles(text: &str) -> bool {
        after("AGE-", text).is_some()
    }

    pub fn parse(text: &str) -> Result<Self> {
        if Recipient::resembles(text) {
            return Err(Error::other(IS_PUBLIC));
        } else if !Self::resembles(text) {
            return Err(Error::other(NOT_SECRET));
        }
        let (start, bytes) = decode(text)?;
        match start.to_ascii_uppercase().as_str() {
            prefix::OUR_SECRET => Ok(Self::ours(codekem::Identity::from_bytes(&bytes)?)),
            prefix::X25519_SECRET => {
                Ok(Self::X25519(x25519::SecretKey::new(exactly(&bytes)?).into()))
            }
            prefix::HYBRID_SECRET => Ok(Self::Hybrid(hpke::SecretKey::new(&bytes)?.into())),
            other => {
                let name = other.strip_prefix(prefix::PLUGIN_SECRET);
                let name = name.and_then(|name| name.strip_suffix("-1"));
                Plugin::secret(name.ok_or_else(|| Error::other(NOT_SECRET))?, text)
                    .map(Self::Plugin)
            }
        }
    }

    /// What encrypts to this key.
    pub fn recipient(&self) -> Recipient {
        match self {
            Self::Codekem(keys) => Recipient::Codekem(keys.get().recipient().clone().into()),
            Self::X25519(key) => Recipient::X25519(key.public),
            Self::Hybrid(key) => Recipient::Hpke(key.public()),
            Self::Ssh(key) => Recipient::Ssh(key.public.clone()),
            Self::Plugin(key) => Recipient::Plugin(key.clone()),
        }
    }

    /// The file key, if one of the stanzas is for this identity.
    pub fn unwrap(&self, stanzas: &[Stanza], user: &User) -> Result<Option<FileKey>> {
        let among = |tag: &str, unwrap: &dyn Fn(&Stanza) -> Result<Option<FileKey>>| {
            let mut tagged = stanzas.iter().filter(|stanza| stanza.tag == tag);
            tagged.find_map(|stanza| unwrap(stanza).transpose()).transpose()
        };
        match self {
            Self::Codekem(keys) => keys.unwrap(stanzas),
            Self::X25519(key) => among(x25519::TAG, &|stanza| key.unwrap(stanza)),
            Self::Hybrid(key) => among(hpke::Kind::Hybrid.tag(), &|stanza| key.unwrap(stanza)),
            Self::Ssh(key) => among(key.public.tag(), &|stanza| key.unwrap(stanza)),
            Self::Plugin(key) => key.unwrap(stanzas, user).map_err(|failure| failure.error),
        }
    }
}
