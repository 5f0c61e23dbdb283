//! Bytes on their way from and to Python.

use codekem::Zeroizing;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pyo3::{ffi, pybacked::PyBackedBytes};
use std::mem::MaybeUninit;
use std::ops::Deref;

/// The contents of a bytes-like object, which no other thread can change.
pub enum Bytes {
    /// `bytes` are immutable, and need no copy.
    Shared(PyBackedBytes),
    /// Even a read-only view may be of memory that someone else writes.
    Copied(Zeroizing<Vec<u8>>),
}

impl<'py> FromPyObject<'_, 'py> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.cast_exact::<PyBytes>() {
            Ok(bytes) => Ok(Self::Shared(bytes.to_owned().into())),
            Err(_) => copy(&object).map(Self::Copied),
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Shared(bytes) => bytes,
            Self::Copied(bytes) => bytes,
        }
    }
}

/// What `bytes(memoryview(object))` gives, in memory that we can wipe. PyO3 copies only buffers
/// whose type of item it knows.
#[allow(unsafe_code)]
fn copy(object: &Bound<PyAny>) -> PyResult<Zeroizing<Vec<u8>>> {
    let check = |status| if status == 0 { Ok(()) } else { Err(PyErr::fetch(object.py())) };
    let mut view = MaybeUninit::<ffi::Py_buffer>::uninit();
    let view = view.as_mut_ptr();
    // SAFETY: `object` shows that we are attached to the interpreter. The view is read only once
    // it is filled, does not move, and is released once. The copy has the view's length.
    unsafe {
        check(ffi::PyObject_GetBuffer(object.as_ptr(), view, ffi::PyBUF_FULL_RO))?;
        let len = (*view).len;
        let copied = zeroed(len as usize).map(Zeroizing::new).and_then(|mut copy| {
            check(ffi::PyBuffer_ToContiguous(copy.as_mut_ptr().cast(), view, len, b'C' as _))?;
            Ok(copy)
        });
        ffi::PyBuffer_Release(view);
        copied
    }
}

/// A buffer of a size that the caller chose. A lack of memory is an exception, not an abort.
pub fn zeroed(len: usize) -> PyResult<Vec<u8>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(len).map_err(|_| PyMemoryError::new_err(()))?;
    buffer.resize(len, 0);
    Ok(buffer)
}

/// New `bytes`. Unlike `PyBytes::new`, this does not panic for lack of memory.
pub fn export<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |new| {
        new.copy_from_slice(bytes);
        Ok(())
    })
}
