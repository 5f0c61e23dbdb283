//! The papers' own schemes. Their parameters are the user's, so any operation may be long.

use crate::bytes::{Bytes, export};
use crate::error::{decrypting, library};
use crate::work;
use codekem::SysRng;
use codekem::research::{self, Decoder, Mode, Options, Scheme};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};
use std::sync::Arc;

#[pyfunction]
pub fn research_schemes(py: Python) -> PyResult<Vec<Bound<PyDict>>> {
    let describe = |scheme: Scheme| {
        let (row, decoders) = (PyDict::new(py), scheme.decoders());
        row.set_item("name", scheme.to_string())?;
        row.set_item("parameters", scheme.parameters())?;
        row.set_item("reason", scheme.reason())?;
        row.set_item("decoders", PyTuple::new(py, decoders.into_iter().map(Decoder::name))?)?;
        Ok(row)
    };
    Scheme::all().map(describe).collect()
}

#[pyfunction]
pub fn research_keys(py: Python, name: &str) -> PyResult<(ResearchPublicKey, ResearchPrivateKey)> {
    let scheme = name.parse().map_err(library)?;
    let make = move || research::generate(scheme, Options::new(), &mut SysRng).map_err(library);
    let (public, secret) = work::run(py, true, make)?;
    Ok((ResearchPublicKey(public.into()), ResearchPrivateKey(secret.into())))
}

fn options(textbook: bool, decoder: Option<Decoder>) -> Options<'static> {
    let options = if textbook { Options::new().mode(Mode::Textbook) } else { Options::new() };
    decoder.into_iter().fold(options, Options::decoder)
}

#[pyclass(frozen, module = "codekem._native")]
pub struct ResearchPublicKey(Arc<research::PublicKey>);

#[pymethods]
impl ResearchPublicKey {
    #[staticmethod]
    fn from_bytes(py: Python, data: Bytes) -> PyResult<Self> {
        let read = move || research::PublicKey::from_bytes(&data).map_err(library);
        Ok(Self(work::run(py, true, read)?.into()))
    }

    fn scheme(&self) -> String {
        self.0.scheme().to_string()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn encrypt<'py>(
        &self,
        py: Python<'py>,
        message: Bytes,
        textbook: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let key = self.0.clone();
        let encrypt =
            move || key.encrypt(&message, options(textbook, None), &mut SysRng).map_err(library);
        export(py, &work::run(py, true, encrypt)?)
    }
}

#[pyclass(frozen, module = "codekem._native")]
pub struct ResearchPrivateKey(Arc<research::SecretKey>);

#[pymethods]
impl ResearchPrivateKey {
    #[staticmethod]
    fn from_bytes(py: Python, data: Bytes) -> PyResult<Self> {
        let read = move || research::SecretKey::from_bytes(&data).map_err(library);
        Ok(Self(work::run(py, true, read)?.into()))
    }

    fn scheme(&self) -> String {
        self.0.scheme().to_string()
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    fn decrypt<'py>(
        &self,
        py: Python<'py>,
        ciphertext: Bytes,
        textbook: bool,
        decoder: Option<&str>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (key, decoder) =
            (self.0.clone(), decoder.map(str::parse).transpose().map_err(library)?);
        let decrypt =
            move || key.decrypt(&ciphertext, options(textbook, decoder)).map_err(decrypting);
        export(py, &work::run(py, true, decrypt)?)
    }
}
