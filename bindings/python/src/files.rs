//! Encrypted files, key files, and files that appear whole or not at all.

use crate::bytes::Bytes;
use crate::error::{Failure, system};
use crate::keyring::{Answers, PublicKeys, SecretKeys};
use crate::streams::{Destination, Job, Source, transfer};
use crate::work::interruptible;
use codekem::Zeroizing;
use codekem_files::{Error, Format, Origin, Output, UnlockedKeyFile};
use pyo3::prelude::*;
use std::io::Write;
use std::path::PathBuf;

pub fn format(armor: bool) -> Format {
    if armor { Format::Armored } else { Format::Binary }
}

#[pyfunction]
pub fn encrypt(
    py: Python,
    source: Source,
    destination: Destination,
    keys: PublicKeys,
    armor: bool,
) -> PyResult<()> {
    let prepare = move |origin: &Origin| {
        if keys.has_passphrase() && origin.may_be_protected_key().map_err(Error::Read)? {
            let cause = "the source is already under a passphrase: change_passphrase() changes \
                         that of a key";
            return Err(Error::Recipients(cause).into());
        }
        Ok(Job::Encrypt(keys.load()?, format(armor)))
    };
    transfer(py, source, destination, prepare)?.map_err(|failure| failure.raise(py, false))
}

#[pyfunction]
pub fn decrypt(
    py: Python,
    source: Source,
    destination: Destination,
    keys: SecretKeys,
) -> PyResult<()> {
    let prepare = move |_: &Origin| keys.load().map(Job::Decrypt);
    transfer(py, source, destination, prepare)?.map_err(|failure| failure.raise(py, true))
}

#[pyfunction]
pub fn change_passphrase(
    py: Python,
    path: PathBuf,
    old: Answers,
    new: Option<String>,
) -> PyResult<()> {
    let (name, new) = (path.clone(), new.map(Zeroizing::new));
    let file = interruptible(py, move |_| UnlockedKeyFile::open(name, old))?;
    // The file changes only here, so that it never does after an interruption.
    let saved = py.detach(|| file?.save(new.as_deref().map(String::as_str)));
    saved.map_err(|error| Failure::from(error).between(&path, &path).raise(py, false))
}

#[pyfunction]
pub fn mentions_secret(text: &str) -> bool {
    codekem_files::internal::mentions_secret(text)
}

/// Writes a whole file in one step. Unless `replace` is set, there must be none of that name, and
/// `private` keeps it from other users.
#[pyfunction]
pub fn write_file(
    py: Python,
    path: PathBuf,
    data: Bytes,
    replace: bool,
    private: bool,
) -> PyResult<()> {
    let name = path.clone();
    // A pipe can block. A file takes its name only below, so none appears after an interruption.
    let written = interruptible(py, move |_| {
        let mut output =
            if replace { Output::create_public(name) } else { Output::create_new(name, private) }?;
        output.write_all(&data).map(|()| output)
    })?;
    py.detach(|| written?.commit()).map_err(|error| system(py, error, &path))
}
