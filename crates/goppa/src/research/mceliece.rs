//! McEliece's scheme over Goppa codes, decrypted with Patterson's algorithm, in variable time.
//!
//! A message m of k bits becomes m·G + e. This is textbook encryption: it needs a conversion to
//! be secure, and with a systematic key it shows the message but for a few flipped bits.
//!
//! # Keys from a seed
//!
//! The code is drawn as in [`niederreiter`](super::niederreiter). Where mt ≥ 32 and k ≥ 32,
//! columns are swapped as in Classic McEliece's `f` sets, so that an attempt hardly ever fails.
//! The parity-check matrix (I | T) gives G = (Tᵀ | I), whose **last** k coordinates hold the
//! message. P and S⁻¹ come from SHAKE256(65 ‖ seed). All key pairs of one seed are related, so
//! use each seed once.
//!
//! # Bytes
//!
//! Bits are packed low bit first, and padding bits are zero. A field element or a position is two
//! bytes, little-endian. A matrix is its columns, k bits each, with padding only after the last.
//!
//! | Item | Content | Bytes |
//! |---|---|---|
//! | Systematic public key | Tᵀ, the first mt columns of G | ⌈k·mt/8⌉ |
//! | Systematic secret key | g₀ … gₜ₋₁ of the monic g, then the support α₀ … αₙ₋₁ | 2t + 2n |
//! | Textbook public key | S·G·P | ⌈kn/8⌉ |
//! | Textbook secret key | g and the support; the place to which P moves each coordinate; S⁻¹; a checksum | 2t + 4n + ⌈k²/8⌉ + 32 |
//! | Ciphertext | m·G + e | ⌈n/8⌉ |
//!
//! The checksum is SHAKE256(66 ‖ the bytes before it). Without it, a damaged S⁻¹ would give wrong
//! messages and no error.

use super::code::{Code, OnDependence};
use super::patterson::{Patterson, Roots};
use super::scrambler::Scrambler;
use super::{Lap, Params, bits};
use crate::mceliece::hash;
use alloc::{vec, vec::Vec};
use codekem_arch::{Backend, dispatch};
use codekem_math::matrix::add_row_parities;
use codekem_math::wiped::Wiped;
use zeroize::Zeroizing;

const CHECKSUM_DOMAIN: u8 = 66;
const CHECKSUM_LEN: usize = 32;

/// Which generator matrix is the public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// G = (Tᵀ | I), of which only k(n − k) bits are stored.
    Systematic,
    /// S·G·P, for a random invertible S and a random permutation P: kn bits.
    Textbook,
}

impl Form {
    /// How many columns of the generator matrix are stored.
    const fn columns(self, params: Params) -> usize {
        match self {
            Self::Systematic => params.checks(),
            Self::Textbook => params.n(),
        }
    }
}

/// The key pair of `seed`. It fails only for tiny parameters that hardly have a systematic form.
pub fn generate(
    backend: Backend,
    params: Params,
    form: Form,
    seed: &[u8; 32],
    lap: Lap,
) -> Result<(PublicKey, SecretKey), &'static str> {
    let (code, t_rows) = Code::generate(backend, params, OnDependence::Swap, seed, lap)?;
    let (scrambler, columns) = match form {
        Form::Systematic => (None, t_rows),
        Form::Textbook => {
            let t_rows = Zeroizing::new(t_rows);
            let (scrambler, columns) = Scrambler::generate(backend, params, &t_rows, seed, lap)?;
            (Some(scrambler), columns)
        }
    };
    let secret = SecretKey::new(backend, code, scrambler)?;
    lap("precomputation");
    Ok((PublicKey { backend, params, form, columns }, secret))
}

/// A generator matrix.
#[derive(Clone)]
pub struct PublicKey {
    backend: Backend,
    params: Params,
    form: Form,
    /// Each in whole bytes.
    columns: Vec<u8>,
}

impl PublicKey {
    /// The bytes in a public key.
    pub const fn len(params: Params, form: Form) -> usize {
        (params.k() * form.columns(params)).div_ceil(8)
    }

    /// Reads a key, and checks its length and padding.
    pub fn from_bytes(
        backend: Backend,
        params: Params,
        form: Form,
        bytes: &[u8],
    ) -> Result<Self, &'static str> {
        if bytes.len() != Self::len(params, form) {
            return Err("the public key has the wrong length");
        }
        if !bits::has_len(bytes, params.k() * form.columns(params)) {
            return Err("a padding bit of the public key is set");
        }
        let mut columns = vec![0; form.columns(params) * params.k().div_ceil(8)];
        bits::split_rows(bytes, params.k(), &mut columns);
        Ok(Self { backend, params, form, columns })
    }

    /// The key as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; Self::len(self.params, self.form)];
        bits::join_rows(&self.columns, self.params.k(), &mut bytes);
        bytes
    }

    /// The codeword of `message`, with the bits at the distinct positions `error` flipped.
    ///
    /// # Panics
    /// If the message is not k bits and zero padding, or a position is not below n.
    pub fn encrypt(&self, message: &[u8], error: &[u32], lap: Lap) -> Vec<u8> {
        let (n, k) = (self.params.n(), self.params.k());
        assert!(bits::has_len(message, k), "a message must have k bits");
        let mut word = vec![0; n.div_ceil(8)];
        dispatch!(self.backend, |l| add_row_parities(l, &self.columns, message, &mut word, 0));
        if self.form == Form::Systematic {
            bits::add(&mut word, n - k, message, 0, k);
        }
        lap("matrix multiplication");
        bits::add_error(&mut word, n, error);
        lap("add error");
        word
    }
}

