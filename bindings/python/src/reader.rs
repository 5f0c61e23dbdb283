//! Any part of an encrypted file that a Python file object holds.

use crate::bytes::{Bytes, export};
use crate::error::{self, Failure};
use crate::keyring::SecretKeys;
use codekem_files::Error;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::io::{self, BufRead, Read, Seek, SeekFrom};

/// All its work is on the calling thread, to which the file object may be tied.
#[pyclass(module = "codekem._native")]
pub struct Reader(codekem_files::Reader<Functions>);

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python, read: Py<PyAny>, seek: Py<PyAny>, keys: SecretKeys) -> PyResult<Self> {
        let identities = py.detach(|| keys.load()).map_err(|it: Failure| it.raise(py, true))?;
        py.detach(|| identities.open(Functions { read, seek })).map(Self).map_err(raise)
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    /// Up to `limit` bytes, from one chunk.
    fn read_at<'py>(
        &mut self,
        py: Python<'py>,
        position: u64,
        limit: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let reader = &mut self.0;
        let bytes = py.detach(|| reader.seek(SeekFrom::Start(position)).and(reader.fill_buf()));
        let bytes = bytes.map_err(|error| raise(error.downcast().unwrap_or_else(Error::Read)))?;
        export(py, &bytes[..bytes.len().min(limit)])
    }
}

fn raise(error: Error) -> PyErr {
    match error {
        // This gives back the file object's own exception.
        Error::Read(error) => error.into(),
        other => error::files(other, true),
    }
}

/// A file object's `read` and `seek`.
struct Functions {
    read: Py<PyAny>,
    seek: Py<PyAny>,
}

impl Read for Functions {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = |py: Python| self.read.bind(py).call1((buffer.len(),))?.extract::<Bytes>();
        let bytes = Python::attach(read).map_err(io::Error::other)?;
        let room = buffer.get_mut(..bytes.len());
        room.ok_or_else(|| io::Error::other("read() gave too many bytes"))?.copy_from_slice(&bytes);
        Ok(bytes.len())
    }
}

impl Seek for Functions {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let arguments: (i128, u8) = match to {
            SeekFrom::Start(position) => (position.into(), 0),
            SeekFrom::Current(offset) => (offset.into(), 1),
            SeekFrom::End(offset) => (offset.into(), 2),
        };
        Python::attach(|py| self.seek.bind(py).call1(arguments)?.extract())
            .map_err(io::Error::other)
    }
}
