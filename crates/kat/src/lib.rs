//! The generator behind NIST's known-answer files: AES-256 CTR_DRBG (SP 800-90A) with no
//! derivation function. Its seeds are public, so it must never make a real key.
//!
//! This crate is a part of `codekem` and has no stable API of its own.

#![no_std]

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use core::convert::Infallible;
use rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};

/// The seed of one record.
pub type Seed = [u8; 48];

/// The seeds of records 0, 1, 2 and so on, which are the same in every file.
pub fn seeds() -> impl Iterator<Item = Seed> {
    let mut drbg = Drbg::new(&core::array::from_fn(|i| i as u8));
    core::iter::repeat_with(move || {
        let mut seed = [0; 48];
        drbg.generate(&mut seed);
        seed
    })
}

/// The randomness of one record. Every request ends with a new key, so two short requests
/// do not give the bytes of one long one.
pub struct Drbg {
    cipher: Aes256,
    counter: u128,
}

impl Drbg {
    /// Starts the stream of the record with this seed.
    pub fn new(seed: &Seed) -> Self {
        let mut drbg = Self { cipher: Aes256::new(&[0; 32].into()), counter: 0 };
        drbg.update(seed);
        drbg
    }

    fn generate(&mut self, out: &mut [u8]) {
        self.keystream(out);
        self.update(&[0; 48]);
    }

    fn keystream(&mut self, out: &mut [u8]) {
        for chunk in out.chunks_mut(16) {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            self.cipher.encrypt_block(&mut block);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }

    fn update(&mut self, input: &Seed) {
        let mut state = [0; 48];
        self.keystream(&mut state);
        self.cipher = Aes256::new(&core::array::from_fn(|i| state[i] ^ input[i]).into());
        self.counter = u128::from_be_bytes(core::array::from_fn(|i| state[32 + i] ^ input[32 + i]));
    }
}

/// A generator whose bytes come from a closure, for tests that script their randomness.
pub struct FromFn<F>(pub F);

macro_rules! generator {
    ([$($generics:tt)*] $type:ty, |$self:ident, $out:ident| $fill:expr) => {
        impl<$($generics)*> TryRng for $type {
            type Error = Infallible;

            fn try_next_u32(&mut self) -> Result<u32, Infallible> {
                next_word_via_fill(self)
            }

            fn try_next_u64(&mut self) -> Result<u64, Infallible> {
                next_word_via_fill(self)
            }

            fn try_fill_bytes(&mut $self, $out: &mut [u8]) -> Result<(), Infallible> {
                $fill;
                Ok(())
            }
        }

        impl<$($generics)*> TryCryptoRng for $type {}
    };
}

generator!([] Drbg, |self, out| self.generate(out));
generator!([F: FnMut(&mut [u8])] FromFn<F>, |self, out| self.0(out));

#[test]
fn seeds_are_those_of_nists_files() {
    let starts = ["061550234d158c5e", "d81c4d8d734fcbfb", "64335bf29e5de628"];
    for (seed, start) in seeds().zip(starts) {
        assert_eq!(hex::encode(&seed[..8]), start);
    }
}
