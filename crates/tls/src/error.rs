use std::fmt;

/// Why a key exchange failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The peer's key share has the wrong size.
    Length {
        /// The size that it should have, in bytes.
        expected: usize,
        /// The size that it has.
        actual: usize,
    },
    /// A part of the peer's key share is invalid, for this reason.
    Share(&'static str),
    /// The source of randomness failed.
    Randomness,
}

impl From<codekem::Error> for Error {
    fn from(error: codekem::Error) -> Self {
        match error {
            codekem::Error::Randomness => Self::Randomness,
            codekem::Error::Malformed { why, .. } => Self::Share(why),
            _ => Self::Share("its code-based part is invalid"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length { expected, actual } => {
                write!(f, "the key share should have {expected} bytes, but has {actual}")
            }
            Self::Share(why) => write!(f, "not a valid key share: {why}"),
            Self::Randomness => codekem::Error::Randomness.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
