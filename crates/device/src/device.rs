//! A device, what it offers, and its jobs.

use crate::code::{self, Operation};
use crate::error::Error;
use crate::link::{Bytes, Link, system_random};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

/// In an identity, that the device has a generator. In a job, that the host stands in for it.
const RANDOM_FLAG: u8 = 1;
/// How often a job may ask for random bytes, besides once for each byte of its input.
const RANDOM_REQUESTS: usize = 4096;

/// What a device says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Its name, such as `STM32F417`.
    pub name: String,
    /// Its build, such as `fast`.
    pub build: String,
    /// The most bytes in a payload, in either direction.
    pub max_payload: u16,
    /// Whether it has a source of randomness.
    pub has_generator: bool,
    /// Its schemes.
    pub offers: Vec<Offer>,
}

/// A scheme that a device has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The scheme's name.
    pub scheme: String,
    /// Those of its operations that this release knows.
    pub operations: Vec<Operation>,
}

/// One operation, from its input to its output.
#[non_exhaustive]
pub struct Job<'a> {
    /// The scheme, as the device names it.
    pub scheme: &'a str,
    /// The operation.
    pub operation: Operation,
    /// The key and what follows it.
    pub input: &'a [u8],
    /// The most bytes of output that can be right.
    pub max_output: usize,
    /// The random bytes to use. By default they are the device's own if it has a generator, and
    /// else this machine's.
    pub random: Option<&'a mut dyn Read>,
    /// Told of each piece of input that the device has taken.
    pub on_input: Option<&'a mut dyn FnMut(usize)>,
}

impl<'a> Job<'a> {
    /// A job with the default randomness, which nobody watches.
    pub fn new(scheme: &'a str, operation: Operation, input: &'a [u8], max_output: usize) -> Self {
        Self { scheme, operation, input, max_output, random: None, on_input: None }
    }
}

/// A device on a serial port.
pub struct Device {
    link: Link,
    identity: Identity,
}

impl Device {
    /// Opens the port and identifies the device. Each request may take `timeout` to be answered.
    pub fn open(port: &Path, baud: u32, timeout: Duration) -> Result<Self, Error> {
        let mut link = Link::open(port, baud, timeout)?;
        let malformed = || Error::Protocol("its identity is malformed");
        let reply = ask(&mut link, code::IDENTIFY, &[])?;
        let (max_payload, flags, schemes, names) = match reply[..] {
            [code::VERSION, low, high, flags, schemes, ref names @ ..] => {
                (u16::from_le_bytes([low, high]), flags, schemes, names)
            }
            [] | [code::VERSION, ..] => return Err(malformed()),
            [version, ..] => return Err(Error::Version(version)),
        };
        let mut names = names.split(|&byte| byte == 0).map(printable);
        let (name, build) = names.next().zip(names.next()).ok_or_else(malformed)?;
        let offers = (0..schemes).map(|index| {
            let reply = ask(&mut link, code::DESCRIBE, &[index])?;
            let (bits, name) = reply.split_first_chunk().ok_or_else(malformed)?;
            let is_set = |&it: &Operation| u16::from_le_bytes(*bits) >> it as u8 & 1 == 1;
            let operations = Operation::ALL.into_iter().filter(is_set).collect();
            Ok(Offer { scheme: printable(name), operations })
        });
        let offers = offers.collect::<Result<_, _>>()?;
        let has_generator = flags & RANDOM_FLAG != 0;
        Ok(Self { link, identity: Identity { name, build, max_payload, has_generator, offers } })
    }

    /// What the device says of itself.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Has the device end any job and erase its secrets.
    pub fn wipe(&mut self) -> Result<(), Error> {
        ask(&mut self.link, code::WIPE, &[]).map(drop)
    }

    /// Runs a job, and gives its output only if all of it succeeded.
    pub fn run(&mut self, job: Job) -> Result<Bytes, Error> {
        let outcome = self.serve(job);
        if let Err(Error::Protocol(_) | Error::Random(_)) = outcome {
            // The job is still waiting, with its secrets. The first error is the one to report.
            let _ = self.wipe();
        }
        outcome
    }

