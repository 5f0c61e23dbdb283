//! A KEM's keys, kept ready for many uses.

use crate::boundary::{guard, handle, input};
use crate::kem::{
    STACK, encapsulate, read_public_key, read_secret_key, secret_output, write_encapsulation,
};
use crate::memory::{free, new_handle};
use crate::scheme::Scheme;
use crate::status::Status;
use codekem::{SysRng, kem};

/// A checked copy of a public key, with what encapsulation derives from it.
pub struct PublicKey(pub(crate) kem::PublicKey<'static>);

/// A secret key in the form that decapsulates fastest.
pub struct SecretKey(pub(crate) kem::PreparedKey<'static>);

/// Checks and copies a public key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_public_key_new(
    key: *mut *mut PublicKey,
    scheme: *const Scheme,
    bytes: *const u8,
    len: usize,
) -> Status {
    guard::<0>(|| unsafe {
        new_handle(key, |lender| {
            // Checking comes first, so that no secret given by mistake is copied.
            let read = read_public_key(scheme, bytes, len)?;
            let mut key = kem::PublicKey::from_bytes(read.scheme(), lender.copy(read.as_bytes())?)?;
            let [prepared] = lender.lend([key.scheme().prepared_public_key_len()])?;
            key.prepare_in(prepared)?;
            Ok(PublicKey(key))
        })
    })
}

/// As codekem_encapsulate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_public_key_encapsulate(
    key: *const PublicKey,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        write_encapsulation(
            (ciphertext, ciphertext_len),
            (shared_secret, shared_secret_len),
            || encapsulate(&handle("public key", key)?.0, &mut SysRng),
        )
    })
}

/// Frees a key, or ignores NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_public_key_free(key: *mut PublicKey) {
    unsafe { free(key) }
}

/// Does once the work that every decapsulation under a key shares. `bytes` may then be wiped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_secret_key_new(
    key: *mut *mut SecretKey,
    scheme: *const Scheme,
    bytes: *const u8,
    len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        new_handle(key, |lender| {
            let key = read_secret_key(scheme, bytes, len)?;
            let [prepared] = lender.lend([key.scheme().prepared_key_len()])?;
            Ok(SecretKey(key.prepare_in(prepared)?))
        })
    })
}

/// As codekem_decapsulate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_secret_key_decapsulate(
    key: *const SecretKey,
    shared_secret: *mut u8,
    shared_secret_len: usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        let out = secret_output((shared_secret, shared_secret_len))?;
        let key = handle("secret key", key)?;
        let secret = key.0.decapsulate(input("ciphertext", ciphertext, ciphertext_len)?)?;
        out.fill(secret.as_bytes())
    })
}

/// Wipes and frees a key, or ignores NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_secret_key_free(key: *mut SecretKey) {
    unsafe { free(key) }
}
