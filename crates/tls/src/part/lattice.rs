//! ML-KEM (FIPS 203).

use super::{Lengths, Part, PublicKey, SecretKey};
use crate::Error;
use codekem::family::Rng;
use codekem_arch::scrubbed;
use ml_kem::{Decapsulate, KeyExport, TryKeyInit};

/// The stack that the library uses at its largest size.
const STACK: usize = 64 << 10;

/// The library's keys are generic over a trait that it does not export.
macro_rules! ml_kem {
    ($name:ident, $type:ident, $module:ident, $share_len:literal, $reply_len:literal) => {
        pub const $name: $type = $type;

        pub struct $type;

        impl Part for $type {
            fn lengths(&self) -> Lengths {
                Lengths { share: $share_len, reply: $reply_len, secret: 32 }
            }

            fn generate(
                &self,
                rng: &mut Rng,
                share: &mut [u8],
            ) -> Result<Box<dyn SecretKey>, Error> {
                scrubbed::<STACK, _>(|| {
                    let mut seed = [0; 64];
                    rng.try_fill_bytes(&mut seed)?;
                    let key = ml_kem::$module::DecapsulationKey::from_seed(seed.into());
                    share.copy_from_slice(&key.encapsulation_key().to_bytes());
                    Ok(Box::new(key) as _)
                })
            }

            fn read(&self, share: &[u8]) -> Result<Box<dyn PublicKey>, Error> {
                let key = ml_kem::$module::EncapsulationKey::new_from_slice(share);
                Ok(Box::new(key.map_err(|_| Error::Share("its ML-KEM key is out of range"))?))
            }
        }

        impl PublicKey for ml_kem::$module::EncapsulationKey {
            fn encapsulate(
                &self,
                rng: &mut Rng,
                reply: &mut [u8],
                secret: &mut [u8],
            ) -> Result<(), Error> {
                scrubbed::<STACK, _>(|| {
                    let mut message = [0; 32];
                    rng.try_fill_bytes(&mut message)?;
                    let (ciphertext, shared) = self.encapsulate_deterministic(&message.into());
                    reply.copy_from_slice(&ciphertext);
                    secret.copy_from_slice(&shared);
                    Ok(())
                })
            }
        }

        impl SecretKey for ml_kem::$module::DecapsulationKey {
            fn decapsulate(&self, reply: &[u8], secret: &mut [u8]) -> Result<(), Error> {
                scrubbed::<STACK, _>(|| {
                    let shared = self.decapsulate_slice(reply).expect("the length is right");
                    secret.copy_from_slice(&shared);
                });
                Ok(())
            }
        }
    };
}

ml_kem!(ML_KEM_768, MlKem768, ml_kem_768, 1184, 1088);
ml_kem!(ML_KEM_1024, MlKem1024, ml_kem_1024, 1568, 1568);
