//! The schemes of five papers on McEliece and Niederreiter, as published but for their mistakes.
//!
//! **These are for study only.** Their time depends on secrets, they leave temporary values
//! unwiped, and [`Scheme::reason`] gives each one's further weakness.
//!
//! ```
//! # fn main() -> Result<(), codekem::Error> {
//! use codekem::SysRng;
//! use codekem::research::{self, Options, Scheme};
//!
//! let scheme: Scheme = "goppa-mceliece:m=10,n=1024,t=50".parse()?;
//! let (public, secret) = research::generate(scheme, Options::new(), &mut SysRng)?;
//! let ciphertext = public.encrypt(b"1978", Options::new(), &mut SysRng)?;
//! let message = secret.decrypt(&ciphertext, Options::new().decoder("trace".parse()?))?;
//! assert_eq!(*message, b"1978");
//! # Ok(()) }
//! ```

mod gamma;
mod keys;
mod label;
mod options;
mod scheme;
mod sets;
mod textbook;
mod trapdoor;

pub use keys::{PublicKey, SecretKey, generate};
#[doc(hidden)]
pub use label::{Kind, Label};
pub use options::{Decoder, Mode, Options};
pub use scheme::Scheme;
#[doc(hidden)]
pub use textbook::Encryptor;

use crate::Error;
use codekem_math::constant_weight::NoRandomness;
use rand_core::TryCryptoRng;

fn refuse(why: &'static str) -> Error {
    Error::Parameters { why }
}

/// A generator, as the lower crates take it.
fn source(
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> impl FnMut(&mut [u8]) -> Result<(), NoRandomness> {
    |bytes| rng.try_fill_bytes(bytes).map_err(|_| NoRandomness)
}

fn no_randomness(_: NoRandomness) -> Error {
    Error::Randomness
}
