//! The table of schemes, and the bare KEMs.

use crate::bytes::Bytes;
use crate::error::library;
use crate::work::{self, has_long_keygen};
use codekem::{Scheme, SysRng, kem};
use once_cell::race::OnceBox;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use std::sync::Arc;

pub fn scheme(name: &str) -> PyResult<Scheme> {
    name.parse().map_err(library)
}

#[pyfunction]
pub fn schemes(py: Python) -> PyResult<Vec<Bound<PyDict>>> {
    let describe = |scheme: Scheme| {
        let row = PyDict::new(py);
        row.set_item("name", scheme.name())?;
        row.set_item("revision", scheme.revision())?;
        row.set_item("trust", scheme.trust().to_string())?;
        row.set_item("reason", scheme.reason())?;
        row.set_item("category", scheme.category())?;
        row.set_item("public_key_size", scheme.public_key_len())?;
        row.set_item("private_key_size", scheme.secret_key_len())?;
        row.set_item("ciphertext_size", scheme.ciphertext_len())?;
        row.set_item("seed_size", scheme.seed_len())?;
        row.set_item("seal_overhead", scheme.seal_overhead())?;
        Ok(row)
    };
    Scheme::all().map(describe).collect()
}

#[pyclass(frozen, module = "codekem._native")]
pub struct PublicKey(Arc<kem::PublicKey<'static>>);

#[pymethods]
impl PublicKey {
    #[staticmethod]
    fn from_bytes(py: Python, name: &str, data: Bytes) -> PyResult<Self> {
        let (scheme, data) = (scheme(name)?, &*data);
        let key = py.detach(|| kem::PublicKey::from_bytes(scheme, data).map(|k| k.into_owned()));
        Ok(Self(key.map_err(library)?.into()))
    }

    fn scheme(&self) -> &'static str {
        self.0.scheme().name()
    }

    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// The secret, then the ciphertext.
    fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyBytes>, Vec<u8>)> {
        let (ciphertext, secret) =
            py.detach(|| self.0.encapsulate(&mut SysRng)).map_err(library)?;
        Ok((PyBytes::new(py, secret.as_bytes()), ciphertext))
    }
}

#[pyclass(frozen, module = "codekem._native")]
pub struct PrivateKey {
    secret: Arc<kem::SecretKey<'static>>,
    public: OnceBox<Arc<kem::PublicKey<'static>>>,
    prepared: OnceBox<kem::PreparedKey<'static>>,
}

impl PrivateKey {
    fn new(public: Option<kem::PublicKey<'static>>, secret: kem::SecretKey<'static>) -> Self {
        let public =
            public.map_or_else(OnceBox::new, |key| OnceBox::with_value(Box::new(key.into())));
        Self { secret: secret.into(), public, prepared: OnceBox::new() }
    }
}

#[pymethods]
impl PrivateKey {
    #[staticmethod]
    fn generate(py: Python, name: &str) -> PyResult<Self> {
        let scheme = scheme(name)?;
        let make = move || kem::generate(scheme, &mut SysRng).map_err(library);
        let (public, secret) = work::run(py, has_long_keygen(scheme), make)?;
        Ok(Self::new(Some(public), secret))
    }

    #[staticmethod]
    fn from_seed(py: Python, name: &str, seed: Bytes) -> PyResult<Self> {
        let scheme = scheme(name)?;
        let make = move || kem::from_seed(scheme, &seed).map_err(library);
        let (public, secret) = work::run(py, has_long_keygen(scheme), make)?;
        Ok(Self::new(Some(public), secret))
    }

    #[staticmethod]
    fn from_bytes(name: &str, data: Bytes) -> PyResult<Self> {
        let secret = kem::SecretKey::from_bytes(scheme(name)?, &data).map_err(library)?;
        Ok(Self::new(None, secret.into_owned()))
    }

    fn scheme(&self) -> &'static str {
        self.secret.scheme().name()
    }

    fn to_bytes(&self) -> &[u8] {
        self.secret.as_bytes()
    }

    fn public_key(&self, py: Python) -> PyResult<PublicKey> {
        if let Some(public) = self.public.get() {
            return Ok(PublicKey(public.clone()));
        }
        let (secret, is_long) = (self.secret.clone(), has_long_keygen(self.secret.scheme()));
        let public = work::run(py, is_long, move || secret.public_key().map_err(library))?;
        Ok(PublicKey(self.public.get_or_init(|| Box::new(public.into())).clone()))
    }

    fn decapsulate<'py>(
        &self,
        py: Python<'py>,
        ciphertext: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let prepared = || self.prepared.get_or_init(|| self.secret.prepare().into());
        let secret = py.detach(|| prepared().decapsulate(&ciphertext)).map_err(library)?;
        Ok(PyBytes::new(py, secret.as_bytes()))
    }
}
