//! The table of schemes, and the bare KEMs.

use crate::bytes::{Bytes, export};
use crate::error::{files, invalid, library, named};
use crate::work::{self, has_long_keygen};
use codekem::{Scheme, SysRng, kem};
use codekem_files::internal::require_memory;
use once_cell::race::OnceBox;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};
use std::sync::Arc;

pub fn scheme(name: &str) -> PyResult<Scheme> {
    name.parse().map_err(library)
}

fn encoding(name: &str) -> PyResult<kem::Encoding> {
    match name {
        "der" => Ok(kem::Encoding::Der),
        "pem" => Ok(kem::Encoding::Pem),
        _ => Err(invalid("encoding must be 'pem' or 'der'")),
    }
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

/// How many operations of a batch to do between two looks for Ctrl-C. That is the size at which
/// batches are fastest, if the scheme gains from them. BIKE does not, and its operations are long.
fn piece_len(scheme: Scheme) -> usize {
    if scheme.least_batch().is_some() { 256 } else { 16 }
}

/// Refuses a batch whose results would not fit, rather than run until the process is killed.
fn check_room(scheme: Scheme, count: usize) -> PyResult<()> {
    /// Roughly, a secret and the objects around it and its ciphertext.
    const OVERHEAD: usize = 256;
    /// Asking the system costs as much as a few operations.
    const SMALL: u64 = 16 << 20;
    match (count as u64).saturating_mul((scheme.ciphertext_len() + OVERHEAD) as u64) {
        ..SMALL => Ok(()),
        len => require_memory(len, "this batch").map_err(|error| files(error, false)),
    }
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

    #[staticmethod]
    fn from_spki(py: Python, data: Bytes) -> PyResult<Self> {
        Ok(Self(py.detach(|| kem::PublicKey::from_spki(&data)).map_err(library)?.into()))
    }

    fn to_spki(&self, name: &str) -> PyResult<Vec<u8>> {
        Ok(self.0.to_spki(encoding(name)?))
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

    /// A list of such pairs.
    fn encapsulate_batch<'py>(&self, count: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, scheme, count) = (count.py(), self.0.scheme(), named::<usize>("count", count)?);
        check_room(scheme, count)?;
        let (results, piece_len) = (PyList::empty(py), piece_len(scheme));
        while results.len() < count {
            let len = piece_len.min(count - results.len());
            let sent = py.detach(|| self.0.encapsulate_batch(len, &mut SysRng)).map_err(library)?;
            for (ciphertext, secret) in &sent {
                results.append((export(py, secret.as_bytes())?, export(py, ciphertext)?))?;
            }
            py.check_signals()?;
        }
        Ok(results)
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

    fn prepared(&self) -> &kem::PreparedKey<'static> {
        self.prepared.get_or_init(|| self.secret.prepare().into())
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

    #[staticmethod]
    fn from_pkcs8(data: Bytes) -> PyResult<Self> {
        Ok(Self::new(None, kem::SecretKey::from_pkcs8(&data).map_err(library)?))
    }

    fn to_pkcs8<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyBytes>> {
        export(py, &self.secret.to_pkcs8(encoding(name)?))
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
        let secret = py.detach(|| self.prepared().decapsulate(&ciphertext)).map_err(library)?;
        Ok(PyBytes::new(py, secret.as_bytes()))
    }

    /// For each ciphertext, what `decapsulate` would return or raise.
    fn decapsulate_batch<'py>(
        &self,
        ciphertexts: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (py, piece_len) = (ciphertexts.py(), piece_len(self.secret.scheme()));
        // Each is read as it comes, since a generator may yield one buffer again and again.
        let mut ciphertexts = ciphertexts.try_iter()?.map(|it| it?.extract::<Bytes>()).fuse();
        let results = PyList::empty(py);
        loop {
            let piece = ciphertexts.by_ref().take(piece_len).collect::<PyResult<Vec<_>>>()?;
            if piece.is_empty() {
                return Ok(results);
            }
            let piece = Vec::from_iter(piece.iter().map(|ciphertext| &**ciphertext));
            for received in &py.detach(|| self.prepared().decapsulate_batch(&piece)) {
                match received {
                    Ok(secret) => results.append(export(py, secret.as_bytes())?)?,
                    Err(error) => results.append(library(*error).into_value(py))?,
                }
            }
            py.check_signals()?;
        }
    }
}
