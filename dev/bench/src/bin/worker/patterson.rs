//! Our Goppa McEliece, with systematic keys and no conversion.

use anyhow::{Context, Error, Result};
use codekem::SysRng;
use codekem_arch::Backend;
use codekem_bench::{Subject, secret};
use codekem_goppa::research::mceliece::{self, Form, PublicKey, SecretKey};
use codekem_goppa::research::{Params, patterson::Roots};
use codekem_math::{bits, constant_weight};
use rand_core::TryRng;

/// Encryptions take these in turn, as Botan's do, whose branches follow the message.
const MESSAGES: usize = 64;

pub struct Patterson {
    params: Params,
    keys: (PublicKey, SecretKey),
    messages: Vec<Vec<u8>>,
    current: usize,
    ciphertext: Vec<u8>,
}

impl Patterson {
    /// Takes `N-T`.
    pub fn new(size: &str) -> Result<Self> {
        let (n, t) = size.split_once('-').context("a size is N-T")?;
        let (n, t): (usize, usize) = (n.parse()?, t.parse()?);
        let params =
            Params::new(n.next_power_of_two().ilog2() as usize, n, t).map_err(Error::msg)?;
        let message = |_| bits::slice(&random::<1024>(), 0, params.k());
        let messages = (0..MESSAGES).map(message).collect();
        Ok(Self { params, keys: key_pair(params), messages, current: 0, ciphertext: Vec::new() })
    }
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    SysRng.try_fill_bytes(&mut bytes).unwrap();
    bytes
}

fn key_pair(params: Params) -> (PublicKey, SecretKey) {
    mceliece::generate(Backend::current(), params, Form::Systematic, &random(), &mut |_| ())
        .unwrap()
}

impl Subject for Patterson {
    fn keygen(&mut self) {
        self.keys = key_pair(self.params);
    }

    fn encap(&mut self) -> [u8; 32] {
        let source = &mut |bytes: &mut [u8]| {
            SysRng.try_fill_bytes(bytes).map_err(|_| constant_weight::NoRandomness)
        };
        let error = constant_weight::sample(self.params.n(), self.params.t(), source).unwrap();
        self.current = (self.current + 1) % MESSAGES;
        let message = &self.messages[self.current];
        self.ciphertext = self.keys.0.encrypt(message, &error, &mut |_| ());
        secret(&message[..32])
    }

    fn decap(&mut self) -> [u8; 32] {
        let (message, _) = self.keys.1.decrypt(&self.ciphertext, Roots::Fft, &mut |_| ()).unwrap();
        assert!(*message == self.messages[self.current], "wrong message");
        secret(&message[..32])
    }
}
