//! libmceliece, loaded at run time from wherever the system keeps it.

#![allow(unsafe_code)]

use anyhow::Result;
use codekem::Scheme;
use codekem_bench::Subject;
use libloading::Library;
use std::ffi::c_int;

type KeyPair = unsafe extern "C" fn(*mut u8, *mut u8);
type Enc = unsafe extern "C" fn(*mut u8, *mut u8, *const u8) -> c_int;
type Dec = unsafe extern "C" fn(*mut u8, *const u8, *const u8) -> c_int;

pub struct LibMcEliece {
    functions: (KeyPair, Enc, Dec),
    public_key: Vec<u8>,
    secret_key: Vec<u8>,
    ciphertext: Vec<u8>,
    _library: Library,
}

impl LibMcEliece {
    /// `None` if the library is not installed.
    pub fn load(scheme: Scheme) -> Result<Option<Self>> {
        // SAFETY: the library's initialisers only choose code for this processor.
        let Ok(library) = (unsafe { Library::new("libmceliece.so.1") }) else { return Ok(None) };
        let name =
            |function| format!("{}_{function}", scheme.name().replace("mceliece", "mceliece_kem_"));
        // SAFETY: these are the types in `mceliece.h`, and the library outlives the pointers.
        let functions = unsafe {
            (
                *library.get(name("keypair").as_bytes())?,
                *library.get(name("enc").as_bytes())?,
                *library.get(name("dec").as_bytes())?,
            )
        };
        let mut subject = Self {
            functions,
            public_key: vec![0; scheme.public_key_len()],
            secret_key: vec![0; scheme.secret_key_len()],
            ciphertext: vec![0; scheme.ciphertext_len()],
            _library: library,
        };
        subject.keygen();
        Ok(Some(subject))
    }
}

impl Subject for LibMcEliece {
    fn keygen(&mut self) {
        // SAFETY: the buffers have the scheme's sizes.
        unsafe { self.functions.0(self.public_key.as_mut_ptr(), self.secret_key.as_mut_ptr()) }
    }

    fn encap(&mut self) -> [u8; 32] {
        let mut secret = [0; 32];
        // SAFETY: the buffers have the scheme's sizes.
        unsafe {
            self.functions.1(
                self.ciphertext.as_mut_ptr(),
                secret.as_mut_ptr(),
                self.public_key.as_ptr(),
            )
        };
        secret
    }

    fn decap(&mut self) -> [u8; 32] {
        let mut secret = [0; 32];
        // SAFETY: the buffers have the scheme's sizes.
        unsafe {
            self.functions.2(
                secret.as_mut_ptr(),
                self.ciphertext.as_ptr(),
                self.secret_key.as_ptr(),
            )
        };
        secret
    }
}
