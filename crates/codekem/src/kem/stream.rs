use super::SharedSecret;
use crate::algorithm::{Algorithm, blame};
use crate::buffer::debug_as_scheme;
use crate::{Error, Scheme};
use codekem_arch::Backend;
use codekem_goppa::mceliece;
use rand_core::TryCryptoRng;

/// An encapsulation that takes the public key in pieces, and so never holds it.
///
/// From the same randomness it gives the same bytes as [`PublicKey`](super::PublicKey).
///
/// ```
/// # fn main() -> Result<(), codekem::Error> {
/// # use codekem::{SysRng, kem};
/// # let scheme = "mceliece348864f".parse()?;
/// # let (public_key, secret_key) = kem::generate(scheme, &mut SysRng)?;
/// let mut state = kem::Encapsulator::new(scheme, &mut SysRng)?;
/// for piece in public_key.as_bytes().chunks(1000) {
///     state.update(piece)?;
/// }
/// let mut ciphertext = [0; 96];
/// let secret = state.finish(&mut ciphertext)?;
/// # assert_eq!(secret_key.decapsulate(&ciphertext)?, secret);
/// # Ok(()) }
/// ```
pub struct Encapsulator {
    scheme: Scheme,
    state: mceliece::Encapsulator,
}

impl Encapsulator {
    /// Draws all the randomness that the encapsulation needs.
    pub fn new<R: TryCryptoRng + ?Sized>(scheme: Scheme, rng: &mut R) -> Result<Self, Error> {
        let Algorithm::McEliece(params) = scheme.algorithm();
        let state = mceliece::Encapsulator::new(Backend::current(), params, rng)
            .map_err(blame("public key"))?;
        Ok(Self { scheme, state })
    }

    /// The scheme in use.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Takes the next bytes of the public key. After an error, none of `piece` has been taken.
    pub fn update(&mut self, piece: &[u8]) -> Result<(), Error> {
        let total = self.state.absorbed() + piece.len();
        if total > self.scheme.public_key_len() {
            return Err(self.wrong_length(total));
        }
        self.state.update(piece).map_err(blame("public key"))
    }

    /// Returns the secret, and writes its ciphertext over the first [`Scheme::ciphertext_len`]
    /// bytes of `ciphertext`.
    pub fn finish(self, ciphertext: &mut [u8]) -> Result<SharedSecret, Error> {
        if self.state.absorbed() != self.scheme.public_key_len() {
            return Err(self.wrong_length(self.state.absorbed()));
        }
        let ciphertext =
            Error::fit("ciphertext's buffer", ciphertext, self.scheme.ciphertext_len())?;
        Ok(SharedSecret(self.state.finish(ciphertext)))
    }

    fn wrong_length(&self, actual: usize) -> Error {
        Error::Length { what: "public key", expected: self.scheme.public_key_len(), actual }
    }
}

debug_as_scheme!(Encapsulator, "Encapsulator");
