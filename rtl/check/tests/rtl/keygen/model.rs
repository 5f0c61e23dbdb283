//! What the host library makes of a seed, and how each attempt on the way ends.

use codekem_arch::Backend;
use codekem_goppa::research::{Params, niederreiter};
use codekem_math::field::Field;
use shake::{ExtendableOutput, Shake256};
use std::collections::HashSet;

/// The bit of a column that marks the first one.
pub const FIRST: u128 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    EqualKeys,
    LowDegree,
    Dependent,
    Accepted,
}

pub struct Attempt {
    pub s: Vec<u8>,
    pub support: Vec<u16>,
    pub outcome: Outcome,
}

pub struct Job {
    pub seed: [u8; 32],
    pub attempts: Vec<Attempt>,
    /// The accepted columns, as the benches give them.
    pub columns: Vec<u128>,
    pub key: Vec<u128>,
}

impl Job {
    /// The job whose seed is `number`, little-endian.
    pub fn new<const M: usize>(n: usize, t: usize, number: u32) -> Self {
        let mut seed = [0; 32];
        seed[..4].copy_from_slice(&number.to_le_bytes());
        let params = Params::new(M, n, t).unwrap();
        let pair = niederreiter::generate(Backend::current(), params, &seed, &mut |_| ());
        let (public, secret) = pair.unwrap();
        let secret = elements(M, &secret.to_bytes());
        let (g, support) = secret.split_at(t);

        let (mut attempts, mut delta) = (Vec::<Attempt>::new(), seed);
        while attempts.last().is_none_or(|last| last.outcome != Outcome::Accepted) {
            assert!(attempts.len() < 100, "no attempt has the host's support");
            attempts.push(attempt(params, &mut delta, support));
        }

        let column = |&alpha: &u16| {
            let value = g.iter().rfold(1, |sum, &term| Field::<M>::vartime_mul(sum, alpha) ^ term);
            u128::from(Field::<M>::vartime_invert(value)) << 16 | u128::from(alpha)
        };
        let mut columns: Vec<_> = support.iter().map(column).collect();
        columns[0] |= FIRST;
        let key = public.to_bytes().into_iter().map(u128::from).collect();
        Self { seed, attempts, columns, key }
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.attempts.iter().map(|attempt| attempt.outcome).collect()
    }
}

/// Leaves the next seed in `delta`.
fn attempt(params: Params, delta: &mut [u8; 32], accepted: &[u16]) -> Attempt {
    let (m, n, t) = (params.m(), params.n(), params.t());
    let mut output = vec![0; n.div_ceil(8) + (4 << m) + 2 * t + 32];
    Shake256::digest_xof([&[64], &delta[..]].concat(), &mut output);
    let (s, rest) = output.split_at(n.div_ceil(8));
    let (keys, rest) = rest.split_at(4 << m);
    let (beta, next) = rest.split_at(2 * t);
    delta.copy_from_slice(next);

    let keys: &[[u8; 4]] = keys.as_chunks().0;
    let mut order: Vec<u16> = (0..1 << m).collect();
    order.sort_by_key(|&index| u32::from_le_bytes(keys[usize::from(index)]));
    let support: Vec<_> = order[..n].iter().map(|index| index.reverse_bits() >> (16 - m)).collect();

    // For prime t the only subfield is GF(2^m). At the other sizes here, none is ever hit.
    let outcome = if HashSet::<_>::from_iter(keys).len() < keys.len() {
        Outcome::EqualKeys
    } else if elements(m, beta)[1..].iter().all(|&term| term == 0) {
        Outcome::LowDegree
    } else if support == accepted {
        Outcome::Accepted
    } else {
        Outcome::Dependent
    };
    Attempt { s: s.to_vec(), support, outcome }
}

fn elements(m: usize, bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair) % (1 << m)).collect()
}
