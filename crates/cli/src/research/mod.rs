//! `research`: the papers' own schemes.

mod args;
#[cfg(unix)]
mod coprocessor;
mod list;
mod times;

pub use args::Command;
pub use list::describe;

use crate::args::{Paths, Usage};
use crate::keys::new_key_paths;
use crate::streams::{self, Input, note, write_key_pair};
use crate::terminal::{Progress, Watched};
use anyhow::{Context, Result, anyhow, bail, ensure};
use args::{Hardware, Job, Keygen};
use codekem::research::{self, Decoder, Encryptor, Kind, Label, Mode, Options};
use codekem::research::{PublicKey, Scheme, SecretKey};
use codekem::{Error, SysRng};
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;
use times::Times;
use zeroize::Zeroizing;

/// More than any key has.
pub const MAX_KEY_LEN: u64 = 32 << 20;

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Keygen(args) => keygen(args),
        Command::Encrypt { recipient_file, job } => encrypt(&recipient_file, job),
        Command::Decrypt { identity, decoder, hardware, job } => {
            decrypt(&identity, decoder, hardware, job)
        }
        Command::List { json } => list::run(json),
    }
}

fn keygen(args: Keygen) -> Result<()> {
    let scheme: Scheme = args.scheme().parse().map_err(|error| match error {
        Error::Parameters { why, .. } => anyhow!(Usage(why)),
        _ => anyhow!(Usage("`codekem research list` shows the schemes")).context(error),
    })?;
    let [secret_path, public_path] = new_key_paths(&args.output)?;
    let times = Times::new();
    let lap = &mut |step| times.lap(step);
    let (public, secret) = research::generate(scheme, Options::new().on_step(lap), &mut SysRng)?;
    write_key_pair((&secret_path, &secret.to_bytes()), (&public_path, &public.to_bytes()))?;

    note(format_args!("secret key: {}", secret_path.display()));
    note(format_args!("public key: {}", public_path.display()));
    warn(scheme);
    times.print_if(args.times);
    Ok(())
}

pub fn warn(scheme: Scheme) {
    note(format_args!("{}: {scheme}: {}", scheme.trust(), scheme.reason()));
}

pub fn warn_of_encryption(scheme: Scheme, mode: Mode) {
    warn(scheme);
    if mode == Mode::Textbook {
        note("research: textbook encryption can be altered unnoticed, and may show the message");
    }
}

impl Job {
    /// Reads the key, and opens the input.
    fn start<K>(
        &self,
        key: &Path,
        times: &Times,
        parse: fn(&[u8]) -> Result<K, Error>,
    ) -> Result<(K, Input)> {
        streams::check_stdin([&key.into(), &self.paths.input])?;
        let file = Input::open_key(key, self.paths.output.as_deref())?;
        let bytes = file.read_up_to(MAX_KEY_LEN)?;
        times.resume();
        let key = parse(&bytes).context(file.name)?;
        times.lap("loading the key");
        Ok((key, Input::open(&self.paths.input)?))
    }

    fn mode(&self, scheme: Scheme) -> Mode {
        if self.textbook { Mode::Textbook } else { scheme.modes()[0] }
    }
}

pub fn check_binary_output(paths: &Paths) -> Result<()> {
    ensure!(
        paths.output.is_some() || !io::stdout().is_terminal(),
        Usage("binary output would garble the terminal: use -o FILE, or -o - to insist")
    );
    Ok(())
}

fn encrypt(key: &Path, job: Job) -> Result<()> {
    check_binary_output(&job.paths)?;
    let times = Times::new();
    let (key, input) = job.start(key, &times, PublicKey::from_bytes)?;
    let (mode, lap) = (job.mode(key.scheme()), &mut |step| times.lap(step));
    let options = Options::new().mode(mode).on_step(lap);
    warn_of_encryption(key.scheme(), mode);

    streams::deliver(&input, job.paths.output.as_deref(), |output, shown, failure| {
        let mut write = |bytes: Vec<u8>| output.write_all(&bytes).context(failure.clone());
        if mode != Mode::Textbook {
            let message = input.read_up_to(u64::MAX)?;
            times.resume();
            return write(key.encrypt(&message, options, &mut SysRng)?);
        }
        let progress = Progress::bytes(input.size()).unless(shown || input.file.is_terminal());
        let (mut reader, mut piece) = (Watched(&input.file, progress), vec![0; 1 << 16]);
        let mut encryptor = Encryptor::new(&key, options);
        loop {
            let read = reader.read(&mut piece);
            times.resume();
            match read {
                Ok(0) => return write(encryptor.finish(&mut SysRng)?),
                Ok(count) => write(encryptor.update(&piece[..count], &mut SysRng)?)?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error).context(format!("cannot read {}", input.name)),
            }
        }
    })?;
    times.print_if(job.times);
    Ok(())
}

fn decrypt(key: &Path, decoder: Option<Decoder>, hardware: Hardware, job: Job) -> Result<()> {
    let times = Times::new();
    let (key, input) = job.start(key, &times, SecretKey::from_bytes)?;
    let (scheme, decoders) = (key.scheme(), key.scheme().decoders());
    let (mode, decoder) = (job.mode(scheme), decoder.unwrap_or(decoders[0]));
    if !decoders.contains(&decoder) {
        let names: Vec<_> = decoders.into_iter().map(Decoder::name).collect();
        let advice = format!("{scheme} takes {}", names.join(", "));
        return Err(anyhow!(Usage("the decoder is for another family")).context(advice));
    }
    warn(scheme);

    let ciphertext = read_ciphertext(&input, scheme, mode)?;
    let lap = &mut |step| times.lap(step);
    times.resume();
    let message = match &hardware.coprocessor {
        None => key.decrypt(&ciphertext, Options::new().mode(mode).decoder(decoder).on_step(lap)),
        #[cfg(unix)]
        Some(socket) => coprocessor::run(socket, hardware.stepwise, &key, |find_error| {
            times.lap("setting the code");
            key.decrypt(&ciphertext, Options::new().mode(mode).on_step(lap).find_error(find_error))
        })?,
        #[cfg(not(unix))]
        Some(_) => bail!("the simulated coprocessor needs a system with Unix sockets"),
    };
    let message = message.context(input.name.clone())?;
    streams::deliver(&input, job.paths.output.as_deref(), |output, _, failure| {
        output.write_all(&message).context(failure)
    })?;
    times.print_if(job.times);
    Ok(())
}

/// Reads a ciphertext, unless its label shows that it is for another scheme or mode.
pub fn read_ciphertext(input: &Input, scheme: Scheme, mode: Mode) -> Result<Zeroizing<Vec<u8>>> {
    // The label is judged before the rest is read, which may be endless.
    let mut ciphertext = input.read_up_to(Label::MAX_LEN as u64)?;
    let (label, _) = Label::split(&ciphertext).context(input.name.clone())?;
    match label.kind() {
        Kind::Ciphertext(_) if label.scheme() != scheme => {
            bail!("{} is for {}, but the key is for {scheme}", input.name, label.scheme())
        }
        Kind::Ciphertext(Mode::Textbook) if mode != Mode::Textbook => {
            bail!("{} is textbook encryption, which is only decrypted with --textbook", input.name)
        }
        _ => ciphertext.extend(input.read_up_to(u64::MAX)?.iter()),
    }
    Ok(ciphertext)
}
