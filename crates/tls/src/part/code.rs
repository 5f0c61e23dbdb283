//! The code-based KEMs.

use super::{Lengths, Part, PublicKey, SecretKey};
use crate::Error;
use codekem::family::Rng;
use codekem::{Scheme, kem};
use codekem_arch::scrubbed;

pub const HQC_3: Scheme = Scheme::named("hqc-3").unwrap();
pub const HQC_5: Scheme = Scheme::named("hqc-5").unwrap();
pub const BIKE_1: Scheme = Scheme::named("bike-1").unwrap();
pub const BIKE_3: Scheme = Scheme::named("bike-3").unwrap();
pub const BIKE_5: Scheme = Scheme::named("bike-5").unwrap();

/// The library clears the stack that it uses. This covers the frames that move its results.
const STACK: usize = 2 << 10;

impl Part for Scheme {
    fn lengths(&self) -> Lengths {
        let (share, reply) = (self.public_key_len(), self.ciphertext_len());
        Lengths { share, reply, secret: self.shared_secret_len() }
    }

    fn generate(&self, rng: &mut Rng, share: &mut [u8]) -> Result<Box<dyn SecretKey>, Error> {
        let (public, secret) = kem::generate_prepared(*self, rng)?;
        share.copy_from_slice(public.as_bytes());
        Ok(Box::new(secret))
    }

    fn read(&self, share: &[u8]) -> Result<Box<dyn PublicKey>, Error> {
        Ok(Box::new(kem::PublicKey::from_bytes(*self, share)?.into_owned()))
    }
}

impl PublicKey for kem::PublicKey<'static> {
    fn encapsulate(&self, rng: &mut Rng, reply: &mut [u8], secret: &mut [u8]) -> Result<(), Error> {
        scrubbed::<STACK, _>(|| {
            secret.copy_from_slice(self.encapsulate_into(rng, reply)?.as_bytes());
            Ok(())
        })
    }
}

impl SecretKey for kem::SecretKey<'static> {
    fn decapsulate(&self, reply: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        // Implicit rejection would end the handshake too, but later, and with an alert that the
        // server cannot decrypt.
        if !self.scheme().is_well_formed_ciphertext(reply) {
            return Err(Error::Share("its padding bits are not zero"));
        }
        scrubbed::<STACK, _>(|| {
            secret.copy_from_slice(kem::SecretKey::decapsulate(self, reply)?.as_bytes());
            Ok(())
        })
    }
}
