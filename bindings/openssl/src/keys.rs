//! The contents of a key, in safe code: a public key, or a secret one that can give its public key.

#![forbid(unsafe_code)]

use crate::algorithm::Algorithm;
use crate::boundary::Result;
use codekem::kem::{self, PublicKey, SecretKey, SharedSecret};
use codekem::{Scheme, SysRng};
use codekem_arch::scrubbed;
use codekem_tls::{ClientKey, ClientShare, Group, Secret};
use std::sync::OnceLock;

/// The libraries clear the stack that they use. This covers the frames that move their results.
const STACK: usize = 2 << 10;

pub enum Keys {
    Public(PublicKey<'static>),
    /// A key that was read has its public half worked out when that is first needed.
    Secret(SecretKey<'static>, OnceLock<PublicKey<'static>>),
    Share(ClientShare),
    Client(Group, ClientKey),
}

impl Keys {
    pub fn generate(algorithm: Algorithm) -> Result<Self> {
        Ok(match algorithm {
            Algorithm::Bare(scheme) => Self::pair(kem::generate_prepared(scheme, &mut SysRng)?),
            Algorithm::Group(group) => Self::Client(group, group.generate(&mut SysRng)?),
        })
    }

    pub fn from_seed(algorithm: Algorithm, seed: &[u8]) -> Result<Self> {
        Ok(Self::pair(kem::from_seed(bare(algorithm)?, seed)?))
    }

    fn pair((public, secret): (PublicKey<'static>, SecretKey<'static>)) -> Self {
        Self::Secret(secret, public.into())
    }

    pub fn from_public(algorithm: Algorithm, bytes: &[u8]) -> Result<Self> {
        Ok(match algorithm {
            Algorithm::Bare(scheme) => {
                Self::Public(PublicKey::from_bytes(scheme, bytes)?.into_owned())
            }
            Algorithm::Group(group) => Self::Share(group.read(bytes)?),
        })
    }

    pub fn from_secret(algorithm: Algorithm, bytes: &[u8]) -> Result<Self> {
        Ok(kem::Key::Secret(SecretKey::from_bytes(bare(algorithm)?, bytes)?.into_owned()).into())
    }

    pub fn has_secret(&self) -> bool {
        matches!(self, Self::Secret(..) | Self::Client(..))
    }

    pub fn bare_public(&self) -> Result<&PublicKey<'static>> {
        match self {
            Self::Public(key) => Ok(key),
            Self::Secret(secret, public) => match public.get() {
                Some(key) => Ok(key),
                None => Ok(secret.public_key().map(|key| public.get_or_init(|| key))?),
            },
            Self::Share(_) | Self::Client(..) => Err(EPHEMERAL.into()),
        }
    }

    pub fn bare_secret(&self) -> Result<&SecretKey<'static>> {
        match self {
            Self::Secret(key, _) => Ok(key),
            Self::Client(..) => Err(EPHEMERAL.into()),
            Self::Public(_) | Self::Share(_) => Err(NOT_SECRET.into()),
        }
    }

    pub fn public_bytes(&self) -> Result<&[u8]> {
        match self {
            Self::Public(_) | Self::Secret(..) => Ok(self.bare_public()?.as_bytes()),
            Self::Share(share) => Ok(share.as_bytes()),
            Self::Client(_, key) => Ok(key.share()),
        }
    }

    /// Gives a ciphertext and its secret.
    pub fn encapsulate(&self) -> Result<(Vec<u8>, Secret)> {
        match self {
            Self::Public(_) | Self::Secret(..) => scrubbed::<STACK, _>(|| {
                let (ciphertext, secret) = self.bare_public()?.encapsulate(&mut SysRng)?;
                Ok((ciphertext, on_heap(&secret)))
            }),
            Self::Share(share) => Ok(share.encapsulate(&mut SysRng)?),
            Self::Client(group, key) => Ok(group.read(key.share())?.encapsulate(&mut SysRng)?),
        }
    }

    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<Secret> {
        match self {
            Self::Client(_, key) => Ok(key.decapsulate(ciphertext)?),
            _ => {
                scrubbed::<STACK, _>(|| Ok(on_heap(&self.bare_secret()?.decapsulate(ciphertext)?)))
            }
        }
    }
}

impl From<kem::Key> for Keys {
    fn from(key: kem::Key) -> Self {
        match key {
            kem::Key::Public(key) => Self::Public(key),
            kem::Key::Secret(key) => Self::Secret(key, OnceLock::new()),
        }
    }
}

pub const NOT_SECRET: &str = "this needs a secret key, but has only a public one";
const EPHEMERAL: &str = "a TLS group's key is for one handshake, and has no stored form";

fn bare(algorithm: Algorithm) -> Result<Scheme> {
    match algorithm {
        Algorithm::Bare(scheme) => Ok(scheme),
        Algorithm::Group(_) => Err(EPHEMERAL.into()),
    }
}

fn on_heap(secret: &SharedSecret) -> Secret {
    secret.as_bytes().to_vec().into()
}
