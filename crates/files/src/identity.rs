//! One secret key, of any kind that can open an age file.

use crate::keyfile::after;
use crate::prompt::User;
use crate::recipient::{DAMAGED, Recipient, invalid, recipient_line};
use crate::stanza::LazyKeys;
use crate::{Error, Result, bech32};
use age::{DecryptError, Identity as _};
use age_core::format::{FileKey, Stanza};
use zeroize::Zeroizing;

const PREFIX: &str = "AGE-PLUGIN-CODEKEM-1";
/// The most scrypt work that a file may ask for, as log2(N). It takes 4 GiB.
const MAX_WORK_FACTOR: u8 = 22;

/// The `AGE-PLUGIN-CODEKEM-1…` line of a secret key.
pub fn identity_line(identity: &codekem::Identity) -> Zeroizing<String> {
    Zeroizing::new(bech32::encode(PREFIX, identity.as_bytes()))
}

pub enum Identity {
    Codekem(LazyKeys),
    X25519(Box<age::x25519::Identity>),
    Hybrid(Box<age::pq::Identity>),
    /// With the name of its file, for asking its passphrase.
    Ssh(Box<age::ssh::Identity>, String),
    Plugin(age::plugin::Identity),
}

impl Identity {
    /// Whether the text is meant as a secret key, sound or not.
    pub fn resembles(text: &str) -> bool {
        after("AGE-", text).is_some()
    }

    pub fn parse(text: &str) -> Result<Self> {
        if let Some(characters) = after(PREFIX, text) {
            let bytes = bech32::decode(PREFIX, characters).ok_or_else(|| Error::other(DAMAGED))?;
            return Ok(Self::Codekem(LazyKeys::new(codekem::Identity::from_bytes(&bytes)?)));
        }
        if Recipient::resembles(text) {
            return Err(Error::other("this is a public key, but a secret key is needed here"));
        }
        let text = Zeroizing::new(text.to_ascii_uppercase());
        if text.starts_with("AGE-SECRET-KEY-PQ-") {
            Ok(Self::Hybrid(Box::new(text.parse().map_err(invalid)?)))
        } else if text.starts_with("AGE-SECRET-KEY-") {
            Ok(Self::X25519(Box::new(text.parse().map_err(invalid)?)))
        } else if text.starts_with("AGE-PLUGIN-") {
            text.parse().map(Self::Plugin).map_err(invalid)
        } else {
            Err(Error::other("not a secret key, which starts with AGE-"))
        }
    }

    pub fn parse_pem(name: &str, text: &str) -> Result<Self> {
        match age::ssh::Identity::from_buffer(text.as_bytes(), None) {
            Ok(age::ssh::Identity::Unsupported(_)) | Err(_) => {
                Err(Error::key(name, None, "not a sound Ed25519 or RSA secret key of OpenSSH's"))
            }
            Ok(key) => Ok(Self::Ssh(Box::new(key), name.into())),
        }
    }

    /// The line of the matching public key.
    #[allow(deprecated, reason = "people still have classical keys")]
    pub fn public_line(&self) -> Result<String> {
        match self {
            Self::Codekem(keys) => Ok(recipient_line(keys.get().recipient())),
            Self::X25519(key) => Ok(key.to_public().to_string()),
            Self::Hybrid(key) => Ok(key.to_public().to_string()),
            Self::Ssh(key, name) => age::ssh::Recipient::try_from((**key).clone())
                .map(|key| key.to_string())
                .map_err(|_| Error::key(name, None, "age does not encrypt to this SSH key")),
            Self::Plugin(key) => Err(Error::other(format_args!(
                "only age-plugin-{} can give the public key of its own secret key",
                key.plugin()
            ))),
        }
    }

    /// The file key, if one of the stanzas is for this identity.
    pub fn unwrap(&self, stanzas: &[Stanza], user: &User) -> Result<Option<FileKey>> {
        let found = match self {
            Self::Codekem(keys) => {
                return stanzas.iter().find_map(|s| keys.unwrap(s).transpose()).transpose();
            }
            Self::X25519(key) => key.unwrap_stanzas(stanzas),
            Self::Hybrid(key) => key.unwrap_stanzas(stanzas),
            Self::Ssh(key, name) => match &**key {
                age::ssh::Identity::Encrypted(locked)
                    if stanzas.iter().any(|stanza| stanza.tag.starts_with("ssh-")) =>
                {
                    let key = locked.decrypt(user.passphrase(&format!("Passphrase for {name}"))?);
                    let key = key.map_err(|_| Error::key(name, None, Error::WrongPassphrase))?;
                    age::ssh::Identity::from(key).unwrap_stanzas(stanzas)
                }
                key => key.unwrap_stanzas(stanzas),
            },
            Self::Plugin(key) => {
                let keys = std::slice::from_ref(key);
                age::plugin::IdentityPluginV1::new(key.plugin(), keys, user.clone())
                    .map_err(Error::other)?
                    .unwrap_stanzas(stanzas)
            }
        };
        explain(found)
    }
}

/// Asks for the passphrase of a file that has one, and gives its file key.
pub fn unwrap_passphrase(stanzas: &[Stanza], user: &User, question: &str) -> Result<FileKey> {
    let mut identity = age::scrypt::Identity::new(user.passphrase(question)?);
    identity.set_max_work_factor(MAX_WORK_FACTOR);
    explain(identity.unwrap_stanzas(stanzas))?.ok_or(Error::WrongPassphrase)
}

fn explain(found: Option<Result<FileKey, DecryptError>>) -> Result<Option<FileKey>> {
    match found.transpose() {
        Ok(file_key) => Ok(file_key),
        Err(DecryptError::DecryptionFailed) => Ok(None),
        Err(DecryptError::InvalidHeader) => Err(Error::Header("a recipient's stanza is damaged")),
        Err(DecryptError::ExcessiveWork { .. }) => {
            Err(Error::Limit(MAX_WORK_FACTOR.into(), "for a passphrase's work factor"))
        }
        Err(error) => Err(Error::other(error)),
    }
}
