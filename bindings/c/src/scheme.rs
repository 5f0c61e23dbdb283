//! Schemes.

use crate::boundary::null;
use crate::status::{Result, Status};
use codekem_arch::Backend;
use std::ffi::{CStr, c_char, c_int};
use std::iter::zip;
use std::ptr;

/// A row of the table of schemes. The library owns it, and may add fields: never copy one.
#[repr(C)]
#[derive(Clone, Copy)]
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
unsafe impl Sync for Scheme {}

const SCHEMES: &[codekem::Scheme] = codekem::Scheme::ALL;

/// An array of `$item`, with `$i` bound to the index of each scheme in turn.
macro_rules! for_each_scheme {
    (|$i:ident| $item:expr) => {{
        let mut $i = 0;
        let mut all = [$item; SCHEMES.len()];
        while $i < all.len() {
            all[$i] = $item;
            $i += 1;
        }
        all
    }};
}

// The compiler fills both in, so using them takes no memory and no lock.
static TEXTS: [Texts; SCHEMES.len()] = for_each_scheme!(|i| Texts::of(SCHEMES[i]));
static TABLE: [Scheme; SCHEMES.len()] = for_each_scheme!(|i| describe(SCHEMES[i], &TEXTS[i]));

/// What a row points to.
#[derive(Clone, Copy)]
struct Texts {
    name: [u8; 24],
    revision: [u8; 8],
    trust: [u8; 16],
    reason: [u8; 96],
}

impl Texts {
    const fn of(scheme: codekem::Scheme) -> Self {
        Self {
            name: c_text(scheme.name()),
            revision: c_text(scheme.revision()),
            trust: c_text(scheme.trust().name()),
            reason: c_text(scheme.reason()),
        }
    }
}

const fn c_text<const N: usize>(text: &str) -> [u8; N] {
    assert!(text.len() < N, "a text leaves no room for its terminator");
    let mut bytes = [0; N];
    bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
    bytes
}

const fn describe(scheme: codekem::Scheme, texts: &'static Texts) -> Scheme {
    Scheme {
        name: texts.name.as_ptr().cast(),
        revision: texts.revision.as_ptr().cast(),
        trust: texts.trust.as_ptr().cast(),
        reason: texts.reason.as_ptr().cast(),
        category: scheme.category() as c_int,
        public_key_len: scheme.public_key_len(),
        secret_key_len: scheme.secret_key_len(),
        ciphertext_len: scheme.ciphertext_len(),
        shared_secret_len: scheme.shared_secret_len(),
        seed_len: scheme.seed_len(),
        identity_len: scheme.identity_len(),
        recipient_len: scheme.recipient_len(),
        seal_overhead: scheme.seal_overhead(),
    }
}

pub(crate) fn row(scheme: codekem::Scheme) -> *const Scheme {
    zip(SCHEMES, &TABLE).find(|(known, _)| **known == scheme).map_or(ptr::null(), |(_, row)| row)
}

/// The scheme of a row. Only the address counts, so the caller's pointer is never followed.
pub(crate) fn of_row(row: *const Scheme) -> Result<codekem::Scheme> {
    let found = zip(SCHEMES, &TABLE).find(|(_, known)| ptr::eq(*known, row));
    found.map(|(scheme, _)| *scheme).ok_or_else(|| {
        Status::ErrorScheme.because("the scheme is null, or is not from the library's table")
    })
}

/// The scheme of this name, in any case, or NULL. To pass that NULL on is CODEKEM_ERROR_SCHEME.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_scheme_named(name: *const c_char) -> *const Scheme {
    let scheme = match name.is_null() {
        true => Err(null("name")),
        false => match unsafe { CStr::from_ptr(name) }.to_str() {
            Ok(name) => name.parse().map_err(Status::from),
            // It could be a secret key, up to its first zero byte.
            Err(_) => Err(Status::ErrorScheme.because("unknown scheme (its name is not text)")),
        },
    };
    scheme.map_or(ptr::null(), row)
}

/// The schemes in turn, from 0, and then NULL.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_scheme_at(index: usize) -> *const Scheme {
    TABLE.get(index).map_or(ptr::null(), ptr::from_ref)
}

/// The release of the library that is linked. CODEKEM_VERSION is the header's.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The name of the vector code that this processor runs, such as "avx2" or "portable".
#[unsafe(no_mangle)]
pub extern "C" fn codekem_backend() -> *const c_char {
    Backend::current().c_name().as_ptr()
}
