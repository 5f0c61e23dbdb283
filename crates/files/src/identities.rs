//! Decrypts with a set of identities.

use crate::format::armor::Signature;
use crate::keys::{Identity, Listed, Locked, Recipient, Secrets};
use crate::prompt::{Prompt, User};
use crate::session::Session;
use crate::{Error, Reader, Result};
use std::io::{Read, Seek, Write};
use std::sync::OnceLock;

/// The secret keys to try on a file. Each is expanded or unlocked once, when a file needs it.
#[derive(Default)]
pub struct Identities {
    pub(crate) files: Vec<KeyFile>,
    pub(crate) user: User,
}

/// The keys that came from one place.
pub(crate) struct KeyFile {
    pub name: String,
    pub lock: Option<Locked>,
    /// Empty until the lock is opened.
    pub keys: OnceLock<Vec<Listed<Identity>>>,
}

impl Identities {
    /// An empty set that can ask for passphrases. The default set cannot.
    pub fn with_prompt(prompt: impl Prompt) -> Self {
        Self { files: Vec::new(), user: User::new(prompt) }
    }

    /// Adds one of our secret keys.
    pub fn push(&mut self, identity: codekem::Identity) {
        let name = format!("key number {}", self.files.len() + 1);
        let keys = vec![Identity::ours(identity).into()].into();
        self.files.push(KeyFile { name, lock: None, keys });
    }

    /// Adds all the secret keys in a key file or a single line, or none if one is bad.
    /// `name` is for messages.
    pub fn read(&mut self, name: &str, input: impl Read) -> Result<()> {
        let (lock, keys) = match Secrets::read(name, input)? {
            Secrets::Plain(keys) => (None, keys.into()),
            Secrets::Locked(lock) => (Some(lock), OnceLock::new()),
        };
        self.files.push(KeyFile { name: name.into(), lock, keys });
        Ok(())
    }

    /// The line of each secret key's public key.
    pub fn recipient_lines(&self) -> Result<Vec<String>> {
        self.recipients()?.iter().map(Recipient::line).collect()
    }

    pub(crate) fn recipients(&self) -> Result<Vec<Recipient>> {
        let (session, mut recipients) = (Session::new(self), Vec::new());
        for (index, file) in self.files.iter().enumerate() {
            match file.lock.as_ref().and_then(Locked::public) {
                Some(key) => recipients.push(Recipient::Ssh(key.clone())),
                None => recipients.extend(session.keys(index)?.iter().map(|it| it.key.recipient())),
            }
        }
        Ok(recipients)
    }

    /// Decrypts `input`, binary or armored, to `output`, on several cores. Neither needs a
    /// buffer. For a file under a passphrase it asks the prompt, and needs no keys.
    ///
    /// All that is written is authentic, but after an error it is incomplete.
    /// [`Output`](crate::Output) discards it.
    pub fn decrypt(&self, input: impl Read + Send, output: impl Write + Send) -> Result<()> {
        let file = Session::new(self).open(input, Signature::Skip)?;
        file.cipher.decrypt(file.payload, output).map(drop)
    }

    /// Authenticates every byte of `input`, and gives the length of its plaintext.
    pub fn verify(&self, input: impl Read + Send) -> Result<u64> {
        let file = Session::new(self).open(input, Signature::Refuse)?;
        file.cipher.verify(file.payload)
    }

    /// Opens a file for reading any part of its plaintext. It starts at `input`'s position.
    pub fn open<R: Read + Seek + Send>(&self, input: R) -> Result<Reader<R>> {
        Reader::new(&Session::new(self), input)
    }
}

/// The one secret key in a key file, which must be ours. `name` is for messages.
pub fn read_identity(
    name: &str,
    input: impl Read,
    prompt: impl Prompt,
) -> Result<codekem::Identity> {
    let mut identities = Identities::with_prompt(prompt);
    identities.read(name, input)?;
    match Session::new(&identities).keys(0)? {
        [Listed { key: Identity::Codekem(keys), .. }] => {
            Ok(codekem::Identity::from_bytes(keys.identity.as_bytes())?)
        }
        keys => Err(Error::not_one_of_ours(name, keys.len())),
    }
}
