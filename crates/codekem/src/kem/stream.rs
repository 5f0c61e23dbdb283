use super::SharedSecret;
use crate::buffer::debug_as_scheme;
#[cfg(feature = "alloc")]
use crate::family::{PreparedPublicKey, Rng, SecretBytes};
use crate::family::{Source, mceliece::Stream};
use crate::{Error, Scheme};
use codekem_arch::scrubbed;
#[cfg(feature = "alloc")]
use codekem_math::wiped::Wiped;
use rand_core::TryCryptoRng;

/// An encapsulation that takes the public key in pieces.
///
/// For Classic McEliece it never holds the key. The other schemes need all of their few
/// kilobytes at once, so it collects those, which takes the feature `alloc`.
///
/// From the same randomness it gives the same bytes as [`PublicKey`](super::PublicKey), and it
/// refuses the same keys, at the latest in [`finish`](Self::finish).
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
    Streaming(Stream),
    #[cfg(feature = "alloc")]
    Collecting(Collector),
}

impl Encapsulator {
    /// Draws all the randomness that the encapsulation needs.
    pub fn new<R: TryCryptoRng + ?Sized>(scheme: Scheme, rng: &mut R) -> Result<Self, Error> {
        let rng = &mut Source::of(rng);
        // Each move of the state leaves a copy of it behind.
        scrubbed::<{ 6 * size_of::<Self>() }, _>(|| {
            let state = match scheme.kem().start_stream(rng)? {
                Some(stream) => State::Streaming(stream),
                #[cfg(feature = "alloc")]
                None => State::Collecting(Collector::new(scheme, rng)?),
                #[cfg(not(feature = "alloc"))]
                None => return Err(Error::NeedsAllocator),
            };
            Ok(Self { scheme, state })
        })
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
            State::Streaming(stream) => stream.update(piece)?,
            #[cfg(feature = "alloc")]
            State::Collecting(collector) => collector.key.extend_from_slice(piece),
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
        SharedSecret::of(|secret| match &self.state {
            State::Streaming(stream) => stream.finish(ciphertext, secret),
            #[cfg(feature = "alloc")]
            State::Collecting(collector) => collector.finish(scheme, ciphertext, secret),
        })
    }

    fn taken(&self) -> usize {
        match &self.state {
            State::Streaming(stream) => stream.taken(),
            #[cfg(feature = "alloc")]
            State::Collecting(collector) => collector.key.len(),
        }
    }

    fn wrong_length(&self, actual: usize) -> Error {
        Error::Length { what: "public key", expected: self.scheme.public_key_len(), actual }
    }
}

debug_as_scheme!(Encapsulator, "Encapsulator");

/// For a scheme that needs its whole key: the key so far, and the randomness to use once it is in.
#[cfg(feature = "alloc")]
struct Collector {
    key: alloc::vec::Vec<u8>,
    randomness: Wiped<u8>,
}

#[cfg(feature = "alloc")]
impl Collector {
    fn new(scheme: Scheme, rng: &mut Rng) -> Result<Self, Error> {
        let requests = scheme.lengths().randomness;
        let mut randomness = Wiped::zeros(requests.iter().sum());
        let (first, second) = randomness.split_at_mut(requests[0]);
        for request in [first, second].into_iter().filter(|request| !request.is_empty()) {
            rng.try_fill_bytes(request)?;
        }
        Ok(Self { key: Default::default(), randomness })
    }

    fn finish(
        &self,
        scheme: Scheme,
        ciphertext: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error> {
        let kem = scheme.kem();
        kem.check_public_key(&self.key)?;
        let mut derived = crate::buffer::zeroed(scheme.prepared_public_key_len());
        kem.prepare_public_key(&self.key, &mut derived);

        let mut unused = &self.randomness[..];
        let replay = &mut Source(|request: &mut [u8]| {
            unused.split_off(..request.len()).map(|bytes| request.copy_from_slice(bytes)).is_some()
        });
        let key = PreparedPublicKey { bytes: &self.key, derived: &derived };
        kem.encapsulate(key, replay, ciphertext, secret)
    }
}
