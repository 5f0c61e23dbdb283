//! Schemes.

use crate::boundary::null;
use crate::status::{Result, Status};
use codekem::Identity;
use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr;
use std::sync::LazyLock;

/// A row of the table of schemes. The library owns it, and may add fields: never copy one.
#[repr(C)]
pub struct Scheme {
    /// Such as "hqc-1".
    pub name: *const c_char,
    /// The revision of the specification whose bytes this release gives.
    pub revision: *const c_char,
    /// How far the scheme can be relied on: "recommended" or "caution".
    pub trust: *const c_char,
    /// The reason for that, in one line.
    pub reason: *const c_char,
    /// The NIST security category that the designers claim: 1, 3 or 5.
    pub category: c_int,
    /// The bytes in each part of the bare KEM.
    pub public_key_len: usize,
    pub secret_key_len: usize,
    pub ciphertext_len: usize,
    pub shared_secret_len: usize,
    pub seed_len: usize,
    /// The bytes in the keys for sealing.
    pub identity_len: usize,
    pub recipient_len: usize,
    /// How much longer a sealed message is than its contents.
    pub seal_overhead: usize,
}

// Its pointers lead to texts that are never changed or freed.
unsafe impl Send for Scheme {}
unsafe impl Sync for Scheme {}

static TABLE: LazyLock<Vec<(codekem::Scheme, Scheme)>> =
    LazyLock::new(|| codekem::Scheme::all().map(|scheme| (scheme, describe(scheme))).collect());

fn c_text(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

fn describe(scheme: codekem::Scheme) -> Scheme {
    let keep = |text: &str| c_text(text).into_raw().cast_const();
    Scheme {
        name: keep(scheme.name()),
        revision: keep(scheme.revision()),
        trust: keep(&scheme.trust().to_string()),
        reason: keep(scheme.reason()),
        category: scheme.category().into(),
        public_key_len: scheme.public_key_len(),
        secret_key_len: scheme.secret_key_len(),
        ciphertext_len: scheme.ciphertext_len(),
        shared_secret_len: scheme.shared_secret_len(),
        seed_len: scheme.seed_len(),
        identity_len: identity_len(scheme),
        recipient_len: scheme.recipient_len(),
        seal_overhead: scheme.seal_overhead(),
    }
}

pub(crate) fn identity_len(scheme: codekem::Scheme) -> usize {
    Identity::from_seed(scheme, &[0; _]).as_bytes().len()
}

pub(crate) fn row(scheme: codekem::Scheme) -> *const Scheme {
    TABLE.iter().find(|(known, _)| *known == scheme).map_or(ptr::null(), |(_, row)| row)
}

/// The scheme of a row. Only the address counts, so the caller's pointer is never followed.
pub(crate) fn of_row(row: *const Scheme) -> Result<codekem::Scheme> {
    let found = TABLE.iter().find(|(_, known)| ptr::eq(known, row));
    found.map(|(scheme, _)| *scheme).ok_or_else(|| {
        Status::ErrorScheme.because("the scheme is null, or is not from the library's table")
    })
}

/// The scheme of this name, in any case, or NULL. To pass that NULL on is CODEKEM_ERROR_SCHEME.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_scheme_named(name: *const c_char) -> *const Scheme {
    let scheme = match name.is_null() {
        true => Err(null("name")),
        false => unsafe { CStr::from_ptr(name) }.to_string_lossy().parse().map_err(Status::from),
    };
    scheme.map_or(ptr::null(), row)
}

/// The schemes in turn, from 0, and then NULL.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_scheme_at(index: usize) -> *const Scheme {
    TABLE.get(index).map_or(ptr::null(), |(_, row)| row)
}

/// The release of the library that is linked. CODEKEM_VERSION is the header's.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The name of the vector code that this processor runs, such as "avx2" or "portable".
#[unsafe(no_mangle)]
pub extern "C" fn codekem_backend() -> *const c_char {
    static NAME: LazyLock<CString> = LazyLock::new(|| c_text(codekem::backend()));
    NAME.as_ptr()
}
