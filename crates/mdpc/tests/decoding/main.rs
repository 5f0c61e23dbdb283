//! The research decoders.

#![cfg(feature = "research")]

mod agreement;
mod behaviour;
mod reference;
mod settings;

use codekem_arch::{Backend, Block};
use codekem_math::ring::Ring;
use codekem_mdpc::research::Params;
use codekem_mdpc::research::decoding::{Affine, Decoder, Rule, Tuning, syndrome};
use rand::{SeedableRng, rngs::StdRng, seq::index};
use reference::Outcome;

fn params(n0: usize, r: usize, w: usize, t: usize) -> Params {
    Params::new(n0, r, w, t).unwrap()
}

fn decoder(params: Params, rule: Rule, tuning: &Tuning) -> Decoder {
    Decoder::new(Backend::current(), params, rule, tuning).unwrap()
}

/// A key and an error of weight t, neither sorted.
fn instance(params: Params, seed: u64) -> (Vec<u32>, Vec<u32>) {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut sample = |len, weight| index::sample(rng, len, weight).into_iter().map(|i| i as u32);
    let h = (0..params.n0()).flat_map(|_| sample(params.r(), params.d())).collect();
    (h, sample(params.n(), params.t()).collect())
}

fn sorted(positions: &[u32]) -> Vec<u32> {
    let mut positions = positions.to_vec();
    positions.sort();
    positions
}

fn pack(bits: &[u8]) -> Vec<Block> {
    let mut blocks = vec![Block::ZERO; Ring::blocks_for(bits.len())];
    bits.iter().enumerate().for_each(|(i, bit)| blocks[i / 256][i / 8 % 32] |= bit << (i % 8));
    blocks
}

fn decode(decoder: &mut Decoder, h: &[u32], syndrome: &[Block]) -> Outcome {
    let mut error = vec![u32::MAX];
    let iterations = decoder.decode(h, syndrome, &mut error);
    assert!(iterations.is_some() || error.is_empty());
    iterations.map(|iterations| (iterations, error))
}
