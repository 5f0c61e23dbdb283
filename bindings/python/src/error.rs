//! From our errors to the package's exceptions.

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use std::io;
use std::path::Path;

pyo3::import_exception!(codekem, Error);
pyo3::import_exception!(codekem, InvalidInput);
pyo3::import_exception!(codekem, DecryptionError);

pub fn invalid(cause: impl ToString) -> PyErr {
    InvalidInput::new_err(cause.to_string())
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
    use codekem_files::Error::{Codekem, Key, Other};
    match error {
        Key { .. } => invalid(error),
        _ if decrypting => DecryptionError::new_err(error.to_string()),
        Codekem(codekem::Error::Randomness) | Other(_) => Error::new_err(error.to_string()),
        _ => invalid(error),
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
