//! The KEM at a size that the standard does not have, from the host's Niederreiter scheme.

use super::call::{Call, DECAP, ENCAP, EXPORT, IMPORT, KEY_GEN};
use crate::fixed_weight::{error_bytes, sample};
use codekem_arch::Backend;
use codekem_goppa::research::Params;
use codekem_goppa::research::niederreiter::{self, PublicKey, SecretKey};
use rand::Rng;
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// Both the public key's rows and the ciphertext have padding.
pub const M: usize = 7;
pub const N: usize = 128;
pub const T: usize = 5;

pub struct Model {
    seed: [u8; 32],
    public: PublicKey,
    secret: SecretKey,
    s: Vec<u8>,
    pub attempts: usize,
}

fn shake(parts: &[&[u8]], len: usize) -> Vec<u8> {
    let (mut state, mut output) = (Shake256::default(), vec![0; len]);
    state.update(&parts.concat());
    state.finalize_xof().read(&mut output);
    output
}

fn generate(seed: &[u8; 32]) -> (PublicKey, SecretKey) {
    let params = Params::new(M, N, T).unwrap();
    niederreiter::generate(Backend::current(), params, seed, &mut |_| ()).unwrap()
}

impl Model {
    pub fn new(seed: [u8; 32]) -> Self {
        let (public, secret) = generate(&seed);
        // s is the last attempt's, and that is the last one whose seed still gives this key.
        let (mut next, mut s, mut attempts) = (seed, vec![], 0);
        while generate(&next).0.to_bytes() == public.to_bytes() {
            let bytes = shake(&[&[64], &next], N / 8 + (4 << M) + 2 * T + 32);
            (next, s) = (*bytes.last_chunk().unwrap(), bytes[..N / 8].into());
            attempts += 1;
        }
        Self { seed, public, secret, s, attempts }
    }

    pub fn key_gen(&self) -> Call {
        Call::new(KEY_GEN, &self.seed, &[])
    }

    pub fn export(&self) -> Call {
        Call::new(EXPORT, &[], &self.public.to_bytes())
    }

    pub fn import(&self) -> Call {
        Call::new(IMPORT, &self.public.to_bytes(), &[])
    }

    pub fn encap(&self, rng: &mut impl Rng) -> Call {
        let (random, positions) = sample([M, N, T], rng);
        let ciphertext = self.public.encrypt(&positions);
        let secret = shake(&[&[1], &error_bytes(N, &positions), &ciphertext], 32);
        Call::new(ENCAP, &random, &[ciphertext, secret].concat())
    }

    /// Decapsulates the syndrome of an error of any weight.
    pub fn decap(&self, weight: usize, rng: &mut impl Rng) -> Call {
        let positions = rand::seq::index::sample(rng, N, weight).into_iter();
        let ciphertext = self.public.encrypt(&Vec::from_iter(positions.map(|at| at as u32)));
        let secret = match self.secret.decrypt(&ciphertext, &mut |_| ()) {
            Some(positions) => shake(&[&[1], &error_bytes(N, &positions), &ciphertext], 32),
            None => shake(&[&[0], &self.s, &ciphertext], 32),
        };
        Call::new(DECAP, &ciphertext, &secret)
    }
}
