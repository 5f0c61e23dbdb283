//! Niederreiter's scheme over Goppa codes, after Wang, Szefer and Niederhagen's FPGA design.
//!
//! A plaintext is an error vector e of weight t, and its ciphertext the syndrome (I | T)·e.
//! Decryption is Classic McEliece's decoder, but what surrounds it here is variable-time.
//!
//! # Keys from a seed
//!
//! Key generation is Classic McEliece's SeededKeyGen, so at that standard's sizes a seed gives
//! the public key of its plain set. An attempt reads from SHAKE256(64 ‖ seed): ⌈n/8⌉ unused
//! bytes, 4·2^m that order the field, 2t for an element modulo [`extension`](super::extension)
//! whose minimal polynomial is g, and 32 for the next attempt's seed. The paper mentions no
//! retry, but the first mt columns are independent in only 29% of attempts.
//!
//! # Bytes
//!
//! Bits are packed low bit first, and padding bits are zero. A field element is two bytes,
//! little-endian.
//!
//! | Item | Content | Bytes |
//! |---|---|---|
//! | Public key | The mt rows of T, each padded to whole bytes | mt·⌈k/8⌉ |
//! | Secret key | g₀ … gₜ₋₁ of the monic g, then the support α₀ … αₙ₋₁ | 2t + 2n |
//! | Ciphertext | The syndrome | ⌈mt/8⌉ |

use super::code::{Code, OnDependence};
use super::{Lap, Params, STACK, bits, specialise};
use crate::decode::{Decoder, Word, with_weights};
use alloc::{vec, vec::Vec};
use codekem_arch::{Backend, Block, Scratch, dispatch, scrubbed};
use codekem_math::matrix::add_row_parities;
use codekem_math::wiped::Wiped;
use codekem_math::{benes, fft, permutation};
use zeroize::Zeroizing;

/// The key pair of `seed`. It fails only for tiny parameters that hardly have a systematic form.
pub fn generate(
    backend: Backend,
    params: Params,
    seed: &[u8; 32],
    lap: Lap,
) -> Result<(PublicKey, SecretKey), &'static str> {
    let (code, rows) = Code::generate(backend, params, OnDependence::Retry, seed, lap)?;
    let secret = SecretKey::new(backend, code);
    lap("precomputation");
    Ok((PublicKey { backend, params, rows }, secret))
}

/// The matrix T.
#[derive(Clone)]
pub struct PublicKey {
    backend: Backend,
    params: Params,
    rows: Vec<u8>,
}

impl PublicKey {
    /// The bytes in a public key.
    pub const fn len(params: Params) -> usize {
        params.checks() * params.k().div_ceil(8)
    }

    /// Reads a key, and checks its length and padding.
    pub fn from_bytes(
        backend: Backend,
        params: Params,
        bytes: &[u8],
    ) -> Result<Self, &'static str> {
        if bytes.len() != Self::len(params) {
            return Err("the public key has the wrong length");
        }
        if !bytes.chunks(params.k().div_ceil(8)).all(|row| bits::has_len(row, params.k())) {
            return Err("a padding bit of the public key is set");
        }
        Ok(Self { backend, params, rows: bytes.to_vec() })
    }

    /// The key as bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.clone()
    }

    /// The syndrome of the error at these distinct positions. Only t of them will decrypt.
    ///
    /// # Panics
    /// If a position is not below n.
    pub fn encrypt(&self, error: &[u32]) -> Vec<u8> {
        let (n, k, checks) = (self.params.n(), self.params.k(), self.params.checks());
        let (mut word, mut tail) = (Wiped::zeros(n.div_ceil(8)), Wiped::zeros(k.div_ceil(8)));
        let mut syndrome = vec![0; checks.div_ceil(8)];
        bits::add_error(&mut word, n, error);
        bits::add(&mut syndrome, 0, &word, 0, checks);
        bits::add(&mut tail, 0, &word, checks, k);
        dispatch!(self.backend, |l| add_row_parities(l, &self.rows, &tail, &mut syndrome, 0));
        syndrome
    }
}

/// A code, ready to decode. Wiped on drop.
pub struct SecretKey {
    backend: Backend,
    code: Code,
    control: Wiped<u8>,
    weights: Wiped<u8>,
}

impl SecretKey {
    /// The bytes in a secret key.
    pub const fn len(params: Params) -> usize {
        Code::len(params)
    }

    /// Reads a key, and checks that it describes an irreducible Goppa code.
    pub fn from_bytes(
        backend: Backend,
        params: Params,
        bytes: &[u8],
    ) -> Result<Self, &'static str> {
        if bytes.len() != Self::len(params) {
            return Err("the secret key has the wrong length");
        }
        Ok(Self::new(backend, Code::read(params, bytes)?))
    }

    /// The key as bytes.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(Self::len(self.code.params)));
        self.code.write(&mut bytes);
        bytes
    }

    /// The t positions, ascending, of the error that has this syndrome. `None` if no error of
    /// weight exactly t has it, or if the length or padding is wrong.
    pub fn decrypt(&self, syndrome: &[u8], lap: Lap) -> Option<Vec<u32>> {
        let params = self.code.params;
        let (n, t, control, weights) = (params.n(), params.t(), &*self.control, &*self.weights);
        bits::has_len(syndrome, params.checks()).then_some(())?;
        scrubbed::<STACK, _>(|| {
            // The paper prints (0 | c); with the matrix (I | T) it must be (c | 0).
            let mut word: Word = [Block::ZERO; _];
            bytemuck::cast_slice_mut(&mut word)[..syndrome.len()].copy_from_slice(syndrome);
            let (decoded, weight) = specialise!(self.backend, params.m(), |l, M| {
                Decoder::<M> { n, t, control, weights }.decode_in_steps(l, &mut word, lap)
            });
            (decoded.declassify() && weight == t as u64).then(|| {
                let mut error = Vec::with_capacity(t);
                error.extend(bits::ones(&bytemuck::cast_slice(&word)[..n.div_ceil(8)]));
                error
            })
        })
    }

    fn new(backend: Backend, code: Code) -> Self {
        scrubbed::<STACK, _>(|| {
            let weights = specialise!(backend, code.params.m(), |l, M| {
                with_weights::<_, M, _>(l, &code.g, Wiped::copy_of)
            });
            Self { backend, control: network(backend, &code), weights, code }
        })
    }
}

/// The control bits of a network that takes the FFT's position of αⱼ to place j.
fn network(backend: Backend, code: &Code) -> Wiped<u8> {
    let (m, bits) = (code.params.m(), fft::dimension(code.params.m()));
    let elements = specialise!(backend, m, |_l, M| fft::element_at::<M> as fn(usize) -> u16);
    let mut positions = vec![0; 1 << m];
    (0..1 << bits).for_each(|position| positions[usize::from(elements(position))] = position);

    let (mut order, mut taken) = (Wiped::<u16>::zeros(1 << bits), Wiped::<u8>::zeros(1 << bits));
    let support = code.support.iter().map(|&alpha| positions[usize::from(alpha)]);
    support.clone().for_each(|position| taken[position] = 1);
    let others = (0..1 << bits).filter(|&position| taken[position] == 0);
    order.iter_mut().zip(support.chain(others)).for_each(|(own, position)| *own = position as u16);

    let mut control = Wiped::zeros(benes::control_len(bits));
    let mut memory = Wiped::scratch(permutation::scratch_blocks(bits));
    let scratch = Scratch::new(&mut memory);
    dispatch!(backend, |l| permutation::control_bits(l, &order, &mut control, scratch));
    control
}
