//! The one error type, and the limits that it reports.

use crate::archive::Report;
use std::io;

/// The most recipients of one file, and the most keys in one key file.
pub(crate) const MAX_KEYS: usize = 1024;
/// Room for [`MAX_KEYS`] stanzas with ciphertexts of 20 kB.
pub(crate) const MAX_HEADER_MIB: usize = 32;
/// Room for 60 of the largest McEliece recipients.
pub(crate) const MAX_KEY_FILE_MIB: usize = 128;
/// How the research schemes' files start. It is frozen, and taking it from `codekem` would build
/// those schemes for every user.
pub(crate) const RESEARCH_PREFIX: &[u8] = b"codekem-research/";

/// Why a file could not be encrypted, decrypted or read as keys.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input failed.
    #[error("cannot read: {0}")]
    Read(io::Error),
    /// The output failed.
    #[error("cannot write: {0}")]
    Write(io::Error),
    /// The input is some other kind of file.
    #[error("not an encrypted file: it starts with neither age's header nor its armor")]
    NotEncrypted,
    /// The ASCII armor breaks the format.
    #[error("the armor is cut short or damaged: {0}")]
    Armor(String),
    /// The header breaks the format.
    #[error("bad header: {0}")]
    Header(&'static str),
    /// A key opened the header, but its MAC is wrong.
    #[error("the header was damaged or altered: its MAC is wrong")]
    HeaderMac,
    /// No identity opens the file. The text lists the kinds of recipient that it has.
    #[error("wrong key: none of those given opens this file, which is encrypted to {0}")]
    NoMatch(String),
    /// The passphrase does not open the file or key.
    #[error("wrong passphrase")]
    WrongPassphrase,
    /// The payload ends before its last chunk.
    #[error("the file is cut short")]
    Truncated,
    /// A chunk fails authentication. A cut inside a chunk looks the same.
    #[error("the file is {} after {offset} good bytes of plaintext",
        if *.at_end { "cut short or damaged" } else { "damaged" })]
    #[non_exhaustive]
    Damaged {
        /// How much plaintext came before the chunk.
        offset: u64,
        /// Whether the input ends with this chunk.
        at_end: bool,
    },
    /// A chunk that a [`Reader`](crate::Reader) needs fails authentication.
    #[error("the file is {} in the chunk at byte {offset} of the plaintext",
        if *.at_end { "cut short or damaged" } else { "damaged" })]
    #[non_exhaustive]
    DamagedChunk {
        /// Where the chunk starts in the plaintext.
        offset: u64,
        /// Whether the input ends with this chunk.
        at_end: bool,
    },
    /// More bytes follow the last chunk.
    #[error("other data follows the end of the encrypted file")]
    TrailingData,
    /// The input is past a stated limit.
    #[error("over the limit of {0} {1}")]
    Limit(usize, &'static str),
    /// The machine, or a limit on the process, does not leave enough memory.
    #[error("out of memory: {purpose} needs {mib} MiB")]
    #[non_exhaustive]
    Memory {
        /// How much is needed.
        mib: u64,
        /// What needs it.
        purpose: &'static str,
    },
    /// A key file, or a key in it, cannot be used. The text never quotes the file.
    #[error("{name}{}: {cause}", line.map(|n| format!(", line {n}")).unwrap_or_default())]
    #[non_exhaustive]
    Key {
        /// What the caller named the file.
        name: String,
        /// The line on which the key starts, if one key is at fault.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// The recipients cannot share a file, or there are none.
    #[error("{0}")]
    Recipients(&'static str),
    /// None of the secret keys at hand would open the files after a change of recipients.
    #[error("none of the secret keys given could open the files afterwards")]
    Lockout,
    /// Work on many files failed for some. The report has the outcome of each.
    #[error("{0}")]
    Incomplete(Report),
    /// The caller's [`Progress`](crate::archive::Progress) stopped the work.
    #[error("the work was stopped")]
    Stopped,
    /// The [`Prompt`](crate::Prompt) gave no passphrase.
    #[error("cannot ask for a passphrase: {0}")]
    Prompt(io::Error),
    /// The `codekem` library failed.
    #[error(transparent)]
    Codekem(#[from] codekem::Error),
    /// Something else failed, such as a plugin or the system's random generator.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Names the keys and ciphertexts of the research schemes, which age files never use.
    pub(crate) fn refuse_research(start: &[u8]) -> Result<(), Self> {
        match start.starts_with(RESEARCH_PREFIX) {
            true => Err(Self::other("it is of a research scheme, for `codekem research` alone")),
            false => Ok(()),
        }
    }

    /// Tells faults of the armor from those of the device under it.
    pub(crate) fn reading(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Read)
    }

    /// The way to pass through `Read`, which [`Self::reading`] undoes.
    pub(crate) fn into_io(self) -> io::Error {
        match self {
            Self::Read(error) => error,
            error => io::Error::new(io::ErrorKind::InvalidData, error),
        }
    }

    pub(crate) fn key(name: &str, line: Option<usize>, cause: impl ToString) -> Self {
        Self::Key { name: name.into(), line, cause: cause.to_string() }
    }

    pub(crate) fn not_one_of_ours(name: &str, keys: usize) -> Self {
        match keys {
            1 => Self::key(name, None, "this kind of key serves only to encrypt and decrypt files"),
            _ => {
                Self::key(name, None, format_args!("it holds {keys} keys, but one is needed here"))
            }
        }
    }

    pub(crate) fn other(error: impl ToString) -> Self {
        Self::Other(error.to_string())
    }
}
