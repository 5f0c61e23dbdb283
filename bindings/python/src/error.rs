//! From our errors to the package's exceptions.

use pyo3::exceptions::{PyMemoryError, PyOSError, PyOverflowError};
use pyo3::prelude::*;
use std::io;
use std::path::{Path, PathBuf};

pyo3::import_exception!(codekem, Error);
pyo3::import_exception!(codekem, InvalidInput);
pyo3::import_exception!(codekem, DecryptionError);

pub fn invalid(cause: impl ToString) -> PyErr {
    InvalidInput::new_err(cause.to_string())
}

/// Converts a value. An error gives its name.
pub fn named<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<T> {
    value.extract::<T>().map_err(|error| {
        let (py, error): (_, PyErr) = (value.py(), error.into());
        match error.is_instance_of::<PyOverflowError>(py) {
            true => invalid(format!("{name} is negative or too large")),
            false => PyErr::from_type(error.get_type(py), format!("{name}: {}", error.value(py))),
        }
    })
}

pub fn library(error: codekem::Error) -> PyErr {
    match error {
        codekem::Error::Randomness => Error::new_err(error.to_string()),
        _ => invalid(error),
    }
}

/// Whatever is wrong with a ciphertext, the caller has one exception to catch.
pub fn decrypting(error: codekem::Error) -> PyErr {
    match error {
        codekem::Error::Parameters { .. } => invalid(error),
        _ => DecryptionError::new_err(error.to_string()),
    }
}

/// For all but the failures of a stream, which [`system`] takes. The other errors are the fault
/// of the keys, or when `decrypting` of the file.
pub fn files(error: codekem_files::Error, decrypting: bool) -> PyErr {
    use codekem_files::Error::{Codekem, Key, Lockout, Memory, Other};
    match error {
        Key { .. } | Lockout => invalid(error),
        Memory { .. } => PyMemoryError::new_err(error.to_string()),
        _ if decrypting => DecryptionError::new_err(error.to_string()),
        Codekem(codekem::Error::Randomness) | Other(_) => Error::new_err(error.to_string()),
        _ => invalid(error),
    }
}

/// What went wrong on a thread that cannot yet make an exception.
pub enum Failure {
    Files(codekem_files::Error),
    System(PathBuf, io::Error),
}

impl From<codekem_files::Error> for Failure {
    fn from(error: codekem_files::Error) -> Self {
        Self::Files(error)
    }
}

impl Failure {
    pub fn raise(self, py: Python, decrypting: bool) -> PyErr {
        match self {
            Self::Files(error) => files(error, decrypting),
            Self::System(path, error) => system(py, error, &path),
        }
    }

    /// Puts the failures of reading and of writing down to these paths.
    pub fn between(self, source: &Path, destination: &Path) -> Self {
        use codekem_files::Error::{Read, Write};
        match self {
            Self::Files(Read(error)) => Self::System(source.into(), error),
            Self::Files(Write(error)) => Self::System(destination.into(), error),
            other => other,
        }
    }
}

pub fn lab(error: codekem_lab::Error) -> PyErr {
    use codekem_lab::Error::{Panic, Thread};
    match error {
        Panic(_) | Thread(_) => Error::new_err(error.to_string()),
        _ => invalid(error),
    }
}

/// The `OSError` that Python's own `open` would raise, with its `errno` and `filename`.
pub fn system(py: Python, error: io::Error, path: &Path) -> PyErr {
    let number = || match error.raw_os_error() {
        Some(number) if cfg!(unix) => Some(number),
        _ if error.kind() == io::ErrorKind::AlreadyExists => {
            py.import("errno").ok()?.getattr("EEXIST").ok()?.extract().ok()
        }
        _ => None,
    };
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or_default().to_owned();
    match number() {
        Some(number) => PyOSError::new_err((number, cause, path.as_os_str().to_owned())),
        None => io::Error::new(error.kind(), format!("{cause}: {}", path.display())).into(),
    }
}
