//! Identities, recipients and sealed messages.

use crate::bytes::{Bytes, export, zeroed};
use crate::error::{decrypting, invalid, library};
use crate::kem::scheme;
use crate::keyring::{Answers, KeyFile};
use crate::work::{self, has_long_keygen};
use codekem::{KeyPair, SysRng, Zeroizing};
use codekem_files::{identity_line, read_identity, read_recipient, recipient_line};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use std::sync::Arc;

/// A message of this size takes some milliseconds.
const LONG_MESSAGE: usize = 4 << 20;

#[pyclass(frozen, module = "codekem._native")]
pub struct Recipient(pub Arc<codekem::Recipient<'static>>);

#[pymethods]
impl Recipient {
    #[staticmethod]
    fn from_bytes(py: Python, data: Bytes) -> PyResult<Self> {
        let key = py.detach(|| codekem::Recipient::from_bytes(&data).map(|key| key.into_owned()));
        Ok(Self(key.map_err(library)?.into()))
    }

    #[staticmethod]
    fn from_text(py: Python, file: KeyFile) -> PyResult<Self> {
        let is_long = file.may_block();
        let read = move || Ok(file.read(|name, text| read_recipient(name, text)));
        Ok(Self(work::run(py, is_long, read)?.map_err(|failure| failure.raise(py, false))?.into()))
    }

    fn scheme(&self) -> &'static str {
        self.0.scheme().name()
    }

    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn to_text(&self, py: Python) -> String {
        py.detach(|| recipient_line(&self.0))
    }

    fn fingerprint(&self) -> [u8; 32] {
        self.0.fingerprint()
    }

    fn seal<'py>(
        &self,
        py: Python<'py>,
        message: Bytes,
        context: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let key = self.0.clone();
        let sealed = work::run(py, message.len() + context.len() > LONG_MESSAGE, move || {
            let mut sealed = zeroed(message.len() + key.scheme().seal_overhead())?;
            codekem::seal_into(&key, &message, &context, &mut SysRng, &mut sealed)
                .map_err(library)?;
            Ok(sealed)
        })?;
        export(py, &sealed)
    }
}

#[pyclass(frozen, module = "codekem._native")]
pub struct Identity {
    pub stored: Box<codekem::Identity>,
    keys: Arc<KeyPair<'static>>,
}

impl Identity {
    fn new(py: Python, stored: impl Into<Box<codekem::Identity>>) -> PyResult<Self> {
        // In a box, it leaves no copies as it passes between threads.
        let stored = stored.into();
        let is_long = has_long_keygen(stored.scheme());
        work::run(py, is_long, || Ok(Self { keys: stored.expand().into(), stored }))
    }
}

#[pymethods]
impl Identity {
    #[staticmethod]
    fn generate(py: Python, name: &str) -> PyResult<Self> {
        Self::new(py, codekem::Identity::generate(scheme(name)?, &mut SysRng).map_err(library)?)
    }

    #[staticmethod]
    fn from_seed(py: Python, name: &str, seed: Bytes) -> PyResult<Self> {
        let wrong = |_| invalid(format!("the seed should have 32 bytes, but has {}", seed.len()));
        let seed = seed[..].try_into().map_err(wrong)?;
        Self::new(py, codekem::Identity::from_seed(scheme(name)?, seed))
    }

    #[staticmethod]
    fn from_bytes(py: Python, data: Bytes) -> PyResult<Self> {
        Self::new(py, codekem::Identity::from_bytes(&data).map_err(library)?)
    }

    #[staticmethod]
    fn from_text(py: Python, file: KeyFile, answers: Answers) -> PyResult<Self> {
        let is_long = file.may_block() || answers.passphrase.is_some();
        let read =
            move || Ok(file.read(|name, text| read_identity(name, text, answers).map(Box::new)));
        Self::new(py, work::run(py, is_long, read)?.map_err(|failure| failure.raise(py, false))?)
    }

    fn scheme(&self) -> &'static str {
        self.stored.scheme().name()
    }

    fn to_bytes(&self) -> &[u8] {
        self.stored.as_bytes()
    }

    fn to_text<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        PyString::new(py, &identity_line(&self.stored))
    }

    fn public_key(&self) -> Recipient {
        Recipient(self.keys.recipient().clone().into())
    }

    fn open<'py>(
        &self,
        py: Python<'py>,
        sealed: Bytes,
        context: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let keys = self.keys.clone();
        let message = work::run(py, sealed.len() + context.len() > LONG_MESSAGE, move || {
            let len = sealed.len().saturating_sub(keys.scheme().seal_overhead());
            let mut message = Zeroizing::new(zeroed(len)?);
            codekem::open_into(&keys, &sealed, &context, &mut message).map_err(decrypting)?;
            Ok(message)
        })?;
        export(py, &message)
    }
}
