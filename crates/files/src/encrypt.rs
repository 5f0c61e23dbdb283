//! Encrypts a stream to a set of recipients.

use crate::error::{MAX_HEADER_MIB, MAX_KEYS};
use crate::header::{Header, PASSPHRASE_TAG};
use crate::keyfile::KeyFile;
use crate::prompt::{Prompt, User};
use crate::recipient::{IS_SECRET, Recipient};
use crate::{Error, Format, Result, armor, payload, stanza};
use age_core::format::FileKey;
use std::io::{Read, Write};

/// scrypt's log2(N), as stock age sets it: 256 MiB and about a second.
const WORK_FACTOR: u8 = 18;

/// The public keys that a file is encrypted to. Any one of their secret keys opens it.
#[derive(Default)]
pub struct Recipients {
    keys: Vec<Recipient>,
    user: User,
}

impl Recipients {
    /// An empty set whose plugins can reach the user. Those of the default set cannot.
    pub fn with_prompt(prompt: impl Prompt) -> Self {
        Self { keys: Vec::new(), user: User::new(prompt) }
    }

    /// Adds one of our public keys.
    pub fn push(&mut self, recipient: codekem::Recipient<'_>) {
        self.keys.push(Recipient::Codekem(recipient.into_owned()));
    }

    /// Adds a passphrase, which must be the only recipient.
    pub fn push_passphrase(&mut self, passphrase: &str) {
        let mut recipient = age::scrypt::Recipient::new(passphrase.into());
        recipient.set_work_factor(WORK_FACTOR);
        self.keys.push(Recipient::Age(PASSPHRASE_TAG, Box::new(recipient)));
    }

    /// Adds all the public keys in a key file or a single line, or none if one is bad.
    /// `name` is for messages.
    pub fn read(&mut self, name: &str, input: impl Read) -> Result<()> {
        let keys = match KeyFile::read(name, input)? {
            KeyFile::Keys(keys) => keys,
            KeyFile::Pem(text) if text.contains("PRIVATE KEY") => {
                return Err(Error::key(name, None, IS_SECRET));
            }
            KeyFile::Pem(_) => return Err(Error::key(name, None, "not a key that age knows")),
            KeyFile::Encrypted(_) => {
                let cause = "this is an encrypted file or a protected secret key, not a public key";
                return Err(Error::key(name, None, cause));
            }
        };
        check_count(self.keys.len() + keys.len())?;
        let parsed = keys.iter().map(|key| key.parse(name, Recipient::parse));
        self.keys.extend(parsed.collect::<Result<Vec<_>>>()?);
        Ok(())
    }

    /// Encrypts `input` to `output`, on several cores. Neither needs a buffer. Nothing is
    /// written if the recipients cannot share a file, as post-quantum and classical ones cannot.
    pub fn encrypt(
        &self,
        input: impl Read + Send,
        output: impl Write + Send,
        format: Format,
    ) -> Result<()> {
        let file_key =
            FileKey::try_init_with_mut(|key| getrandom::fill(key)).map_err(Error::other)?;
        let header = self.header(&file_key)?.encode();
        if header.len() > MAX_HEADER_MIB << 20 {
            return Err(Error::Limit(MAX_HEADER_MIB, "MiB in a header"));
        }
        armor::write(format, output, |output| {
            output.write_all(header.as_bytes()).map_err(Error::Write)?;
            payload::encrypt(&file_key, input, output)
        })
    }

    fn header(&self, file_key: &FileKey) -> Result<Header> {
        let mut stanzas = Vec::new();
        let mut first_labels = None;
        for key in &self.keys {
            let (more, labels) = key.wrap(file_key, &self.user)?;
            stanzas.extend(more);
            check_count(stanzas.len())?;
            let first = first_labels.get_or_insert_with(|| labels.clone());
            if first.contains(stanza::LABEL) != labels.contains(stanza::LABEL) {
                return Err(Error::Recipients(
                    "cannot mix post-quantum and classical recipients: \
                     a quantum computer could open the file through the classical ones",
                ));
            } else if *first != labels {
                return Err(Error::Recipients(
                    "a passphrase or a plugin among the recipients cannot share a file",
                ));
            }
        }
        if stanzas.is_empty() {
            return Err(Error::Recipients("there is no recipient"));
        }
        Ok(Header::new(stanzas, file_key))
    }
}

/// The one public key in a key file, which must be ours. `name` is for messages.
pub fn read_recipient(name: &str, input: impl Read) -> Result<codekem::Recipient<'static>> {
    let mut recipients = Recipients::default();
    recipients.read(name, input)?;
    match (recipients.keys.len(), recipients.keys.pop()) {
        (1, Some(Recipient::Codekem(key))) => Ok(key),
        (count, _) => Err(Error::not_one_of_ours(name, count)),
    }
}

fn check_count(recipients: usize) -> Result<()> {
    match recipients {
        ..=MAX_KEYS => Ok(()),
        _ => Err(Error::Limit(MAX_KEYS, "recipients in a file")),
    }
}
