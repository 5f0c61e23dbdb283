//! One public key, of any kind that an age file can be encrypted to.

use crate::keyfile::{after, is_ssh};
use crate::prompt::User;
use crate::{Error, Result, bech32, identity, stanza};
use age_core::format::{FileKey, Stanza};
use std::collections::HashSet;
use std::str::FromStr;

const PREFIX: &str = "age1codekem1";
pub const DAMAGED: &str = "the key is mistyped or incomplete: its checksum is wrong";
pub const IS_SECRET: &str = "this is a secret key, but a public key is needed here";

/// The `age1codekem1…` line of a public key.
pub fn recipient_line(recipient: &codekem::Recipient) -> String {
    bech32::encode(PREFIX, recipient.as_bytes())
}

pub enum Recipient {
    Codekem(codekem::Recipient<'static>),
    /// One of age's own kinds, with its name.
    Age(&'static str, Box<dyn age::Recipient + Send + Sync>),
    Plugin(age::plugin::Recipient),
}

impl Recipient {
    /// Whether the text is meant as a public key, sound or not.
    pub fn resembles(text: &str) -> bool {
        after("age1", text).is_some() || is_ssh(text)
    }

    #[allow(deprecated, reason = "people still have classical keys")]
    pub fn parse(text: &str) -> Result<Self> {
        if let Some(characters) = after(PREFIX, text) {
            let bytes = bech32::decode(PREFIX, characters).ok_or_else(|| Error::other(DAMAGED))?;
            return Ok(Self::Codekem(codekem::Recipient::from_bytes(&bytes)?.into_owned()));
        }
        if identity::Identity::resembles(text) {
            return Err(Error::other(IS_SECRET));
        }
        if is_ssh(text) {
            // The parser ignores whatever follows a key, which here would be a stray line.
            let key =
                age::ssh::Recipient::from_str(text).ok().filter(|key| key.to_string() == text);
            let key = key.ok_or_else(|| {
                Error::other("not a sound ssh-ed25519 key, or ssh-rsa key of 2048 to 4096 bits")
            })?;
            return Ok(Self::Age("SSH", Box::new(key)));
        }
        if !Self::resembles(text) {
            return Err(Error::other("not a public key, which starts with age1 or ssh-"));
        }
        let text = text.to_ascii_lowercase();
        match text.rsplit_once('1').map(|(name, _)| name) {
            Some("age") => Self::native::<age::x25519::Recipient>("X25519", &text),
            Some("age1pq") => Self::native::<age::pq::Recipient>("mlkem768x25519", &text),
            Some("age1tag") => Self::native::<age::tag::Recipient>("p256tag", &text),
            Some("age1tagpq") => Self::native::<age::tagpq::Recipient>("mlkem768p256tag", &text),
            _ => text.parse().map(Self::Plugin).map_err(invalid),
        }
    }

    fn native<R>(kind: &'static str, text: &str) -> Result<Self>
    where
        R: age::Recipient + FromStr<Err = &'static str> + Send + Sync + 'static,
    {
        Ok(Self::Age(kind, Box::new(R::from_str(text).map_err(invalid)?)))
    }

    /// The stanzas for this recipient, and its labels.
    pub fn wrap(&self, file_key: &FileKey, user: &User) -> Result<(Vec<Stanza>, HashSet<String>)> {
        use age::Recipient as _;
        match self {
            Self::Codekem(key) => {
                Ok((vec![stanza::wrap(key, file_key)?], [stanza::LABEL.into()].into()))
            }
            Self::Age(_, key) => key.wrap_file_key(file_key).map_err(Error::other),
            Self::Plugin(key) => {
                let keys = std::slice::from_ref(key);
                age::plugin::RecipientPluginV1::new(key.plugin(), keys, &[], user.clone())
                    .map_err(Error::other)?
                    .wrap_file_key(file_key)
                    .map_err(Error::other)
            }
        }
    }
}

/// Explains a refusal by one of the age crate's parsers.
pub fn invalid(reason: &str) -> Error {
    Error::other(format_args!("the key is mistyped or incomplete: {reason}"))
}
