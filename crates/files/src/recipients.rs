//! Encrypts to a set of recipients.

use crate::disk::{Access, Consent, Existing, Holds, Origin, Output};
use crate::error::MAX_KEYS;
use crate::format::armor;
use crate::format::file_key::FileKey;
use crate::format::header::Header;
use crate::format::payload::Cipher;
use crate::keys::file::{IS_BARE, KeyFile};
use crate::keys::{IS_SECRET, Recipient, Secrets, open_locked};
use crate::kinds::POST_QUANTUM;
use crate::kinds::passphrase::Passphrase;
use crate::prompt::{Prompt, User};
use crate::wiped::is_same;
use crate::{Error, Format, Identities, Result};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use zeroize::Zeroizing;

const CANNOT_SHARE: Error =
    Error::Recipients("a passphrase or a plugin among the recipients cannot share a file");

/// The public keys that a file is encrypted to. Any one of their secret keys opens it.
#[derive(Default)]
pub struct Recipients {
    keys: Vec<Recipient>,
    passphrases: Vec<Passphrase>,
    user: User,
    /// Held while a plugin runs, which may talk to the user.
    plugin_turn: Mutex<()>,
}

impl Recipients {
    /// An empty set whose plugins can reach the user. Those of the default set cannot.
    pub fn with_prompt(prompt: impl Prompt) -> Self {
        Self { user: User::new(prompt), ..Self::default() }
    }

    /// Adds one of our public keys.
    pub fn push(&mut self, recipient: codekem::Recipient<'_>) {
        self.keys.push(Recipient::Codekem(recipient.into_owned().into()));
    }

    /// Adds a passphrase, which must be the only recipient.
    pub fn push_passphrase(&mut self, passphrase: &str) {
        self.passphrases.push(Passphrase::new(Zeroizing::new(passphrase.into())));
    }

    /// Adds the public key of each of these secret keys. It may ask for their passphrases.
    pub fn push_identities(&mut self, identities: &Identities) -> Result<()> {
        self.extend(identities.recipients()?)
    }

    /// Adds all the public keys in a key file or a single line, or none if one is bad.
    /// `name` is for messages.
    pub fn read(&mut self, name: &str, input: impl Read) -> Result<()> {
        let cause = match KeyFile::read(name, input, &Recipient::parse)? {
            KeyFile::Keys(keys) => return self.extend(keys.into_iter().map(|it| it.key).collect()),
            KeyFile::Pem(text) if text.contains("PRIVATE KEY") => IS_SECRET,
            KeyFile::Pem(_) => "not a key that age knows: an SSH public key is one line",
            KeyFile::Bare(_) => IS_BARE,
            KeyFile::Encrypted(_) => {
                "this is an encrypted file or a protected secret key, not a public key"
            }
        };
        Err(Error::key(name, None, cause))
    }

    fn extend(&mut self, keys: Vec<Recipient>) -> Result<()> {
        check_count(self.keys.len() + keys.len())?;
        self.keys.extend(keys);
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
        self.write(output, format, |cipher, output| cipher.encrypt(input, output)).map(drop)
    }

    /// Writes a file under a new file key, with the payload that `body` gives it.
    pub(crate) fn write(
        &self,
        output: impl Write + Send,
        format: Format,
        body: impl FnOnce(&Cipher, &mut (dyn Write + Send)) -> Result<u64>,
    ) -> Result<u64> {
        let file_key = FileKey::generate()?;
        let mut start = self.header(&file_key)?.text;
        let cipher = Cipher::write(&file_key, &mut start)?;
        armor::write(format, output, |output| {
            output.write_all(&start).map_err(Error::Write)?;
            body(&cipher, output)
        })
    }

    pub(crate) fn header(&self, file_key: &FileKey) -> Result<Header> {
        match (&self.passphrases[..], &self.keys[..]) {
            ([], []) => return Err(Error::Recipients("there is no recipient")),
            ([passphrase], []) => return Header::new(vec![passphrase.wrap(file_key)?], file_key),
            ([], _) => {}
            _ => return Err(CANNOT_SHARE),
        }
        let (mut stanzas, mut first_labels) = (Vec::new(), None);
        for key in &self.keys {
            let _turn = matches!(key, Recipient::Plugin(_))
                .then(|| self.plugin_turn.lock().unwrap_or_else(PoisonError::into_inner));
            let (more, labels) = key.wrap(file_key, &self.user)?;
            stanzas.extend(more);
            check_count(stanzas.len())?;
            let first = first_labels.get_or_insert_with(|| labels.clone());
            if first.contains(POST_QUANTUM) != labels.contains(POST_QUANTUM) {
                return Err(Error::Recipients(
                    "cannot mix post-quantum and classical recipients: \
                     a quantum computer could open the file through the classical ones",
                ));
            } else if *first != labels {
                return Err(CANNOT_SHARE);
            }
        }
        Header::new(stanzas, file_key)
    }

    /// Starts the file that is to hold the encryption of what comes from `origin`.
    ///
    /// It will not replace a file if `origin` is a pipe which shows signs of having failed. With a
    /// passphrase, a secret key may be protected in place, and a file that the same passphrase
    /// shows to be no key may be replaced.
    pub fn output(&self, path: impl AsRef<Path>, origin: &Origin) -> io::Result<Output> {
        let Some(passphrase) = self.passphrases.first() else {
            return Output::for_ciphertext(path, origin);
        };
        // Encrypting the same key again, as a repeated backup does, loses nothing either.
        let is_dispensable = |text: Holds| match text.key() {
            Some(key) => {
                origin.holds().is_ok_and(|source| source.key().is_some_and(|it| is_same(it, key)))
            }
            None => true,
        };
        let consent = |old: &Existing| match old.holds()? {
            Holds::SecretKey(text) if old.is(origin) && Secrets::read("", &*text).is_ok() => {
                origin.require_one_name().map(|()| Consent::Replace)
            }
            Holds::Passphrase(file)
                if open_locked(&file, |lock| passphrase.unwrap(lock))
                    .is_ok_and(|text| is_dispensable(Holds::of(text))) =>
            {
                Ok(Consent::Replace)
            }
            holds => old.give_way_to_ciphertext(&holds, origin),
        };
        Output::start(path.as_ref(), Access::Public, Some(origin), &consent)
    }
}

/// The one public key in a key file, which must be ours. `name` is for messages.
pub fn read_recipient(name: &str, input: impl Read) -> Result<codekem::Recipient<'static>> {
    let mut recipients = Recipients::default();
    recipients.read(name, input)?;
    match (recipients.keys.len(), recipients.keys.pop()) {
        (1, Some(Recipient::Codekem(key))) => Ok(*key),
        (count, _) => Err(Error::not_one_of_ours(name, count)),
    }
}

fn check_count(recipients: usize) -> Result<()> {
    match recipients {
        ..=MAX_KEYS => Ok(()),
        _ => Err(Error::Limit(MAX_KEYS, "recipients in a file")),
    }
}
