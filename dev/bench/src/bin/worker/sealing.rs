//! `seal` and `open` in the shape of a KEM: the secret is a message of 32 bytes.

use anyhow::Result;
use codekem::{Identity, KeyPair, Recipient, Scheme, SysRng};
use codekem_bench::{Subject, secret};

const MESSAGE: [u8; 32] = *b"a short message, as a key may be";

pub struct Sealing {
    identity: Identity,
    keys: KeyPair<'static>,
    sealed: Vec<u8>,
}

impl Sealing {
    pub fn new(scheme: Scheme) -> Result<Self> {
        let identity = Identity::generate(scheme, &mut SysRng)?;
        Ok(Self { keys: identity.expand(), identity, sealed: Vec::new() })
    }
}

impl Subject for Sealing {
    fn keygen(&mut self) {
        *self = Self::new(self.identity.scheme()).unwrap();
    }

    fn encap(&mut self) -> [u8; 32] {
        let recipient = Recipient::from_bytes(self.keys.recipient().as_bytes()).unwrap();
        self.sealed = codekem::seal(&recipient, &MESSAGE, b"", &mut SysRng).unwrap();
        MESSAGE
    }

    fn encap_prepared(&mut self) -> [u8; 32] {
        self.sealed = codekem::seal(self.keys.recipient(), &MESSAGE, b"", &mut SysRng).unwrap();
        MESSAGE
    }

    fn decap(&mut self) -> [u8; 32] {
        let keys = Identity::from_bytes(self.identity.as_bytes()).unwrap().expand();
        secret(&codekem::open(&keys, &self.sealed, b"").unwrap())
    }

    fn decap_prepared(&mut self) -> [u8; 32] {
        secret(&codekem::open(&self.keys, &self.sealed, b"").unwrap())
    }
}
