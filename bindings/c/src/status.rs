//! Errors.

use codekem::Error;
use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int};
use std::fmt::Display;
use std::io::Write;

/// What a call came to. Later releases may add errors.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// A pointer is null.
    ErrorNull = 1,
    /// An input or a buffer has the wrong length.
    ErrorLength = 2,
    /// Two outputs overlap.
    ErrorOverlap = 3,
    /// Unknown scheme.
    ErrorScheme = 4,
    /// The input is for another revision of its scheme.
    ErrorRevision = 5,
    /// The input is in an unknown version of its format.
    ErrorVersion = 6,
    /// The input is not what it was given as.
    ErrorMalformed = 7,
    /// The message is for a key of another scheme.
    ErrorWrongScheme = 8,
    /// The message is for another key or context, or is damaged.
    ErrorUnopenable = 9,
    /// The source of randomness failed.
    ErrorRandomness = 10,
    /// Internal error in codekem.
    ErrorInternal = 11,
    /// Out of memory.
    ErrorMemory = 12,
}

const TEXTS: &[(Status, &CStr)] = &[
    (Status::Ok, c"success"),
    (Status::ErrorNull, c"a pointer is null"),
    (Status::ErrorLength, c"an input or a buffer has the wrong length"),
    (Status::ErrorOverlap, c"two outputs overlap"),
    (Status::ErrorScheme, c"unknown scheme"),
    (Status::ErrorRevision, c"the input is for another revision of its scheme"),
    (Status::ErrorVersion, c"the input is in an unknown version of its format"),
    (Status::ErrorMalformed, c"the input is not what it was given as"),
    (Status::ErrorWrongScheme, c"the message is for a key of another scheme"),
    (Status::ErrorUnopenable, c"the message is for another key or context, or is damaged"),
    (Status::ErrorRandomness, c"the source of randomness failed"),
    (Status::ErrorInternal, c"internal error in codekem"),
    (Status::ErrorMemory, c"out of memory"),
];

pub(crate) type Result<T = ()> = std::result::Result<T, Status>;

const ERROR_LEN: usize = 256;

thread_local! {
    // This has no destructor, so it can be used while a thread ends, and does not hinder dlclose.
    static LAST_ERROR: Cell<[u8; ERROR_LEN]> = const { Cell::new([0; ERROR_LEN]) };
}

impl Status {
    /// Keeps the cause for `codekem_last_error`.
    pub(crate) fn because(self, cause: impl Display) -> Self {
        let mut text = [0; ERROR_LEN];
        // A longer text is cut short.
        let _ = write!(&mut text[..ERROR_LEN - 1], "{cause}");
        LAST_ERROR.set(text);
        self
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::UnknownScheme { .. } => Self::ErrorScheme,
            Error::UnknownRevision { .. } | Error::OlderKey { .. } => Self::ErrorRevision,
            Error::UnknownVersion { .. } => Self::ErrorVersion,
            Error::WrongScheme { .. } => Self::ErrorWrongScheme,
            Error::Length { .. } => Self::ErrorLength,
            Error::Malformed { .. } => Self::ErrorMalformed,
            Error::Unopenable => Self::ErrorUnopenable,
            Error::Randomness => Self::ErrorRandomness,
            _ => Self::ErrorInternal,
        };
        status.because(error)
    }
}

/// A constant text for any status.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_status_text(status: c_int) -> *const c_char {
    let found = TEXTS.iter().find(|(known, _)| *known as c_int == status);
    found.map_or(c"unknown status", |(_, text)| text).as_ptr()
}

/// The cause of this thread's last failure, such as "the seed should have 32 bytes, but has 16".
/// The text lasts until the thread fails again, or ends.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast())
}
