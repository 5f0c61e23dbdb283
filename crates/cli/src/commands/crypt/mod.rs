//! `encrypt` and `decrypt`.

mod args;
mod range;

pub use args::{AgeForm, Decrypt, Encrypt};

use crate::shared::flags::{NO_VALUE, Paths, Usage};
use crate::shared::folders;
use crate::shared::streams::{self, Input, Product, is_standard};
use crate::shared::terminal::{Progress, Watched};
use anyhow::{Context, Result, anyhow, bail, ensure};
use codekem_files::internal::is_device;
use codekem_files::{Error, Format, Recipients};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

pub fn encrypt(args: Encrypt) -> Result<()> {
    let Encrypt { public, secret, armor, paths, .. } = &args;
    streams::check_stdin(
        public.recipients_file.iter().chain(secret.paths()).chain([&paths.input]),
    )?;
    let format = if *armor { Format::Armored } else { Format::Binary };
    if let Some(destination) = paths.mirror()? {
        let recipients = recipients(&args)?;
        return folders::mirror(&paths.input, destination, |progress| {
            codekem_files::archive::encrypt(
                &recipients,
                &paths.input,
                destination,
                format,
                progress,
            )
        });
    }
    ensure!(
        *armor || paths.output.is_some() || !io::stdout().is_terminal(),
        Usage("binary output would garble the terminal: use -o FILE or -a, or -o - to insist")
    );
    let mut input = match Input::open(&paths.input) {
        // What follows -p may be the passphrase.
        Err(error) if follows_passphrase_flag(&paths.input) => {
            bail!("cannot open the input: {}. {NO_VALUE}", error.root_cause())
        }
        input => input?,
    };
    if args.is_under_passphrase()
        && input.origin.may_be_protected_key().context(input.name.clone())?
    {
        bail!(
            "{} is already under a passphrase: `codekem passwd` changes that of a key",
            input.name
        );
    }
    input.check_pipeline(paths.output.as_deref())?;
    let recipients = recipients(&args)?;
    input.finish_typing(false)?;
    transfer(input, paths, Product::AgeFile(&recipients), |_, stream, output| {
        recipients.encrypt(stream, output, format)
    })
}

impl Encrypt {
    /// Without keys, a passphrase's file is that of the output.
    fn is_under_passphrase(&self) -> bool {
        self.public.is_empty() && self.secret.identity.is_empty()
    }
}

fn follows_passphrase_flag(path: &Path) -> bool {
    let words: Vec<_> = std::env::args_os().collect();
    words.windows(2).any(|pair| (pair[0] == "-p" || pair[0] == "--passphrase") && pair[1] == path)
}

fn recipients(args: &Encrypt) -> Result<Recipients> {
    let Encrypt { public, secret, paths, .. } = args;
    let (output, has_file) = (paths.output.as_deref(), secret.passphrase.passphrase_file.is_some());
    let mut recipients = public.load(output)?;
    if args.is_under_passphrase() {
        recipients.push_passphrase(&secret.passphrase.user(output)?.new_passphrase()?);
    } else if !secret.identity.is_empty() {
        recipients.push_identities(&secret.load(output)?)?;
    } else if has_file {
        bail!(Usage("a file is encrypted to keys or under a passphrase, not both"));
    }
    Ok(recipients)
}

pub fn decrypt(Decrypt { secret, range, paths }: Decrypt) -> Result<()> {
    streams::check_stdin(secret.paths().chain([&paths.input]))?;
    let output = paths.output.as_deref();
    if let Some(destination) = paths.mirror()? {
        ensure!(range.is_none(), Usage("--range is for one file, not for a folder"));
        let passphrase = secret.passphrase.passphrase_file.as_deref();
        ensure!(
            !passphrase.is_some_and(|file| is_mirrored(file, &paths.input, destination)),
            "the output would overwrite the passphrase's file"
        );
        let identities = secret.load(None)?;
        return folders::mirror(&paths.input, destination, |progress| {
            codekem_files::archive::decrypt(&identities, &paths.input, destination, progress)
        });
    }
    let mut input = Input::open(&paths.input)?;
    input.hold_for_pipeline(output);
    ensure!(range.is_none() || !input.is_at(output), "a range would replace the whole input file");
    let identities = secret.load(output)?;
    input.finish_typing(true)?;

    let outcome =
        transfer(input, &paths, Product::Plaintext, |input, stream, output| match range {
            Some(range) if input.size().is_some() => {
                range.copy(identities.open(&input.file)?, output)
            }
            Some(range) => range.cut(output, |window| identities.decrypt(stream, window)),
            None => identities.decrypt(stream, output),
        });
    outcome.map_err(|error| match error.downcast_ref() {
        Some(Error::NoMatch(_)) if secret.identity.is_empty() => {
            anyhow!(Usage("this file needs a secret key: give its file after -i"))
        }
        _ => error,
    })
}

/// Whether decrypting the folder `source` into `destination` would write this file.
fn is_mirrored(file: &Path, source: &Path, destination: &Path) -> bool {
    let (Ok(file), Ok(destination)) = (file.canonicalize(), destination.canonicalize()) else {
        return false;
    };
    file.strip_prefix(destination).is_ok_and(|below| {
        let mut name = source.join(below);
        name.exists() || {
            name.as_mut_os_string().push(".age");
            name.exists()
        }
    })
}

impl Paths {
    /// If the input is a folder: the folder to mirror it into.
    fn mirror(&self) -> Result<Option<&Path>> {
        if is_standard(&self.input) || is_device(&self.input) || !self.input.is_dir() {
            return Ok(None);
        }
        let output = self.output.as_deref().filter(|path| !streams::is_stdout(path));
        output.map(Some).ok_or_else(|| anyhow!(Usage("a folder needs -o, and the folder to fill")))
    }
}

/// Runs `work` from the input to the output, which it commits only on success.
fn transfer(
    input: Input,
    paths: &Paths,
    product: Product,
    work: impl FnOnce(&Input, &mut (dyn Read + Send), &mut (dyn Write + Send)) -> Result<(), Error>,
) -> Result<()> {
    streams::deliver(input, paths.output.as_deref(), product, |input, output, shown, failure| {
        let progress = Progress::bytes(input.size()).unless(shown || input.file.is_terminal());
        work(input, &mut Watched(input.reader(), progress), output).map_err(|error| match error {
            Error::Write(error) => anyhow!(error).context(failure),
            // These are no fault of the input.
            Error::Key { .. } | Error::Recipients(_) | Error::Other(_) => anyhow!(error),
            _ => anyhow!(error).context(input.name.clone()),
        })
    })
}
