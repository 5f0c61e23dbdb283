//! Standard files for bare keys: SubjectPublicKeyInfo and PKCS #8.

use crate::boundary::{Output, guard, input, store};
use crate::kem::{STACK, read_public_key, read_secret_key};
use crate::memory::Wiped;
use crate::scheme::{Scheme, of_row, row};
use crate::status::{Result, Status};
use codekem::kem::{Encoding, PublicKey, SecretKey};
use std::ffi::c_int;
use std::ptr;

/// The `encoding` of a key file in binary.
pub const CODEKEM_DER: c_int = 1;
/// The `encoding` of a key file as text. It has no terminator.
pub const CODEKEM_PEM: c_int = 2;

fn encoding_of(encoding: c_int) -> Result<Encoding> {
    match encoding {
        CODEKEM_DER => Ok(Encoding::Der),
        CODEKEM_PEM => Ok(Encoding::Pem),
        _ => Err(Status::ErrorMalformed.because("the encoding must be CODEKEM_DER or CODEKEM_PEM")),
    }
}

/// Room to read a file in. The library refuses one that is too long before it looks at the room.
fn room_for(file: &[u8]) -> Result<Wiped> {
    Wiped::new(if file.len() > codekem::kem::MAX_KEY_FILE_LEN { 0 } else { file.len() })
}

/// The bytes in a public key's file, or 0 if the scheme or the encoding is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_spki_len(scheme: *const Scheme, encoding: c_int) -> usize {
    of_row(scheme).and_then(|scheme| Ok(scheme.spki_len(encoding_of(encoding)?))).unwrap_or(0)
}

/// The bytes in a secret key's file, or 0 if the scheme or the encoding is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn codekem_pkcs8_len(scheme: *const Scheme, encoding: c_int) -> usize {
    of_row(scheme).and_then(|scheme| Ok(scheme.pkcs8_len(encoding_of(encoding)?))).unwrap_or(0)
}

/// Writes a public key as a SubjectPublicKeyInfo, of codekem_spki_len bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_spki_write(
    scheme: *const Scheme,
    encoding: c_int,
    file: *mut u8,
    file_len: usize,
    public_key: *const u8,
    public_key_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        let encoding = encoding_of(encoding)?;
        let out = Output::exact("key file", file, file_len, of_row(scheme)?.spki_len(encoding))?;
        let mut bytes = Wiped::new(file_len)?;
        read_public_key(scheme, public_key, public_key_len)?.to_spki_into(encoding, &mut bytes)?;
        out.fill(&bytes)
    })
}

/// Writes a secret key as PKCS #8 without a passphrase, of codekem_pkcs8_len bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_pkcs8_write(
    scheme: *const Scheme,
    encoding: c_int,
    file: *mut u8,
    file_len: usize,
    secret_key: *const u8,
    secret_key_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        let encoding = encoding_of(encoding)?;
        let expected = of_row(scheme)?.pkcs8_len(encoding);
        let out = Output::exact("key file", file, file_len, expected)?.secret();
        let mut bytes = Wiped::new(file_len)?;
        read_secret_key(scheme, secret_key, secret_key_len)?.to_pkcs8_into(encoding, &mut bytes)?;
        out.fill(&bytes)
    })
}

/// Reads a SubjectPublicKeyInfo in DER or PEM, and sets `*scheme` to the one that it names. The key
/// has that scheme's `public_key_len`. A `capacity` of `file_len` is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_spki_read(
    scheme: *mut *const Scheme,
    public_key: *mut u8,
    capacity: usize,
    file: *const u8,
    file_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        store("scheme", scheme, ptr::null(), || {
            let out = Output::new("public key", public_key, capacity)?;
            let file = input("key file", file, file_len)?;
            let mut room = room_for(file)?;
            let key = PublicKey::from_spki_in(file, &mut room)?;
            out.fill(key.as_bytes()).map(|()| row(key.scheme()))
        })
    })
}

/// The same for a secret key in PKCS #8 without a passphrase.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_pkcs8_read(
    scheme: *mut *const Scheme,
    secret_key: *mut u8,
    capacity: usize,
    file: *const u8,
    file_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        store("scheme", scheme, ptr::null(), || {
            let out = Output::new("secret key", secret_key, capacity)?;
            let file = input("key file", file, file_len)?;
            let mut room = room_for(file)?;
            let key = SecretKey::from_pkcs8_in(file, &mut room)?;
            out.fill(key.as_bytes()).map(|()| row(key.scheme()))
        })
    })
}