    /// The payload of the request that starts a job.
    fn start(&self, job: &Job) -> Result<Vec<u8>, Error> {
        let fits = |it: &Offer| it.scheme == job.scheme && it.operations.contains(&job.operation);
        let index = self.identity.offers.iter().position(fits);
        let index = index.ok_or_else(|| Error::NotOffered(job.scheme.into(), job.operation))?;
        let len = u32::try_from(job.input.len()).map_err(|_| Error::TooLong(u32::MAX))?;
        let from_host = job.random.is_some() || !self.identity.has_generator;
        let header = [index as u8, job.operation as u8, if from_host { RANDOM_FLAG } else { 0 }];
        Ok([&header[..], &len.to_le_bytes()].concat())
    }

    /// Gives the device what it wants until it is done. Each turn uses up something finite.
    fn serve(&mut self, mut job: Job) -> Result<Bytes, Error> {
        let mut reply = self.link.exchange(code::START, &self.start(&job)?)?;
        let mut output = Bytes::new(Vec::with_capacity(job.max_output));
        let mut random_requests = 0..RANDOM_REQUESTS + job.input.len();
        loop {
            reply = match (reply.0, &reply.1[..]) {
                (code::WANT_INPUT, count) => {
                    let split = job.input.split_at_checked(self.wanted(count)?);
                    let (piece, rest) = split.ok_or(Error::Protocol("it wants too much input"))?;
                    job.input = rest;
                    job.on_input.iter_mut().for_each(|on_input| on_input(piece.len()));
                    self.link.exchange(code::INPUT, piece)?
                }
                (code::WANT_RANDOM, count) => {
                    random_requests.next().ok_or(Error::Protocol("it wants endless randomness"))?;
                    let random = draw(&mut job, self.wanted(count)?)?;
                    self.link.exchange(code::RANDOM, &random)?
                }
                (code::OUTPUT, piece) => {
                    if piece.is_empty() || output.len() + piece.len() > job.max_output {
                        return Err(Error::Protocol("its output has the wrong length"));
                    }
                    output.extend_from_slice(piece);
                    self.link.exchange(code::NEXT, &[])?
                }
                (code::DONE, _) if job.input.is_empty() => return Ok(output),
                (code::DONE, _) => return Err(Error::Protocol("it left input unread")),
                (code, payload) => return Err(refusal(code, payload)),
            }
        }
    }

    fn wanted(&self, payload: &[u8]) -> Result<usize, Error> {
        let count = payload.try_into().map(u16::from_le_bytes).ok();
        let count = count.filter(|count| (1..=self.identity.max_payload).contains(count));
        count.map(usize::from).ok_or(Error::Protocol("it wants an impossible number of bytes"))
    }
}

/// `count` random bytes, or as many as the job's source has left.
fn draw(job: &mut Job, count: usize) -> Result<Bytes, Error> {
    let mut bytes = Bytes::new(Vec::with_capacity(count));
    if let Some(source) = &mut job.random {
        source.take(count as u64).read_to_end(&mut bytes).map_err(Error::Random)?;
    } else {
        bytes.resize(count, 0);
        system_random(&mut bytes)?;
    }
    Ok(bytes)
}

/// The payload of the reply to a request that starts no job.
fn ask(link: &mut Link, request: u8, payload: &[u8]) -> Result<Bytes, Error> {
    match link.exchange(request, payload)? {
        (code::DONE, payload) => Ok(payload),
        (code, payload) => Err(refusal(code, &payload)),
    }
}

fn refusal(code: u8, payload: &[u8]) -> Error {
    match (code, payload.try_into()) {
        (..code::DAMAGED, _) => Error::Protocol("its reply does not fit the request"),
        (code::TOO_LONG, Ok(most)) => Error::TooLong(u32::from_le_bytes(most)),
        _ => Error::Refused(code),
    }
}

/// A device's text, without what could command a terminal.
fn printable(text: &[u8]) -> String {
    text.iter().map(|&byte| if matches!(byte, b' '..=b'~') { byte as char } else { '?' }).collect()
}