/// A code, ready to decode, and what undoes S and P. Wiped on drop.
pub struct SecretKey {
    backend: Backend,
    code: Code,
    decoder: Patterson,
    scrambler: Option<Scrambler>,
}

impl SecretKey {
    /// The bytes in a secret key.
    pub const fn len(params: Params, form: Form) -> usize {
        match form {
            Form::Systematic => Code::len(params),
            Form::Textbook => Code::len(params) + Scrambler::len(params) + CHECKSUM_LEN,
        }
    }

    /// Reads a key, and checks that it describes an irreducible Goppa code.
    pub fn from_bytes(
        backend: Backend,
        params: Params,
        form: Form,
        bytes: &[u8],
    ) -> Result<Self, &'static str> {
        if bytes.len() != Self::len(params, form) {
            return Err("the secret key has the wrong length");
        }
        let scrambler = match form {
            Form::Systematic => None,
            Form::Textbook => {
                let (body, checksum) = bytes.split_at(bytes.len() - CHECKSUM_LEN);
                if hash(CHECKSUM_DOMAIN, &[body]) != checksum {
                    return Err("the secret key does not match its checksum");
                }
                Some(Scrambler::read(params, &body[Code::len(params)..])?)
            }
        };
        Self::new(backend, Code::read(params, &bytes[..Code::len(params)])?, scrambler)
    }

    /// The key as bytes.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let form = if self.scrambler.is_some() { Form::Textbook } else { Form::Systematic };
        let mut bytes = Zeroizing::new(Vec::with_capacity(Self::len(self.code.params, form)));
        self.code.write(&mut bytes);
        if let Some(scrambler) = &self.scrambler {
            scrambler.write(&mut bytes);
            let checksum = hash(CHECKSUM_DOMAIN, &[&bytes]);
            bytes.extend(checksum);
        }
        bytes
    }

    /// The message, and the ascending positions of the error, of any weight up to t. `None` if no
    /// codeword is that close, or if the length or padding is wrong.
    pub fn decrypt(
        &self,
        ciphertext: &[u8],
        roots: Roots,
        lap: Lap,
    ) -> Option<(Zeroizing<Vec<u8>>, Vec<u32>)> {
        self.decrypt_with(ciphertext, lap, |word, lap| self.decoder.decode(word, roots, lap))
    }

    /// m, the monic g and the support: what another decoder needs.
    pub fn code(&self) -> (usize, &[u16], &[u16]) {
        (self.code.params.m(), &self.code.g, &self.code.support)
    }

    /// As [`decrypt`](Self::decrypt), where `decode` does the work of [`Patterson::decode`].
    pub fn decrypt_with(
        &self,
        ciphertext: &[u8],
        lap: Lap,
        decode: impl FnOnce(&[u8], Lap) -> Option<Vec<u32>>,
    ) -> Option<(Zeroizing<Vec<u8>>, Vec<u32>)> {
        let (n, k) = (self.code.params.n(), self.code.params.k());
        bits::has_len(ciphertext, n).then_some(())?;
        let mut word = match &self.scrambler {
            None => Wiped::copy_of(ciphertext),
            Some(scrambler) => {
                let word = scrambler.unpermute(ciphertext);
                lap("undo P");
                word
            }
        };
        let mut error = decode(&word, lap)?;
        bits::add_error(&mut word, n, &error);
        lap("correct the codeword");

        let mut message = Zeroizing::new(vec![0; k.div_ceil(8)]);
        bits::add(&mut message, 0, &word, n - k, k);
        lap("truncation");
        if let Some(scrambler) = &self.scrambler {
            let scrambled = core::mem::replace(&mut message, vec![0; k.div_ceil(8)].into());
            scrambler.unscramble(self.backend, &scrambled, &mut message);
            scrambler.permute(&mut error);
            lap("undo S");
        }
        Some((message, error))
    }

    fn new(
        backend: Backend,
        code: Code,
        scrambler: Option<Scrambler>,
    ) -> Result<Self, &'static str> {
        let decoder = Patterson::new(backend, code.params.m(), &code.g, &code.support)?;
        Ok(Self { backend, code, decoder, scrambler })
    }
}
