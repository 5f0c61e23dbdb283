//! The keys and passphrases that arguments name.

use crate::shared::flags::{PassphraseFile, PublicKeys, SecretKeys, Usage};
use crate::shared::streams::{Input, note};
use crate::shared::terminal::{self, without_progress};
use anyhow::{Context, Result, ensure};
use codekem_files::internal::read_passphrase;
use codekem_files::{Identities, Prompt, Recipients};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use zeroize::Zeroizing;

/// Whoever answers questions: the terminal, and for passphrases a file if one was given.
#[derive(Clone, Default)]
pub struct User {
    given: Option<Zeroizing<String>>,
}

impl User {
    /// `output` must not overwrite the passphrase.
    pub fn new(file: Option<&Path>, output: Option<&Path>) -> Result<Self> {
        let Some(path) = file else { return Ok(Self::default()) };
        // Its name may be the passphrase itself, given by mistake.
        let input = Input::open_as(path, "the passphrase's file".into())
            .context("cannot open the passphrase's file")?;
        ensure!(!input.is_at(output), "the output would overwrite {}", input.name);
        ensure!(!input.file.is_terminal(), Usage("without --passphrase-file, typing is hidden"));
        Ok(Self { given: Some(read_passphrase(&input.file).context(input.name)?) })
    }

    /// A passphrase to protect something with. It is typed twice.
    pub fn new_passphrase(&self) -> Result<Zeroizing<String>> {
        let passphrase = self.ask_for("New passphrase")?;
        ensure!(!passphrase.is_empty(), "the passphrase is empty");
        self.confirm(passphrase)
    }

    /// The same, where an empty one stands for none.
    pub fn new_passphrase_or_none(&self) -> Result<Option<Zeroizing<String>>> {
        let passphrase = self.confirm(self.ask_for("New passphrase, or nothing to have none")?)?;
        Ok(Some(passphrase).filter(|passphrase| !passphrase.is_empty()))
    }

    fn confirm(&self, passphrase: Zeroizing<String>) -> Result<Zeroizing<String>> {
        ensure!(passphrase == self.ask_for("The same again")?, "the passphrases differ");
        Ok(passphrase)
    }

    fn ask_for(&self, question: &str) -> Result<Zeroizing<String>> {
        self.secret(question).context("cannot ask for a passphrase")
    }
}

impl Prompt for User {
    fn secret(&self, question: &str) -> io::Result<Zeroizing<String>> {
        self.given.clone().map_or_else(|| terminal::ask(question, true), Ok)
    }

    fn pin(&self, _: &str, question: &str) -> Option<Zeroizing<String>> {
        terminal::ask(question.trim_end_matches(':'), true).ok()
    }

    fn ask(&self, question: &str) -> Option<String> {
        terminal::ask(question.trim_end_matches(':'), false).ok().map(|it| it.to_string())
    }

    fn show(&self, message: &str) {
        without_progress(|| note(message));
    }
}

impl PassphraseFile {
    pub fn user(&self, output: Option<&Path>) -> Result<User> {
        User::new(self.passphrase_file.as_deref(), output)
    }
}

impl SecretKeys {
    /// The files that are read.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.identity.iter().chain(&self.passphrase.passphrase_file)
    }

    /// `output` must overwrite none of them.
    pub fn load(&self, output: Option<&Path>) -> Result<Identities> {
        let mut identities = Identities::with_prompt(self.passphrase.user(output)?);
        for path in &self.identity {
            let key = Input::open_key(path, output)?;
            identities.read(&key.name, key.reader())?;
        }
        Ok(identities)
    }
}

impl PublicKeys {
    pub fn is_empty(&self) -> bool {
        self.recipients_file.is_empty() && self.recipient.is_empty()
    }

    /// `output` must overwrite none of their files.
    pub fn load(&self, output: Option<&Path>) -> Result<Recipients> {
        let mut recipients = Recipients::with_prompt(User::default());
        for path in &self.recipients_file {
            let key = Input::open_key(path, output)?;
            recipients.read(&key.name, key.reader())?;
        }
        for (number, line) in (1..).zip(&self.recipient) {
            let read = recipients.read(&format!("-r number {number}"), line.as_bytes());
            ensure!(
                read.is_ok() || !Path::new(line).is_file(),
                Usage("-r takes a public key's text; its file goes after -R")
            );
            read?;
        }
        Ok(recipients)
    }
}
