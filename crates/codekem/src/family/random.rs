//! The caller's randomness, as the families see it.

use crate::Error;
use rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};

/// Any source of randomness. It fails with [`Error::Randomness`].
pub type Rng<'a> = dyn TryCryptoRng<Error = Error> + 'a;

/// Makes an [`Rng`] of a function that fills a buffer, and says whether it could.
pub struct Source<F>(pub F);

impl<F: FnMut(&mut [u8]) -> bool> TryRng for Source<F> {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        if self.0(bytes) { Ok(()) } else { Err(Error::Randomness) }
    }
}

impl<F: FnMut(&mut [u8]) -> bool> TryCryptoRng for Source<F> {}

impl Source<()> {
    /// Hides the type of the caller's generator, and that of its errors.
    pub fn of<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Source<impl FnMut(&mut [u8]) -> bool> {
        Source(|bytes: &mut [u8]| rng.try_fill_bytes(bytes).is_ok())
    }
}
