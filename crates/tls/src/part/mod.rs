//! The algorithms that groups are made of, each seen as a KEM.
//!
//! Every slice has the length that the part's [`Lengths`] gives for it. No method leaves a secret
//! on the stack.

pub mod code;
pub mod curve;
pub mod lattice;

use crate::Error;
use codekem::family::Rng;

/// A part's sizes, in bytes.
#[derive(Clone, Copy, Default)]
pub struct Lengths {
    /// The client's public key.
    pub share: usize,
    /// The server's ciphertext.
    pub reply: usize,
    pub secret: usize,
}

impl Lengths {
    pub fn sum(parts: &[&dyn Part]) -> Self {
        parts.iter().map(|part| part.lengths()).fold(Self::default(), |sum, part| Self {
            share: sum.share + part.share,
            reply: sum.reply + part.reply,
            secret: sum.secret + part.secret,
        })
    }
}

pub trait Part: Sync {
    fn lengths(&self) -> Lengths;

    /// Makes a key pair, and writes its public half.
    fn generate(&self, rng: &mut Rng, share: &mut [u8]) -> Result<Box<dyn SecretKey>, Error>;

    /// Checks a public key.
    fn read(&self, share: &[u8]) -> Result<Box<dyn PublicKey>, Error>;
}

pub trait PublicKey: Send + Sync {
    fn encapsulate(&self, rng: &mut Rng, reply: &mut [u8], secret: &mut [u8]) -> Result<(), Error>;
}

/// It is wiped on drop.
pub trait SecretKey: Send + Sync {
    fn decapsulate(&self, reply: &[u8], secret: &mut [u8]) -> Result<(), Error>;
}
