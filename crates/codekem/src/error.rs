//! The one error type.

use crate::Scheme;
use core::fmt;

/// Why an operation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No scheme has this name.
    #[non_exhaustive]
    UnknownScheme {
        /// The name that was asked for.
        name: Name,
    },
    /// A key or message is for a revision of its scheme that this release does not implement.
    #[non_exhaustive]
    UnknownRevision {
        /// The scheme.
        scheme: Scheme,
        /// The revision that the input names.
        revision: Name,
    },
    /// A bare secret key has the size that an earlier revision of its scheme gave it.
    #[non_exhaustive]
    OlderKey {
        /// The scheme.
        scheme: Scheme,
        /// The key's size, in bytes.
        actual: usize,
    },
    /// A key or message is in a format that this release does not know.
    #[non_exhaustive]
    UnknownVersion {
        /// What was being read.
        what: &'static str,
        /// The format version that it names.
        version: u8,
    },
    /// A message was sealed for a key of another scheme.
    #[non_exhaustive]
    WrongScheme {
        /// The key's scheme.
        expected: Scheme,
        /// The message's scheme.
        found: Scheme,
    },
    /// An input or a buffer has the wrong size.
    #[non_exhaustive]
    Length {
        /// Which one.
        what: &'static str,
        /// The size it should have, in bytes. For an output buffer, the least that will do.
        expected: usize,
        /// The size it has.
        actual: usize,
    },
    /// An input is not what it was given as.
    #[non_exhaustive]
    Malformed {
        /// What it was given as.
        what: &'static str,
        /// What is wrong with it.
        why: &'static str,
    },
    /// A message is for another key or another context, or is damaged.
    Unopenable,
    /// The source of randomness failed, or keeps repeating itself.
    Randomness,
    /// For this scheme, the operation needs the feature `alloc`.
    NeedsAllocator,
    /// The parameters of a research scheme are impossible, or an option does not apply to it.
    #[non_exhaustive]
    Parameters {
        /// The reason.
        why: &'static str,
    },
    /// A ciphertext of a research scheme is for another key, is damaged, or did not decode.
    Undecryptable,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownScheme { name } => write!(f, "unknown scheme {name:?}"),
            Self::UnknownRevision { scheme, revision } => write!(
                f,
                "made for revision {revision} of {scheme}, but this release implements {}",
                scheme.revision()
            ),
            Self::OlderKey { scheme, actual } => write!(
                f,
                "the secret key has {actual} bytes, so it is from an older revision of {scheme}; \
                 revision {} has keys of {} bytes, and cannot use it",
                scheme.revision(),
                scheme.secret_key_len()
            ),
            Self::NeedsAllocator => {
                f.write_str("for this scheme, the operation needs an allocator")
            }
            Self::UnknownVersion { what, version } => {
                write!(
                    f,
                    "the {what} is in format version {version}, which this release does not know"
                )
            }
            Self::WrongScheme { expected, found } => {
                write!(f, "the message is for {found}, but the key is for {expected}")
            }
            Self::Length { what, expected, actual } => {
                write!(f, "the {what} should have {expected} bytes, but has {actual}")
            }
            Self::Malformed { what, why } => write!(f, "not a valid {what}: {why}"),
            Self::Unopenable => {
                f.write_str("the message is for another key or context, or is damaged")
            }
            Self::Parameters { why } => f.write_str(why),
            Self::Undecryptable => {
                f.write_str("the ciphertext is for another key, is damaged, or did not decode")
            }
            Self::Randomness => f.write_str("the source of randomness failed"),
        }
    }
}

impl core::error::Error for Error {}

impl Error {
    /// Checks the size of an input.
    pub(crate) fn check_len(what: &'static str, bytes: &[u8], expected: usize) -> Result<(), Self> {
        match bytes.len() {
            actual if actual == expected => Ok(()),
            actual => Err(Self::Length { what, expected, actual }),
        }
    }

    /// The first `expected` bytes of an output buffer.
    pub(crate) fn fit<'a>(
        what: &'static str,
        buffer: &'a mut [u8],
        expected: usize,
    ) -> Result<&'a mut [u8], Self> {
        let actual = buffer.len();
        buffer.get_mut(..expected).ok_or(Self::Length { what, expected, actual })
    }
}

/// A name that was not recognised, shown with anything unprintable escaped.
///
/// Names are short, and secrets have at least 32 bytes. Anything as long could be a secret in the
/// wrong place, so none of it is kept or shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name {
    bytes: [u8; 31],
    len: Option<u8>,
}

impl Name {
    pub(crate) fn new(name: &[u8]) -> Self {
        let mut bytes = [0; _];
        let len = bytes.get_mut(..name.len()).map(|start| {
            start.copy_from_slice(name);
            name.len() as u8
        });
        Self { bytes, len }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.len {
            Some(len) => self.bytes[..len.into()].escape_ascii().fmt(f),
            None => f.write_str("(too long to be a name)"),
        }
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = if self.len.is_some() { "\"" } else { "" };
        write!(f, "{quote}{self}{quote}")
    }
}
