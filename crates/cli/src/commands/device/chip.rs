//! A device's jobs, on the bytes that the files of `research` and `kem` hold.

use super::args::Line;
use crate::shared::terminal::Progress;
use anyhow::{Context, Result, anyhow, bail, ensure};
use codekem::rand_core::TryRng;
use codekem::research::{self, Kind, Label, Mode};
use codekem::{Error, Scheme, SysRng, kem};
use codekem_device::code::Operation;
use codekem_device::internal::{Device, Identity, Job};
use std::io::Read;
use zeroize::Zeroizing;

pub type Bytes = Zeroizing<Vec<u8>>;
/// The random bytes for a job, if they are not to be fresh ones.
pub type Source<'a> = Option<&'a mut dyn Read>;

const AES_BLOCK: usize = 16;
const WRONG_OUTPUT: &str = "the device's output has the wrong length";

#[derive(Clone, Copy, PartialEq)]
pub enum AnyScheme {
    Kem(Scheme),
    Research(research::Scheme),
}

impl AnyScheme {
    pub fn parse(name: &str) -> Option<Self> {
        name.parse().map(Self::Kem).or_else(|_| name.parse().map(Self::Research)).ok()
    }

    fn name(self) -> String {
        match self {
            Self::Kem(scheme) => scheme.to_string(),
            Self::Research(scheme) => scheme.to_string(),
        }
    }
}

/// The mode in which devices encrypt.
pub fn mode(scheme: research::Scheme) -> Mode {
    if scheme.modes().contains(&Mode::Hybrid) { Mode::Hybrid } else { Mode::Textbook }
}

/// The bytes in a block of r bits: a syndrome, a textbook message, or half of its word.
fn block_len(scheme: research::Scheme) -> Result<usize> {
    let (block, parameters) = (scheme.public_key_len(), scheme.parameters());
    let is_whole_bytes = parameters.contains(&format!(",r={},", 8 * block));
    let fits = parameters.starts_with("n0=2,") && (is_whole_bytes || mode(scheme) == Mode::Hybrid);
    ensure!(fits, "the protocol has no encryption for {scheme}");
    Ok(block)
}

pub struct Chip {
    device: Device,
    port: String,
}

impl Chip {
    pub fn open(line: &Line) -> Result<Self> {
        let port = line.port.display().to_string();
        let device = Device::open(&line.port, line.baud, line.timeout).context(port.clone())?;
        Ok(Self { device, port })
    }

    pub fn identity(&self) -> &Identity {
        self.device.identity()
    }

    pub fn wipe(&mut self) -> Result<()> {
        self.device.wipe().context(self.port.clone())
    }

    /// The device's name for a scheme.
    fn find(&self, scheme: AnyScheme) -> Result<String> {
        // The suffix f changes only how keys are made, and not what is done with them.
        let plain = scheme.name().strip_suffix('f').and_then(AnyScheme::parse);
        let names = || self.identity().offers.iter().map(|offer| offer.scheme.clone());
        let named = |scheme| names().find(|name| AnyScheme::parse(name) == Some(scheme));
        named(scheme).or_else(|| plain.and_then(named)).ok_or_else(|| {
            let others = names().collect::<Vec<_>>().join(", ");
            anyhow!("{}: the device does not have {}, but {others}", self.port, scheme.name())
        })
    }

    /// Whether the device has this operation only in the form that takes a seed.
    fn needs_seed(&self, scheme: Scheme, operation: Operation) -> Result<bool> {
        let name = self.find(AnyScheme::Kem(scheme))?;
        let offers = || self.identity().offers.iter().filter(|offer| offer.scheme == name);
        let has = |operation| offers().any(|offer| offer.operations.contains(&operation));
        Ok(!has(operation) && has(operation.with_seed()))
    }

    fn run(
        &mut self,
        (scheme, operation): (AnyScheme, Operation),
        input: &[&[u8]],
        max_output: usize,
        random: Source,
    ) -> Result<Bytes> {
        let (name, input) = (self.find(scheme)?, Bytes::new(input.concat()));
        let makes_keys = operation == Operation::Keygen || operation == Operation::KeygenFromSeed;
        let is_exact = !makes_keys || AnyScheme::parse(&name) == Some(scheme);
        ensure!(is_exact, "{}: the device does not make keys for {}", self.port, scheme.name());
        let mut progress = Progress::steps(input.len());
        let on_input = &mut |count| progress.advance(count as u64);
        let mut job = Job::new(&name, operation, &input, max_output);
        job.random = random.map(|source| source as _);
        job.on_input = Some(on_input);
        self.device.run(job).context(self.port.clone())
    }

    /// A job whose output is two things of known lengths.
    fn run_for_two(
        &mut self,
        job: (AnyScheme, Operation),
        input: &[&[u8]],
        [first, second]: [usize; 2],
        random: Source,
    ) -> Result<[Bytes; 2]> {
        let output = self.run(job, input, first + second, random)?;
        ensure!(output.len() == first + second, WRONG_OUTPUT);
        Ok([&output[..first], &output[first..]].map(|part| part.to_vec().into()))
    }

