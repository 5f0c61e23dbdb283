use super::SharedSecret;
use crate::algorithm::{Algorithm, blame};
use crate::buffer::debug_as_scheme;
use crate::{Error, Scheme};
use codekem_arch::Backend;
use codekem_goppa::mceliece;
use rand_core::TryCryptoRng;

/// An encapsulation that takes the public key in pieces.
///
/// For Classic McEliece it never holds the key. The other schemes need all of their few
/// kilobytes at once, so it collects those, which takes the feature `alloc`.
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
    state: State,
}

#[allow(clippy::large_enum_variant, reason = "the large one must work without an allocator")]
enum State {
    Streaming(mceliece::Encapsulator),
    #[cfg(feature = "alloc")]
    Collecting {
        key: alloc::vec::Vec<u8>,
        randomness: crate::algorithm::Randomness,
    },
}

impl Encapsulator {
    /// Draws all the randomness that the encapsulation needs.
    pub fn new<R: TryCryptoRng + ?Sized>(scheme: Scheme, rng: &mut R) -> Result<Self, Error> {
        let state = match scheme.algorithm() {
            Algorithm::McEliece(params) => State::Streaming(
                mceliece::Encapsulator::new(Backend::current(), params, rng)
                    .map_err(blame("public key"))?,
            ),
            #[cfg(feature = "alloc")]
            other => State::Collecting { key: Default::default(), randomness: other.draw(rng)? },
            #[cfg(not(feature = "alloc"))]
            _ => return Err(Error::NeedsAllocator),
        };
        Ok(Self { scheme, state })
    }

    /// The scheme in use.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Takes the next bytes of the public key. After an error, none of `piece` has been taken.
    pub fn update(&mut self, piece: &[u8]) -> Result<(), Error> {
        let total = self.taken() + piece.len();
        if total > self.scheme.public_key_len() {
            return Err(self.wrong_length(total));
        }
        match &mut self.state {
            State::Streaming(state) => state.update(piece).map_err(blame("public key"))?,
            #[cfg(feature = "alloc")]
            State::Collecting { key, .. } => key.extend_from_slice(piece),
        }
        Ok(())
    }

    /// Returns the secret, and writes its ciphertext over the first [`Scheme::ciphertext_len`]
    /// bytes of `ciphertext`.
    pub fn finish(self, ciphertext: &mut [u8]) -> Result<SharedSecret, Error> {
        let scheme = self.scheme;
        if self.taken() != scheme.public_key_len() {
            return Err(self.wrong_length(self.taken()));
        }
        let ciphertext = Error::fit("ciphertext's buffer", ciphertext, scheme.ciphertext_len())?;
        Ok(SharedSecret(match &self.state {
            State::Streaming(state) => state.finish(ciphertext),
            #[cfg(feature = "alloc")]
            State::Collecting { key, randomness } => {
                let (algorithm, mut prepared) =
                    (scheme.algorithm(), crate::buffer::zeroed(scheme.prepared_public_key_len()));
                algorithm.check_public_key(key)?;
                algorithm.prepare_public(key, &mut prepared);
                algorithm.encapsulate_drawn(key, &prepared, randomness, ciphertext)
            }
        }))
    }

    fn taken(&self) -> usize {
        match &self.state {
            State::Streaming(state) => state.absorbed(),
            #[cfg(feature = "alloc")]
            State::Collecting { key, .. } => key.len(),
        }
    }

    fn wrong_length(&self, actual: usize) -> Error {
        Error::Length { what: "public key", expected: self.scheme.public_key_len(), actual }
    }
}

debug_as_scheme!(Encapsulator, "Encapsulator");
