//! One job's use of a set of identities: which keys to try on a header, in what order, and what
//! the user has already been asked.

use crate::format::armor::{self, Binary, Format, Signature};
use crate::format::file_key::FileKey;
use crate::format::header::Header;
use crate::format::payload::Cipher;
use crate::identities::KeyFile;
use crate::keys::{Identity, Listed, Locked};
use crate::kinds::{self, passphrase::Lock, passphrase::Passphrase};
use crate::plugin::Failure;
use crate::{Error, Identities, Result};
use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// Threads can share one. Each passphrase is asked for once, even if the answer is wrong.
pub struct Session<'a> {
    identities: &'a Identities,
    /// Held while the user or a plugin is busy, since either serves one caller at a time.
    refusals: Mutex<Refusals>,
    /// That of the files themselves, or why there is none.
    passphrase: OnceLock<Result<Passphrase>>,
}

/// Why a key file stayed locked, by its index; and why a plugin failed for good, by the key's too.
type Refusals = HashMap<(usize, Option<usize>), Error>;

/// An encrypted file whose header is authentic.
pub struct Opened<'a> {
    pub format: Format,
    pub header: Header,
    pub cipher: Cipher,
    /// The chunks.
    pub payload: Binary<'a>,
}

/// What it costs the user to try a key, from the least.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    None,
    /// A passphrase, for a key that the header names.
    Certain,
    /// A passphrase or a plugin, for a key that may not fit.
    Uncertain,
    /// The same, for an SSH key whose file does not show its public half.
    Unlikely,
}

impl<'a> Session<'a> {
    pub fn new(identities: &'a Identities) -> Self {
        Self { identities, refusals: Mutex::default(), passphrase: OnceLock::new() }
    }

    pub fn open<'b>(
        &self,
        input: impl Read + Send + 'b,
        signature: Signature,
    ) -> Result<Opened<'b>> {
        let (format, mut payload) = armor::read(input, signature)?;
        let header = Header::read(&mut payload)?;
        let file_key = self.file_key(&header)?;
        header.verify(&file_key)?;
        Ok(Opened { format, header, cipher: Cipher::read(&file_key, &mut payload)?, payload })
    }

    /// A key that fails does not keep the others from their turn. Its error is the result only if
    /// none of them fits.
    pub fn file_key(&self, header: &Header) -> Result<FileKey> {
        if header.has_passphrase() {
            let lock = Lock::of(header)?;
            return self.passphrase()?.unwrap(&lock);
        }
        let mut failure = None;
        for effort in [Effort::None, Effort::Certain, Effort::Uncertain, Effort::Unlikely] {
            for file in 0..self.identities.files.len() {
                for outcome in self.attempts(file, effort, header) {
                    match outcome {
                        Ok(Some(file_key)) => return Ok(file_key),
                        Ok(None) => {}
                        Err(error @ Error::Header(_)) => return Err(error),
                        Err(error) => _ = failure.get_or_insert(error),
                    }
                }
            }
        }
        let no_match = || Error::NoMatch(kinds::summary(kinds::names(&header.stanzas)));
        Err(failure.unwrap_or_else(no_match))
    }

    /// Tries, as the iterator advances, those keys of a file that take this effort.
    fn attempts(
        &self,
        file: usize,
        effort: Effort,
        header: &Header,
    ) -> impl Iterator<Item = Result<Option<FileKey>>> {
        let KeyFile { lock, .. } = &self.identities.files[file];
        let for_file = match lock {
            Some(lock) if !lock.may_open(&header.stanzas) => None,
            Some(lock) if lock.public().is_some() => Some(Effort::Certain),
            Some(Locked::Ssh(_) | Locked::Unusable(_)) => Some(Effort::Unlikely),
            Some(Locked::Age(_)) => Some(Effort::Uncertain),
            None => Some(Effort::None),
        };
        let is_due = move |key: &Identity| match key {
            Identity::Plugin(_) => effort == Effort::Uncertain,
            _ => Some(effort) == for_file,
        };
        let (keys, failure) = match lock.is_none() || Some(effort) == for_file {
            true => self.keys(file).map_or_else(|error| (&[][..], Some(error)), |it| (it, None)),
            false => (&[][..], None),
        };
        let due = (0..keys.len()).filter(move |&index| is_due(&keys[index].key));
        failure.map(Err).into_iter().chain(due.map(move |index| self.unwrap(file, index, header)))
    }

    /// The keys of a file, which is unlocked if need be.
    pub fn keys(&self, file: usize) -> Result<&'a [Listed<Identity>]> {
        let KeyFile { name, lock, keys } = &self.identities.files[file];
        if let (None, Some(lock)) = (keys.get(), lock) {
            self.in_turn((file, None), || {
                match keys.get() {
                    None => lock.unlock(name, &self.identities.user).map(|it| _ = keys.set(it)),
                    Some(_) => Ok(()),
                }
                .map_err(|error| Failure { error, is_final: true })
            })?;
        }
        Ok(keys.get().map_or(&[], Vec::as_slice))
    }

    /// Tries one key.
    pub fn unwrap(&self, file: usize, index: usize, header: &Header) -> Result<Option<FileKey>> {
        let (stanzas, user) = (&header.stanzas, &self.identities.user);
        match &self.keys(file)?[index].key {
            Identity::Plugin(key) => {
                self.in_turn((file, Some(index)), || key.unwrap(stanzas, user))
            }
            key => key.unwrap(stanzas, user),
        }
    }

    /// Runs a step that may involve the user, unless it has failed for good.
    fn in_turn<T>(
        &self,
        what: (usize, Option<usize>),
        step: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T> {
        let mut refusals = self.refusals();
        if let Some(refusal) = refusals.get(&what) {
            return Err(again(refusal));
        }
        step().map_err(|Failure { error, is_final }| {
            refusals.extend(is_final.then(|| (what, again(&error))));
            error
        })
    }

    fn refusals(&self) -> MutexGuard<'_, Refusals> {
        self.refusals.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn passphrase(&self) -> Result<&Passphrase> {
        let ask = || {
            let _turn = self.refusals();
            self.identities.user.passphrase("Passphrase").map(Passphrase::new)
        };
        self.passphrase.get_or_init(ask).as_ref().map_err(again)
    }

    /// If there are key files and every one has stayed locked: why the first did.
    pub fn dead_end(&self) -> Option<Error> {
        let (refusals, mut files) = (self.refusals(), 0..self.identities.files.len());
        let first = refusals.get(&(0, None))?;
        files.all(|file| refusals.contains_key(&(file, None))).then(|| again(first))
    }
}

/// A copy of an error, for the next file that meets it.
fn again(error: &Error) -> Error {
    match error {
        Error::Key { name, line, cause } => Error::key(name, *line, cause),
        Error::Prompt(cause) => Error::Prompt(io::Error::new(cause.kind(), cause.to_string())),
        other => Error::other(other),
    }
}
