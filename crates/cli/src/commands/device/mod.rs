//! `device`: the work of `research` and `kem`, done by a chip on a serial port.
//!
//! The port is opened only once the input is read, and closed before the output is written, so
//! that two commands in a pipeline can share it.

mod args;
mod chip;
mod selftest;

pub use args::Command;

use crate::shared::bare_keys;
use crate::shared::flags::Usage;
use crate::shared::raw_files::{self, CIPHERTEXT};
use crate::shared::research_files::{self, MAX_KEY_LEN};
use crate::shared::streams::{self, Input, Product, print, write_key_pair};
use anyhow::{Context, Result, anyhow, ensure};
use args::{Action, Data, Line, Random};
use chip::{AnyScheme, Bytes, Chip, Source};
use codekem::research::{Mode, PublicKey, Scheme, SecretKey};
use codekem_device::code;
use codekem_device::internal::Identity;
use std::path::{Path, PathBuf};

pub fn run(Command { line, action }: Command) -> Result<()> {
    match action {
        Action::Info => print(describe(Chip::open(&line)?.identity())),
        Action::Keygen { scheme, pk, sk, random } => keygen(&line, &scheme, [&pk, &sk], &random),
        Action::Encrypt { recipient_file, data, random } => {
            research_files::check_binary_output(&data.paths)?;
            streams::check_stdin(
                [&recipient_file, &data.paths.input].into_iter().chain(&random.file),
            )?;
            let parse = |key: &[u8]| PublicKey::from_bytes(key).map(|key| key.scheme());
            let (key, scheme, input) = data.start(&recipient_file, parse)?;
            research_files::warn_of_encryption(scheme, chip::mode(scheme));
            let message = input.read_whole(u32::MAX.into())?;
            let ciphertext = random.with(|it| Chip::open(&line)?.encrypt(&key, &message, it))?;
            data.deliver(input, Product::OtherCiphertext, &ciphertext)
        }
        Action::Decrypt { identity, data } => {
            streams::check_stdin([&identity, &data.paths.input])?;
            let parse = |key: &[u8]| SecretKey::from_bytes(key).map(|key| key.scheme());
            let (key, scheme, input) = data.start(&identity, parse)?;
            input.hold_for_pipeline(data.paths.output.as_deref());
            research_files::warn(scheme);
            let ciphertext = research_files::read_ciphertext(&input, scheme, chip::mode(scheme))?;
            let message = Chip::open(&line)?.decrypt(&key, &ciphertext);
            let message = message.context(input.name.clone())?;
            data.deliver(input, Product::Plaintext, &message)
        }
        Action::Encap { of, pk, ct, random } => {
            streams::check_stdin([&pk].into_iter().chain(&random.file))?;
            let ct = raw_files::file_name(&ct)?;
            let key = bare_keys::read_public(Input::open_key(&pk, Some(ct))?, of.scheme)?;
            let made = random.with(|it| Chip::open(&line)?.encap(of.scheme, key.as_bytes(), it))?;
            raw_files::write_encapsulation(ct, &made[0], &made[1])
        }
        Action::Decap { of, sk, ct } => {
            streams::check_stdin([&sk, &ct])?;
            let key = bare_keys::read_secret(Input::open(&sk)?, of.scheme)?;
            let ciphertext = raw_files::read(Input::open(&ct)?, of.scheme, CIPHERTEXT)?;
            let secret = Chip::open(&line)?.decap(of.scheme, key.as_bytes(), &ciphertext)?;
            raw_files::print_secret(&secret)
        }
        Action::Wipe => Chip::open(&line)?.wipe(),
        Action::Selftest { schemes } => selftest::run(&mut Chip::open(&line)?, &schemes),
    }
}

fn describe(identity: &Identity) -> String {
    let Identity { name, build, max_payload, has_generator, offers, .. } = identity;
    let randomness = if *has_generator { "its own" } else { "the host's" };
    let head = format!(
        "device: {name}\nbuild: {build}\nprotocol: {}, with payloads up to {max_payload} bytes\n\
         randomness: {randomness}\n",
        code::VERSION
    );
    offers.iter().fold(head, |text, offer| {
        let operations: Vec<_> = offer.operations.iter().map(|it| it.name()).collect();
        format!("{text}{}: {}\n", offer.scheme, operations.join(" "))
    })
}

fn parse_scheme(name: &str) -> Result<AnyScheme> {
    AnyScheme::parse(name).ok_or_else(|| {
        anyhow!(Usage("`info` shows the device's schemes"))
            .context(format!("unknown scheme {name:?}"))
    })
}

fn keygen(line: &Line, scheme: &str, paths: [&PathBuf; 2], random: &Random) -> Result<()> {
    let (scheme, pk, sk) =
        (parse_scheme(scheme)?, raw_files::file_name(paths[0])?, raw_files::file_name(paths[1])?);
    let [public, secret] = random.with(|it| Chip::open(line)?.keygen(scheme, it))?;
    write_key_pair((sk, &secret), (pk, &public))?;
    if let AnyScheme::Research(scheme) = scheme {
        research_files::warn(scheme);
    }
    Ok(())
}

impl Random {
    fn with<T>(&self, job: impl FnOnce(Source) -> Result<T>) -> Result<T> {
        let mut input = self.file.as_deref().map(Input::open).transpose()?;
        job(input.as_mut().map(|input| &mut input.file as _))
    }
}

impl Data {
    /// Reads the key, which `parse` checks, and opens the input.
    fn start(
        &self,
        key: &Path,
        parse: fn(&[u8]) -> Result<Scheme, codekem::Error>,
    ) -> Result<(Bytes, Scheme, Input)> {
        let file = Input::open_key(key, self.paths.output.as_deref())?;
        let key = file.read_up_to(MAX_KEY_LEN)?;
        let scheme = parse(&key).context(file.name)?;
        // As on the host, nobody gets the bare scheme without asking for it.
        let advice = match self.textbook {
            true => "a device has only hybrid encryption for this scheme: leave out --textbook",
            false => "a device has only textbook encryption for this scheme: add --textbook",
        };
        ensure!(self.textbook == (chip::mode(scheme) == Mode::Textbook), Usage(advice));
        Ok((key, scheme, Input::open(&self.paths.input)?))
    }

    fn deliver(&self, input: Input, product: Product, bytes: &[u8]) -> Result<()> {
        streams::deliver(input, self.paths.output.as_deref(), product, |_, output, _, failure| {
            output.write_all(bytes).context(failure)
        })
    }
}
