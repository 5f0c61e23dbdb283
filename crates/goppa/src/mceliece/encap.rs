//! Encap (§8.5), with the public key whole or in pieces.

use super::params::{MAX_N, MAX_ROWS};
use super::{Error, Params, SessionKey, domain, fixed_weight, hash, padding};
use crate::decode::Word;
use codekem_arch::{Backend, Block, ct, dispatch, scrubbed, wipe};
use codekem_math::matrix::{add_row_parities, parity};
use rand_core::TryCryptoRng;

/// The stack that one step of an [`Encapsulator`] uses.
const STACK: usize = 4 << 10;

/// Checks the padding bits of a public key.
pub fn check_public_key(params: &Params, public_key: &[u8]) -> Result<(), Error> {
    assert_eq!(public_key.len(), params.public_key_len());
    check_padding(params, 0, public_key)
}

/// Checks a piece of a public key that starts at byte `start`.
fn check_padding(params: &Params, start: usize, piece: &[u8]) -> Result<(), Error> {
    let (len, padding) = (params.row_len(), padding(params.columns()));
    let mut last_bytes = piece.iter().skip(len - 1 - start % len).step_by(len);
    if padding != 0 && last_bytes.any(|byte| byte & padding != 0) {
        return Err(Error::Padding);
    }
    Ok(())
}

/// Writes a ciphertext for a key that passed [`check_public_key`], and its session key.
pub fn encapsulate<R: TryCryptoRng + ?Sized>(
    backend: Backend,
    params: &Params,
    public_key: &[u8],
    rng: &mut R,
    ciphertext: &mut [u8],
    session_key: &mut SessionKey,
) -> Result<(), Error> {
    scrubbed::<{ 2 * STACK }, _>(|| {
        let mut state = Encapsulator::blank(backend, params);
        state.sample_error(rng)?;
        state.encode(public_key);
        state.confirm_and_hash(ciphertext, session_key);
        Ok(())
    })
}

/// An encapsulation that takes the public key in pieces of any size. Wiped on drop.
pub struct Encapsulator {
    backend: Backend,
    params: Params,
    /// e.
    error: Word,
    /// The last k bits of e, which multiply the public key T.
    tail: [u8; MAX_N / 8],
    /// The first Mt bits of e, plus the rows of T·tail seen so far.
    syndrome: [u8; MAX_ROWS / 8],
    absorbed: usize,
}

impl Encapsulator {
    /// Draws the error vector.
    pub fn new<R: TryCryptoRng + ?Sized>(
        backend: Backend,
        params: &Params,
        rng: &mut R,
    ) -> Result<Self, Error> {
        let mut state = Self::blank(backend, params);
        scrubbed::<STACK, _>(|| state.sample_error(rng))?;
        Ok(state)
    }

    /// How many bytes of the public key have been taken.
    pub fn absorbed(&self) -> usize {
        self.absorbed
    }

    /// Takes the next piece of the public key, or none of it if its padding is wrong.
    pub fn update(&mut self, piece: &[u8]) -> Result<(), Error> {
        check_padding(&self.params, self.absorbed, piece)?;
        scrubbed::<{ STACK / 4 }, _>(|| self.encode(piece));
        Ok(())
    }

    /// Writes the ciphertext and the session key, once the whole key has been taken.
    pub fn finish(&self, ciphertext: &mut [u8], session_key: &mut SessionKey) {
        scrubbed::<STACK, _>(|| self.confirm_and_hash(ciphertext, session_key))
    }

    fn blank(backend: Backend, params: &Params) -> Self {
        let (error, tail, syndrome) = ([Block::ZERO; _], [0; _], [0; _]);
        Self { backend, params: *params, error, tail, syndrome, absorbed: 0 }
    }

    /// e = FixedWeight(). It is cut in two, for the two halves of the matrix (I | T).
    fn sample_error<R: TryCryptoRng + ?Sized>(&mut self, rng: &mut R) -> Result<(), Error> {
        let params = &self.params;
        fixed_weight::sample(self.backend, params, &mut self.error, &mut |bytes| {
            rng.try_fill_bytes(bytes).map_err(|_| Error::Randomness)
        })?;
        let error: &[u8] = bytemuck::cast_slice(&self.error);

        let (head, shift) = (params.syndrome_len(), params.rows() % 8);
        self.syndrome[..head].copy_from_slice(&error[..head]);
        self.syndrome[head - 1] &= !padding(params.rows());
        let rest = &error[params.rows() / 8..];
        self.tail[..rest.len()].copy_from_slice(rest);
        if shift != 0 {
            let word = |at: usize| u64::from_le_bytes(rest[at..][..8].as_chunks().0[0]);
            for (i, bytes) in
                self.tail.as_chunks_mut().0[..params.row_len().div_ceil(8)].iter_mut().enumerate()
            {
                *bytes = (word(8 * i) >> shift | word(8 * i + 1) << (8 - shift)).to_le_bytes();
            }
        }
        Ok(())
    }

    /// C₀ = Encode(e, T) (§7.3), for the rows and parts of rows in `piece`.
    fn encode(&mut self, mut piece: &[u8]) {
        assert!(piece.len() <= self.params.public_key_len() - self.absorbed);
        let len = self.params.row_len();
        let tail = &self.tail[..len];
        while !piece.is_empty() {
            let (row, column) = (self.absorbed / len, self.absorbed % len);
            let part;
            if column == 0 && piece.len() >= len {
                (part, piece) = piece.split_at(piece.len() / len * len);
                dispatch!(self.backend, |l| add_row_parities(
                    l,
                    part,
                    tail,
                    &mut self.syndrome,
                    row
                ));
            } else {
                (part, piece) = piece.split_at(piece.len().min(len - column));
                self.syndrome[row / 8] ^= parity(part, &tail[column..]) << (row % 8);
            }
            self.absorbed += part.len();
        }
    }

    /// C₁ = H(2, e) in the `pc` sets, and K = H(1, e, C).
    fn confirm_and_hash(&self, ciphertext: &mut [u8], session_key: &mut SessionKey) {
        let params = &self.params;
        assert_eq!(
            (self.absorbed, ciphertext.len()),
            (params.public_key_len(), params.ciphertext_len())
        );
        let error = &bytemuck::cast_slice(&self.error)[..params.word_len()];
        let (c0, c1) = ciphertext.split_at_mut(params.syndrome_len());
        c0.copy_from_slice(&self.syndrome[..c0.len()]);
        if params.confirmed {
            c1.copy_from_slice(&hash(domain::CONFIRMATION, &[error]));
        }
        ct::declassify(ciphertext);
        *session_key = hash(domain::SESSION_KEY, &[error, ciphertext]);
    }
}

impl Drop for Encapsulator {
    fn drop(&mut self) {
        wipe(&mut self.error);
        wipe(&mut self.tail);
        wipe(&mut self.syndrome);
    }
}
