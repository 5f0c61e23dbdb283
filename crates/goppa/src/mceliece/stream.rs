//! Encap (§8.5) with the public key in pieces, for callers that cannot hold it.
//!
//! The same random bytes give the same results as [`encapsulate`](super::encapsulate).

use super::bits::ErrorVector;
use super::encoder::Encoder;
use super::fixed_weight::{bits_from, fixed_weight};
use super::keys::{Ciphertext, check_piece_of_public_key};
use super::{Error, Params, SessionKey, kem};
use codekem_arch::{Backend, scrubbed, wipe};
use rand_core::TryCryptoRng;

/// The stack that starting or finishing uses, and that taking a piece does.
const STACK: usize = 12 << 10;
const UPDATE_STACK: usize = 1 << 10;

/// An encapsulation that takes the public key in pieces of any size. Wiped on drop.
pub struct Encapsulator {
    backend: Backend,
    params: Params,
    e: ErrorVector,
    encoder: Encoder,
}

impl Encapsulator {
    /// Step 1: draws the error vector.
    pub fn new<R: TryCryptoRng + ?Sized>(
        backend: Backend,
        params: &Params,
        rng: &mut R,
    ) -> Result<Self, Error> {
        let mut state =
            Self { backend, params: *params, e: ErrorVector::ZERO, encoder: Encoder::BLANK };
        scrubbed::<STACK, _>(|| {
            fixed_weight(backend, params, &mut bits_from(rng), &mut state.e)?;
            state.encoder.start(params, &state.e);
            Ok(())
        })?;
        Ok(state)
    }

    /// How many bytes of the public key have been taken.
    pub fn absorbed(&self) -> usize {
        self.encoder.absorbed()
    }

    /// Step 2: takes the next piece of the public key, or none of it if its padding is wrong.
    pub fn update(&mut self, piece: &[u8]) -> Result<(), Error> {
        check_piece_of_public_key(&self.params, self.absorbed(), piece)?;
        scrubbed::<UPDATE_STACK, _>(|| self.encoder.absorb(self.backend, &self.params, piece));
        Ok(())
    }

    /// Steps 3 to 5: writes the ciphertext and the session key, once the whole key has been taken.
    pub fn finish(&self, ciphertext: &mut [u8], session_key: &mut SessionKey) {
        let params = &self.params;
        scrubbed::<STACK, _>(|| {
            self.encoder.finish(params, Ciphertext::place(params, ciphertext).c0);
            kem::confirm_and_hash(params, &self.e, ciphertext, session_key)
        })
    }
}

impl Drop for Encapsulator {
    fn drop(&mut self) {
        wipe(&mut self.e.blocks);
        self.encoder.wipe();
    }
}
