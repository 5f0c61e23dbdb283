//! SSH keys as recipients, with the stanzas of age's `agessh` package.

mod ed25519;
pub mod pem;
#[cfg_attr(target_family = "wasm", path = "no_rsa.rs")]
mod rsa;

use crate::format::file_key::FileKey;
use crate::format::stanza::{self, MALFORMED, Stanza};
use crate::{Error, Result};
use base64ct::{Base64, Encoding};
use sha2::{Digest, Sha256};
use ssh_key::public::KeyData;

/// Whether the text starts with the type of an SSH public key.
pub fn starts_with_type(text: &str) -> bool {
    ["ssh-ed25519", "ssh-rsa", "ssh-dss", "ecdsa-sha2-", "sk-ssh-", "sk-ecdsa-"]
        .iter()
        .any(|kind| text.starts_with(kind))
}

pub fn is_supported(kind: &str) -> bool {
    [ed25519::TAG, rsa::TAG].contains(&kind)
}

/// The key in the second word of a public key's line, if that is complete.
pub fn decode(base64: &str) -> Option<KeyData> {
    let key = ssh_key::PublicKey::from_bytes(&Base64::decode_vec(base64).ok()?).ok()?;
    Some(key.key_data().clone())
}

fn unsupported() -> Error {
    Error::other("of SSH's kinds of key, age files can use only ssh-ed25519 and ssh-rsa")
}

#[derive(Clone)]
pub struct PublicKey {
    /// In SSH's own encoding.
    wire: Vec<u8>,
    kind: PublicKind,
}

#[derive(Clone)]
enum PublicKind {
    Ed25519(ed25519::PublicKey),
    Rsa(rsa::PublicKey),
}

impl PublicKey {
    /// Reads a key's type and its Base64, with one space between.
    pub fn parse(line: &str) -> Result<Self> {
        let (kind, base64) = line.split_once(' ').unwrap_or((line, ""));
        if !is_supported(kind) {
            return Err(unsupported());
        }
        let key = decode(base64).filter(|key| key.algorithm().as_str() == kind);
        Self::new(&key.ok_or_else(|| Error::other("the SSH key is mistyped or incomplete"))?)
    }

    fn new(key: &KeyData) -> Result<Self> {
        let wire = ssh_key::PublicKey::from(key.clone()).to_bytes().map_err(Error::other)?;
        let kind = match key {
            KeyData::Ed25519(key) => PublicKind::Ed25519(ed25519::PublicKey::new(&key.0, &wire)?),
            KeyData::Rsa(key) => PublicKind::Rsa(rsa::PublicKey::new(key)?),
            _ => return Err(unsupported()),
        };
        Ok(Self { wire, kind })
    }

    pub fn tag(&self) -> &'static str {
        match self.kind {
            PublicKind::Ed25519(_) => ed25519::TAG,
            PublicKind::Rsa(_) => rsa::TAG,
        }
    }

    pub fn line(&self) -> String {
        format!("{} {}", self.tag(), Base64::encode_string(&self.wire))
    }

    /// A stanza's first argument, which says whose it is.
    fn short_hash(&self) -> String {
        stanza::encode(&Sha256::digest(&self.wire)[..4])
    }

    pub fn is_named_in(&self, stanza: &Stanza) -> bool {
        stanza.tag == self.tag() && stanza.args.first() == Some(&self.short_hash())
    }

    pub fn wrap(&self, file_key: &FileKey) -> Result<Stanza> {
        match &self.kind {
            PublicKind::Ed25519(key) => {
                let (share, body) = key.wrap(file_key)?;
                Ok(Stanza::new(self.tag(), &[&self.short_hash(), &share], &body))
            }
            PublicKind::Rsa(key) => {
                Ok(Stanza::new(self.tag(), &[&self.short_hash()], &key.wrap(file_key)?))
            }
        }
    }
}

pub struct SecretKey {
    pub public: PublicKey,
    kind: SecretKind,
}

enum SecretKind {
    Ed25519(ed25519::SecretKey),
    Rsa(rsa::SecretKey),
}

impl SecretKey {
    fn ed25519(seed: &[u8; 32]) -> Result<Self> {
        let (secret, point) = ed25519::SecretKey::new(seed);
        let public = PublicKey::new(&ssh_key::public::Ed25519PublicKey(point).into())?;
        Ok(Self { public, kind: SecretKind::Ed25519(secret) })
    }

    fn rsa(key: &pkcs1::RsaPrivateKeyRef) -> Result<Self> {
        let public = PublicKey::new(&rsa::public_half(key)?.into())?;
        Ok(Self { public, kind: SecretKind::Rsa(rsa::SecretKey::new(key)?) })
    }

    pub fn unwrap(&self, stanza: &Stanza) -> Result<Option<FileKey>> {
        if !self.public.is_named_in(stanza) {
            return Ok(None);
        }
        let file_key = match (&self.kind, &self.public.kind, &stanza.args[1..]) {
            (SecretKind::Ed25519(key), PublicKind::Ed25519(public), [share]) => {
                key.unwrap(public, share, &stanza.body)?
            }
            (SecretKind::Rsa(key), _, []) => key.unwrap(&stanza.body),
            _ => None,
        };
        // The stanza names this key, so it should have opened.
        file_key.map(Some).ok_or(MALFORMED)
    }
}
