//! Encrypted files, and files that appear whole or not at all.

use crate::bytes::Bytes;
use crate::error::{self, library, system};
use crate::hybrid::{Identity, Recipient};
use crate::streams::{End, transfer};
use crate::work::interruptible;
use codekem::Zeroizing;
use codekem_files::{Format, Identities, Output, Prompt, Recipients};
use pyo3::prelude::*;
use std::io::{self, Write};
use std::path::PathBuf;

/// The one answer to whatever asks for a secret.
pub struct Passphrase(pub Option<Zeroizing<String>>);

impl<'py> FromPyObject<'_, 'py> for Passphrase {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(object.extract::<Option<String>>()?.map(Zeroizing::new)))
    }
}

impl Prompt for Passphrase {
    fn secret(&self, _: &str) -> io::Result<Zeroizing<String>> {
        self.0.clone().ok_or_else(|| io::Error::other("one is needed, and none was given"))
    }
}

/// What a key file is called in messages, and its contents.
type KeyFile = (String, Bytes);

#[pyfunction]
pub fn encrypt(
    py: Python,
    source: End,
    destination: End,
    keys: Vec<PyRef<Recipient>>,
    key_files: Vec<KeyFile>,
    passphrase: Passphrase,
    armor: bool,
) -> PyResult<()> {
    let keys: Vec<_> = keys.iter().map(|key| key.0.clone()).collect();
    let format = if armor { Format::Armored } else { Format::Binary };
    let done = transfer(py, source, destination, move |input, output| {
        let mut recipients = Recipients::default();
        keys.iter().for_each(|key| recipients.push((**key).clone()));
        key_files.iter().try_for_each(|(name, text)| recipients.read(name, &**text))?;
        passphrase.0.iter().for_each(|passphrase| recipients.push_passphrase(passphrase));
        recipients.encrypt(input, output, format)
    });
    done?.map_err(|error| error::files(error, false))
}

#[pyfunction]
pub fn decrypt(
    py: Python,
    source: End,
    destination: End,
    keys: Vec<PyRef<Identity>>,
    key_files: Vec<KeyFile>,
    passphrase: Passphrase,
) -> PyResult<()> {
    let mut identities = Identities::with_prompt(passphrase);
    for key in keys {
        identities.push(codekem::Identity::from_bytes(key.stored.as_bytes()).map_err(library)?);
    }
    let done = transfer(py, source, destination, move |input, output| {
        key_files.iter().try_for_each(|(name, text)| identities.read(name, &**text))?;
        identities.decrypt(input, output)
    });
    done?.map_err(|error| error::files(error, true))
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
            if replace { Output::create(name) } else { Output::create_new(name, private) }?;
        output.write_all(&data).map(|()| output)
    })?;
    py.detach(|| written?.commit()).map_err(|error| system(py, error, &path))
}
