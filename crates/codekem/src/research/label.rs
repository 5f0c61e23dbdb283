//! The line of text that starts every key and ciphertext.

use super::{Mode, Scheme};
use crate::Error;
use alloc::{format, string::ToString, vec::Vec};
use core::fmt;

const VERSION: u8 = 1;

/// What follows a [`Label`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A public key.
    PublicKey,
    /// A secret key.
    SecretKey,
    /// A ciphertext.
    Ciphertext(Mode),
}

/// The first line of a key or a ciphertext, such as
/// `codekem-research/1 public-key qcmdpc-mceliece:n0=2,r=4800,w=90,t=84`. What follows it are the
/// scheme's bare bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    kind: Kind,
    scheme: Scheme,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Self::PublicKey => "public-key",
            Self::SecretKey => "secret-key",
            Self::Ciphertext(mode) => mode.name(),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::PublicKey => "research public key",
            Self::SecretKey => "research secret key",
            Self::Ciphertext(_) => "research ciphertext",
        }
    }

    pub(super) fn malformed(self, why: &'static str) -> Error {
        Error::Malformed { what: self.noun(), why }
    }
}

impl Label {
    /// What every label starts with.
    pub const PREFIX: &str = "codekem-research/";

    /// No label is longer than this, with its line feed.
    pub const MAX_LEN: usize = 128;

    /// The label of this kind of data.
    pub const fn new(kind: Kind, scheme: Scheme) -> Self {
        Self { kind, scheme }
    }

    /// What follows the label.
    pub const fn kind(self) -> Kind {
        self.kind
    }

    /// The scheme.
    pub const fn scheme(self) -> Scheme {
        self.scheme
    }

    /// The label, a line feed and `body`.
    pub fn join(self, body: &[u8]) -> Vec<u8> {
        [format!("{self}\n").as_bytes(), body].concat()
    }

    /// The label that `bytes` start with, and the rest of them.
    pub fn split(bytes: &[u8]) -> Result<(Self, &[u8]), Error> {
        Self::split_as("research file", bytes)
    }

    fn split_as<'a>(what: &'static str, bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        let damaged = Error::Malformed { what, why: "its first line is damaged" };
        if !bytes.starts_with(Self::PREFIX.as_bytes()) {
            return Err(Error::Malformed { what, why: "it does not start with codekem-research/" });
        }
        let end =
            bytes.iter().take(Self::MAX_LEN).position(|&byte| byte == b'\n').ok_or(damaged)?;
        let line = str::from_utf8(&bytes[..end]).map_err(|_| damaged)?;
        if line.ends_with('\r') {
            return Err(Error::Malformed { what, why: "its line ends were converted, as in text" });
        }
        let mut words = line[Self::PREFIX.len()..].split(' ');
        match words.next().and_then(|word| word.parse().ok()).ok_or(damaged)? {
            VERSION => {}
            version => return Err(Error::UnknownVersion { what, version }),
        }
        let (kind, scheme) = words.next().zip(words.next()).ok_or(damaged)?;
        let kinds = [Kind::PublicKey, Kind::SecretKey];
        let mut kinds = kinds.into_iter().chain(Mode::ALL.map(Kind::Ciphertext));
        let label = Self::new(kinds.find(|it| it.word() == kind).ok_or(damaged)?, scheme.parse()?);
        // One spelling only, so that no altered ciphertext decrypts.
        if label.to_string() == line { Ok((label, &bytes[end + 1..])) } else { Err(damaged) }
    }

    /// The scheme and the bare bytes of something that must be of this kind.
    pub(super) fn expect(kind: Kind, bytes: &[u8]) -> Result<(Scheme, &[u8]), Error> {
        let (label, body) = Self::split_as(kind.noun(), bytes)?;
        Err(kind.malformed(match label.kind {
            found if found == kind => return Ok((label.scheme, body)),
            Kind::PublicKey => "it is a public key",
            Kind::SecretKey => "it is a secret key",
            _ if !matches!(kind, Kind::Ciphertext(_)) => "it is a ciphertext",
            Kind::Ciphertext(Mode::Textbook) => {
                "it is textbook encryption, which must be asked for"
            }
            Kind::Ciphertext(_) => "it was encrypted in another mode than the one asked for",
        }))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (family, parameters) = (self.scheme.family(), self.scheme.parameters());
        write!(f, "{}{VERSION} {} {family}:{parameters}", Self::PREFIX, self.kind.word())
    }
}
