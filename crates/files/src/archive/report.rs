//! What became of each file.

use crate::{Error, Result};
use std::fmt;
use std::path::PathBuf;

/// The outcome of work on many files.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// In the order of their paths.
    pub entries: Vec<Entry>,
}

/// One file, or something else that was in the way.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The one that was read, starting with the path that was given.
    pub path: PathBuf,
    /// The length of its plaintext, or why it failed.
    pub outcome: Result<u64>,
}

impl Entry {
    pub(super) fn failure(path: impl Into<PathBuf>, error: Error) -> Self {
        Self { path: path.into(), outcome: Err(error) }
    }
}

impl Report {
    /// How many entries failed.
    pub fn failures(&self) -> usize {
        self.entries.iter().filter(|entry| entry.outcome.is_err()).count()
    }

    /// The bytes of plaintext in all that succeeded.
    pub fn plaintext_len(&self) -> u64 {
        self.entries.iter().filter_map(|entry| entry.outcome.as_ref().ok()).sum()
    }

    pub(super) fn into_result(mut self) -> Result<Self> {
        self.entries.sort_by(|a, b| a.path.cmp(&b.path));
        if self.failures() == 0 { Ok(self) } else { Err(Error::Incomplete(self)) }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.entries.len();
        let files = if count == 1 { "file" } else { "files" };
        match self.failures() {
            0 => write!(f, "{count} {files}, {} bytes of plaintext", self.plaintext_len()),
            failures => write!(f, "{failures} of {count} {files} failed"),
        }
    }
}