    /// A public key and its secret key.
    pub fn keygen(&mut self, scheme: AnyScheme, random: Source) -> Result<[Bytes; 2]> {
        let lens = match scheme {
            AnyScheme::Kem(it) if self.needs_seed(it, Operation::Keygen)? => {
                return self.keygen_from_seed(it, random);
            }
            AnyScheme::Kem(it) => [it.public_key_len(), it.secret_key_len()],
            AnyScheme::Research(it) => [it.public_key_len(), it.secret_key_len()],
        };
        let [public, secret] = self.run_for_two((scheme, Operation::Keygen), &[], lens, random)?;
        let AnyScheme::Research(scheme) = scheme else { return Ok([public, secret]) };
        let keys = [(Kind::PublicKey, public), (Kind::SecretKey, secret)];
        Ok(keys.map(|(kind, key)| Label::new(kind, scheme).join(&key).into()))
    }

    /// The device gives only the public key, so the secret key's file is made here.
    fn keygen_from_seed(&mut self, scheme: Scheme, random: Source) -> Result<[Bytes; 2]> {
        let mut seed = Bytes::new(vec![0; scheme.seed_len()]);
        match random {
            Some(source) => source.read_exact(&mut seed).context("cannot read a whole seed")?,
            None => SysRng.try_fill_bytes(&mut seed).map_err(|_| Error::Randomness)?,
        }
        let job = (AnyScheme::Kem(scheme), Operation::KeygenFromSeed);
        let made = self.run(job, &[&seed], scheme.public_key_len(), None)?;
        let (public, secret) = kem::from_seed(scheme, &seed)?;
        ensure!(*made == public.as_bytes(), "{}: the device made a wrong public key", self.port);
        Ok([made, secret.as_bytes().to_vec().into()])
    }

    /// The seed that a secret key starts with, if the device would make that key from it.
    fn seed_of<'a>(&self, scheme: Scheme, key: &'a [u8]) -> Result<&'a [u8]> {
        let name = self.find(AnyScheme::Kem(scheme))?;
        let seed = &key[..scheme.seed_len()];
        ensure!(
            kem::from_seed(name.parse()?, seed)?.1.as_bytes() == key,
            "the device makes a {name} key from its seed, and this key's seed gives another: \
             it is damaged, or is of another set"
        );
        Ok(seed)
    }

    /// A ciphertext and its shared secret.
    pub fn encap(&mut self, scheme: Scheme, key: &[u8], random: Source) -> Result<[Bytes; 2]> {
        let lens = [scheme.ciphertext_len(), scheme.shared_secret_len()];
        self.run_for_two((AnyScheme::Kem(scheme), Operation::Encap), &[key], lens, random)
    }

    pub fn decap(&mut self, scheme: Scheme, key: &[u8], ciphertext: &[u8]) -> Result<Bytes> {
        let (operation, key) = match self.needs_seed(scheme, Operation::Decap)? {
            true => (Operation::DecapFromSeed, self.seed_of(scheme, key)?),
            false => (Operation::Decap, key),
        };
        let job = (AnyScheme::Kem(scheme), operation);
        let secret = self.run(job, &[key, ciphertext], scheme.shared_secret_len(), None)?;
        ensure!(secret.len() == scheme.shared_secret_len(), WRONG_OUTPUT);
        Ok(secret)
    }

    pub fn encrypt(&mut self, key: &[u8], message: &[u8], random: Source) -> Result<Bytes> {
        let (label, key) = Label::split(key)?;
        let (scheme, len) = (label.scheme(), message.len());
        let job = (AnyScheme::Research(scheme), Operation::Encrypt);
        let body = if mode(scheme) == Mode::Hybrid {
            // A syndrome, the IV, the padded message and the tag.
            let expected = block_len(scheme)? + AES_BLOCK * (len / AES_BLOCK + 3);
            let body = self.run(job, &[key, message], expected, random)?;
            ensure!(body.len() == expected, WRONG_OUTPUT);
            body
        } else {
            let padded = len.next_multiple_of(block_len(scheme)?);
            let zeros = vec![0; padded - len];
            let mut words = self.run(job, &[key, message, &zeros], 2 * padded, random)?;
            ensure!(words.len() == 2 * padded, WRONG_OUTPUT);
            words.extend((len as u64).to_le_bytes());
            words
        };
        Ok(Label::new(Kind::Ciphertext(mode(scheme)), scheme).join(&body).into())
    }

    pub fn decrypt(&mut self, key: &[u8], ciphertext: &[u8]) -> Result<Bytes> {
        let ((label, key), (found, body)) = (Label::split(key)?, Label::split(ciphertext)?);
        let scheme = label.scheme();
        let job = (AnyScheme::Research(scheme), Operation::Decrypt);
        if found != Label::new(Kind::Ciphertext(mode(scheme)), scheme) {
            bail!("a device decrypts only {} ciphertexts, and this is {found}", mode(scheme).name())
        }
        if mode(scheme) == Mode::Hybrid {
            return self.run(job, &[key, body], body.len(), None);
        }
        let (words, len) = body.split_last_chunk().ok_or(Error::Undecryptable)?;
        let (len, padded) = (u64::from_le_bytes(*len), words.len() / 2);
        let blocks = len.checked_next_multiple_of(block_len(scheme)? as u64);
        ensure!(blocks == Some(padded as u64) && words.len() % 2 == 0, Error::Undecryptable);
        let mut message = self.run(job, &[key, words], padded, None)?;
        ensure!(message.len() == padded, WRONG_OUTPUT);
        ensure!(message.drain(len as usize..).all(|byte| byte == 0), Error::Undecryptable);
        Ok(message)
    }
}
