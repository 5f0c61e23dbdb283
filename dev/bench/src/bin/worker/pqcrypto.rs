use anyhow::{Result, bail};
use codekem::Scheme;
use codekem_bench::{Subject, secret};
use pqcrypto_traits::kem::SharedSecret;

/// The crate has a module for each scheme, with types of its own.
macro_rules! subjects {
    ($scheme:expr, $($module:ident)*) => {
        match $scheme.name() {
            $(stringify!($module) => {
                use pqcrypto_classicmceliece::$module as kem;

                struct State((kem::PublicKey, kem::SecretKey), kem::Ciphertext);

                impl Subject for State {
                    fn keygen(&mut self) {
                        self.0 = kem::keypair();
                    }

                    fn encap(&mut self) -> [u8; 32] {
                        let shared;
                        (shared, self.1) = kem::encapsulate(&self.0.0);
                        secret(shared.as_bytes())
                    }

                    fn decap(&mut self) -> [u8; 32] {
                        secret(kem::decapsulate(&self.1, &self.0.1).as_bytes())
                    }
                }

                let keys = kem::keypair();
                let (_, ciphertext) = kem::encapsulate(&keys.0);
                Ok(Box::new(State(keys, ciphertext)))
            })*
            other => bail!("pqcrypto is not measured on {other}"),
        }
    };
}

pub fn subject(scheme: Scheme) -> Result<Box<dyn Subject>> {
    subjects!(scheme, mceliece348864f mceliece460896f mceliece6688128f mceliece6960119f mceliece8192128f)
}
