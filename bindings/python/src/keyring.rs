//! The keys and secrets that a call is given.

use crate::bytes::Bytes;
use crate::error::Failure;
use crate::hybrid::{Identity, Recipient};
use codekem::Zeroizing;
use codekem_files::{Error, Identities, Prompt, Recipients, identity_line};
use pyo3::prelude::*;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

/// A passphrase, and the PIN for each plugin by its name.
pub struct Answers {
    pub passphrase: Option<Zeroizing<String>>,
    pins: HashMap<String, Zeroizing<String>>,
}

impl<'py> FromPyObject<'_, 'py> for Answers {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (passphrase, pins): (Option<String>, HashMap<String, String>) = object.extract()?;
        let pins = pins.into_iter().map(|(plugin, pin)| (plugin, pin.into())).collect();
        Ok(Self { passphrase: passphrase.map(Zeroizing::new), pins })
    }
}

impl Prompt for Answers {
    fn secret(&self, _: &str) -> io::Result<Zeroizing<String>> {
        self.passphrase.clone().ok_or_else(|| io::Error::other("one is needed, and none was given"))
    }

    fn pin(&self, plugin: &str, _: &str) -> Option<Zeroizing<String>> {
        self.pins.get(plugin).cloned()
    }

    fn show(&self, message: &str) {
        Python::try_attach(|py| {
            let logger = py.import("logging")?.call_method1("getLogger", ("codekem",))?;
            logger.call_method1("warning", ("%s", message)).map(drop)
        });
    }
}

/// What a key file is called in messages, and where it is.
#[derive(FromPyObject)]
pub struct KeyFile(String, Contents);

#[derive(FromPyObject)]
enum Contents {
    Key(Py<Identity>),
    Text(Bytes),
    Path(PathBuf),
}

impl KeyFile {
    /// A path may be that of a pipe.
    pub fn may_block(&self) -> bool {
        matches!(self.1, Contents::Path(_))
    }

    pub fn read<T>(
        &self,
        parse: impl FnOnce(&str, &mut dyn Read) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        Ok(match &self.1 {
            Contents::Key(key) => parse(&self.0, &mut identity_line(&key.get().stored).as_bytes())?,
            Contents::Text(text) => parse(&self.0, &mut &**text)?,
            Contents::Path(path) => {
                // A folder opens, and fails only when it is read.
                let opened = File::open(path).and_then(|mut it| it.read(&mut []).map(|_| it));
                parse(&self.0, &mut opened.map_err(|error| Failure::System(path.clone(), error))?)?
            }
        })
    }
}

pub struct PublicKeys(Vec<Arc<codekem::Recipient<'static>>>, Vec<KeyFile>, Answers);

impl<'py> FromPyObject<'_, 'py> for PublicKeys {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (keys, files, answers): (Vec<PyRef<Recipient>>, _, _) = object.extract()?;
        Ok(Self(keys.iter().map(|key| key.0.clone()).collect(), files, answers))
    }
}

impl PublicKeys {
    pub fn has_passphrase(&self) -> bool {
        self.2.passphrase.is_some()
    }

    pub fn load(self) -> Result<Recipients, Failure> {
        let Self(keys, files, mut answers) = self;
        let passphrase = answers.passphrase.take();
        let mut recipients = Recipients::with_prompt(answers);
        keys.iter().for_each(|key| recipients.push((**key).clone()));
        files.iter().try_for_each(|file| file.read(|name, text| recipients.read(name, text)))?;
        passphrase.iter().for_each(|passphrase| recipients.push_passphrase(passphrase));
        Ok(recipients)
    }
}

#[derive(FromPyObject)]
pub struct SecretKeys(Vec<KeyFile>, Answers);

impl SecretKeys {
    pub fn load(self) -> Result<Identities, Failure> {
        let Self(files, answers) = self;
        let mut identities = Identities::with_prompt(answers);
        files.iter().try_for_each(|file| file.read(|name, text| identities.read(name, text)))?;
        Ok(identities)
    }
}
