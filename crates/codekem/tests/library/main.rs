//! The public interface, as its users meet it.

mod batch;
mod degenerate;
mod frozen;
mod kem;
#[cfg(feature = "pkcs8")]
mod key_files;
mod pitfalls;
mod quasi_cyclic;
#[cfg(feature = "research")]
mod research;
mod sealing;
mod secrets_in_errors;

use codekem::Scheme;
use rand::{SeedableRng, rngs::StdRng};

const SMALL: Scheme = Scheme::named("mceliece348864f").unwrap();

fn rng() -> StdRng {
    StdRng::seed_from_u64(7)
}

#[track_caller]
fn message<T>(result: Result<T, codekem::Error>) -> String {
    result.err().expect("the call should fail").to_string()
}

/// A generator that fails after some requests.
struct Failing(usize, StdRng);

impl rand::TryRng for Failing {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Err(std::fmt::Error)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.0 = self.0.checked_sub(1).ok_or(std::fmt::Error)?;
        self.1.try_fill_bytes(bytes).map_err(|never| match never {})
    }
}

impl rand::TryCryptoRng for Failing {}
