//! Stands in for `rsa.rs` in WebAssembly, for which no library decrypts RSA in constant time.

use crate::format::file_key::FileKey;
use crate::{Error, Result};
use pkcs1::RsaPrivateKeyRef;
use ssh_key::private::RsaKeypair;
use ssh_key::public::RsaPublicKey;

pub const TAG: &str = "ssh-rsa";

fn refuse<T>() -> Result<T> {
    Err(Error::other("RSA keys work only in the codekem command and its native libraries"))
}

#[derive(Clone)]
pub enum PublicKey {}

impl PublicKey {
    pub fn new(_: &RsaPublicKey) -> Result<Self> {
        refuse()
    }

    pub fn wrap(&self, _: &FileKey) -> Result<Vec<u8>> {
        match *self {}
    }
}

pub enum SecretKey {}

impl SecretKey {
    pub fn new(_: &RsaPrivateKeyRef) -> Result<Self> {
        refuse()
    }

    pub fn unwrap(&self, _: &[u8]) -> Option<FileKey> {
        match *self {}
    }
}

pub fn public_half(_: &RsaPrivateKeyRef) -> Result<RsaPublicKey> {
    refuse()
}

pub fn with_pkcs1<T>(_: &RsaKeypair, _: impl FnOnce(&RsaPrivateKeyRef) -> Result<T>) -> Result<T> {
    refuse()
}
