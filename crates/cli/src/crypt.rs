//! `encrypt` and `decrypt`.

use crate::args::{Decrypt, Encrypt, Paths, Usage};
use crate::streams::{self, Input};
use crate::terminal::{Progress, Terminal, Watched, new_passphrase};
use anyhow::{Result, anyhow, ensure};
use codekem_files::{Error, Format, Identities, Recipients};
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub fn encrypt(args: Encrypt) -> Result<()> {
    let Encrypt { recipients_file, recipient, passphrase, armor, paths } = args;
    streams::check_stdin(recipients_file.iter().chain([&paths.input]))?;
    ensure!(
        armor || paths.output.is_some() || !io::stdout().is_terminal(),
        Usage("binary output would garble the terminal: use -o FILE or -a, or -o - to insist")
    );
    let input = Input::open(&paths.input)?;

    let mut recipients = Recipients::with_prompt(Terminal);
    for path in &recipients_file {
        let key = Input::open_key(path, paths.output.as_deref())?;
        recipients.read(&key.name, key.file)?;
    }
    for (number, line) in (1..).zip(&recipient) {
        let read = recipients.read(&format!("-r number {number}"), line.as_bytes());
        ensure!(
            read.is_ok() || !Path::new(line).is_file(),
            Usage("-r takes a public key's text; its file goes after -R")
        );
        read?;
    }
    if passphrase {
        recipients.push_passphrase(&new_passphrase()?);
    }
    let format = if armor { Format::Armored } else { Format::Binary };
    transfer(input, &paths, |input, output| recipients.encrypt(input, output, format))
}

pub fn decrypt(Decrypt { identity, paths }: Decrypt) -> Result<()> {
    streams::check_stdin(identity.iter().chain([&paths.input]))?;
    let input = Input::open(&paths.input)?;
    let mut identities = Identities::with_prompt(Terminal);
    for path in &identity {
        let key = Input::open_key(path, paths.output.as_deref())?;
        identities.read(&key.name, key.file)?;
    }
    let outcome = transfer(input, &paths, |input, output| identities.decrypt(input, output));
    outcome.map_err(|error| match error.downcast_ref() {
        Some(Error::NoMatch(_)) if identity.is_empty() => {
            anyhow!(Usage("this file needs a secret key: give its file after -i"))
        }
        _ => error,
    })
}

/// Runs `work` from the input to the output, which it commits only on success.
fn transfer(
    input: Input,
    paths: &Paths,
    work: impl FnOnce(Watched<&File>, &mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<()> {
    let run = |output: &mut (dyn Write + Send), shown: bool, failure: String| {
        let progress = Progress::bytes(input.size()).unless(shown || input.file.is_terminal());
        work(Watched(&input.file, progress), output).map_err(|error| match error {
            Error::Write(error) => anyhow!(error).context(failure),
            // These are no fault of the input.
            Error::Key { .. } | Error::Recipients(_) | Error::Other(_) => anyhow!(error),
            _ => anyhow!(error).context(input.name.clone()),
        })
    };
    streams::deliver(&input, paths.output.as_deref(), run)
}
