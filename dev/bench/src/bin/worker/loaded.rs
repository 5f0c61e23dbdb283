//! Peers that are shared libraries with NIST's three functions, loaded at run time.

#![allow(unsafe_code)]

use anyhow::Result;
use codekem::rand_core::TryRng;
use codekem::{Scheme, SysRng};
use codekem_bench::Subject;
use libloading::{Library, library_filename};
use std::ffi::c_int;
use std::path::Path;

/// HQC's returns a status too, which is always success.
type KeyPair = unsafe extern "C" fn(*mut u8, *mut u8);
type Enc = unsafe extern "C" fn(*mut u8, *mut u8, *const u8) -> c_int;
type Dec = unsafe extern "C" fn(*mut u8, *const u8, *const u8) -> c_int;
type SeedGenerator = unsafe extern "C" fn(*const u8, *const u8, u32, u32);

pub struct Loaded {
    key_pair: KeyPair,
    enc: Enc,
    dec: Dec,
    public_key: Vec<u8>,
    secret_key: Vec<u8>,
    ciphertext: Vec<u8>,
    _library: Library,
}

/// libmceliece, from wherever the system keeps it. `None` if it is not installed.
pub fn libmceliece(scheme: Scheme) -> Result<Option<Loaded>> {
    // SAFETY: the library's initialisers only choose code for this processor.
    let Ok(library) = (unsafe { Library::new("libmceliece.so.1") }) else { return Ok(None) };
    let prefix = scheme.name().replace("mceliece", "mceliece_kem_");
    Loaded::new(library, &prefix, scheme, scheme.secret_key_len()).map(Some)
}

/// The HQC authors' code, from the folder that `CODEKEM_HQC_PEER` names. `None` if that is not set.
pub fn hqc_authors(scheme: Scheme) -> Result<Option<Loaded>> {
    let Some(folder) = std::env::var_os("CODEKEM_HQC_PEER") else { return Ok(None) };
    // SAFETY: the library has no initialisers.
    let library =
        unsafe { Library::new(Path::new(&folder).join(library_filename(scheme.name()))) }?;
    let mut entropy = [0; 48];
    SysRng.try_fill_bytes(&mut entropy)?;
    // SAFETY: this is the type in its `symmetric.h`, and the lengths are within `entropy`.
    unsafe {
        let seed = library.get::<SeedGenerator>(b"prng_init")?;
        seed(entropy.as_ptr(), entropy.as_ptr(), entropy.len() as u32, 0);
    }
    // Its secret key is the public key, two seeds and σ, none of which is longer than 32 bytes.
    Loaded::new(library, "crypto_kem", scheme, scheme.public_key_len() + 3 * 32).map(Some)
}

impl Loaded {
    fn new(library: Library, prefix: &str, scheme: Scheme, secret_key_len: usize) -> Result<Self> {
        let [key_pair, enc, dec] = ["keypair", "enc", "dec"].map(|name| format!("{prefix}_{name}"));
        // SAFETY: these are the types in NIST's `api.h`, and the library outlives the pointers.
        let (key_pair, enc, dec) = unsafe {
            (
                *library.get(key_pair.as_bytes())?,
                *library.get(enc.as_bytes())?,
                *library.get(dec.as_bytes())?,
            )
        };
        let mut subject = Self {
            key_pair,
            enc,
            dec,
            public_key: vec![0; scheme.public_key_len()],
            secret_key: vec![0; secret_key_len],
            ciphertext: vec![0; scheme.ciphertext_len()],
            _library: library,
        };
        subject.keygen();
        Ok(subject)
    }
}

impl Subject for Loaded {
    fn keygen(&mut self) {
        // SAFETY: the buffers have the scheme's sizes.
        unsafe { (self.key_pair)(self.public_key.as_mut_ptr(), self.secret_key.as_mut_ptr()) }
    }

    fn encap(&mut self) -> [u8; 32] {
        let (mut secret, key) = ([0; 32], self.public_key.as_ptr());
        // SAFETY: the buffers have the scheme's sizes.
        unsafe { (self.enc)(self.ciphertext.as_mut_ptr(), secret.as_mut_ptr(), key) };
        secret
    }

    fn decap(&mut self) -> [u8; 32] {
        let (mut secret, key) = ([0; 32], self.secret_key.as_ptr());
        // SAFETY: the buffers have the scheme's sizes.
        unsafe { (self.dec)(secret.as_mut_ptr(), self.ciphertext.as_ptr(), key) };
        secret
    }
}
