//! Decrypts a stream with a set of identities.

use crate::header::Header;
use crate::identity::{Identity, unwrap_passphrase};
use crate::keyfile::KeyFile;
use crate::prompt::{Prompt, User};
use crate::stanza::{self, LazyKeys};
use crate::{Error, Result, armor, payload};
use age_core::format::FileKey;
use std::io::{Read, Write};
use std::sync::OnceLock;
use zeroize::Zeroizing;

/// The secret keys to try on a file. Ours are expanded or unlocked once, when a file needs them.
#[derive(Default)]
pub struct Identities {
    keys: Vec<Identity>,
    locked: Vec<Locked>,
    user: User,
}

/// A key file under a passphrase.
struct Locked {
    name: String,
    file: Vec<u8>,
    keys: OnceLock<Vec<Identity>>,
}

impl Identities {
    /// An empty set that can ask for passphrases. The default set cannot.
    pub fn with_prompt(prompt: impl Prompt) -> Self {
        Self { user: User::new(prompt), ..Self::default() }
    }

    /// Adds one of our secret keys.
    pub fn push(&mut self, identity: codekem::Identity) {
        self.keys.push(Identity::Codekem(LazyKeys::new(identity)));
    }

    /// Adds all the secret keys in a key file or a single line, or none if one is bad.
    /// `name` is for messages.
    pub fn read(&mut self, name: &str, input: impl Read) -> Result<()> {
        match KeyFile::read(name, input)? {
            KeyFile::Encrypted(file) => {
                let header = armor::read(&file[..]).and_then(|(_, input)| Header::read(input));
                if !header.map_err(|error| Error::key(name, None, error))?.has_passphrase() {
                    return Err(not_a_key(name));
                }
                self.locked.push(Locked { name: name.into(), file, keys: OnceLock::new() });
            }
            file => self.keys.extend(parse(name, file)?),
        }
        Ok(())
    }

    /// The line of each secret key's public key.
    pub fn recipient_lines(&self) -> Result<Vec<String>> {
        self.groups().try_fold(Vec::new(), |mut lines, keys| {
            for key in keys? {
                lines.push(key.public_line()?);
            }
            Ok(lines)
        })
    }

    /// Decrypts `input`, binary or armored, to `output`, on several cores. Neither needs a
    /// buffer. For a file under a passphrase it asks the prompt, and needs no keys.
    ///
    /// All that is written is authentic, but after an error it is incomplete.
    /// [`Output`](crate::Output) discards it.
    pub fn decrypt(&self, input: impl Read + Send, output: impl Write + Send) -> Result<()> {
        decrypt(input, output, |header| {
            if header.has_passphrase() {
                return unwrap_passphrase(&header.stanzas, &self.user, "Passphrase");
            }
            for keys in self.groups() {
                for key in keys? {
                    if let Some(file_key) = key.unwrap(&header.stanzas, &self.user)? {
                        return Ok(file_key);
                    }
                }
            }
            Err(Error::NoMatch(stanza::describe(&header.stanzas)))
        })
    }

    /// The keys at hand, then those of each locked file as the iterator reaches it.
    fn groups(&self) -> impl Iterator<Item = Result<&Vec<Identity>>> {
        let unlocked = self.locked.iter().map(|locked| locked.keys(&self.user));
        [Ok(&self.keys)].into_iter().chain(unlocked)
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
    let groups = identities.groups().collect::<Result<Vec<_>>>()?;
    match groups.into_iter().flatten().collect::<Vec<_>>()[..] {
        [Identity::Codekem(keys)] => Ok(codekem::Identity::from_bytes(keys.identity.as_bytes())?),
        ref keys => Err(Error::not_one_of_ours(name, keys.len())),
    }
}

impl Locked {
    fn keys(&self, user: &User) -> Result<&Vec<Identity>> {
        let Self { name, file, keys } = self;
        if let Some(keys) = keys.get() {
            return Ok(keys);
        }
        // The plaintext is the shorter, so this never moves and leaves a copy behind.
        let mut text = Zeroizing::new(Vec::with_capacity(file.len()));
        let question = format!("Passphrase for {name}");
        decrypt(&file[..], &mut *text, |header| {
            unwrap_passphrase(&header.stanzas, user, &question)
        })
        .map_err(|error| Error::key(name, None, error))?;
        let parsed = parse(name, KeyFile::read(name, &text[..])?)?;
        Ok(keys.get_or_init(|| parsed))
    }
}

fn decrypt(
    input: impl Read + Send,
    output: impl Write + Send,
    unwrap: impl FnOnce(&Header) -> Result<FileKey>,
) -> Result<()> {
    let (_, mut input) = armor::read(input)?;
    let header = Header::read(&mut input)?;
    let file_key = unwrap(&header)?;
    header.verify(&file_key)?;
    payload::decrypt(&file_key, input, output)
}

fn parse(name: &str, file: KeyFile) -> Result<Vec<Identity>> {
    match file {
        KeyFile::Keys(keys) => keys.iter().map(|key| key.parse(name, Identity::parse)).collect(),
        KeyFile::Pem(text) => Ok(vec![Identity::parse_pem(name, &text)?]),
        KeyFile::Encrypted(_) => Err(not_a_key(name)),
    }
}

fn not_a_key(name: &str) -> Error {
    Error::key(name, None, "this is an encrypted file, but a secret key is needed here")
}
