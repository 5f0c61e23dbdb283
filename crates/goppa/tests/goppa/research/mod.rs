//! The papers' schemes, from key generation to decryption.

mod keys;
mod mceliece;
mod niederreiter;

use crate::reference::Field;
use codekem_goppa::research::Params;
use rand::{RngExt, rngs::StdRng, seq::index};

/// Every field, with n and mt on and off the edges of bytes and blocks, and k down to 1.
const SMALL: [(usize, usize, usize); 14] = [
    (3, 7, 2),
    (3, 8, 2),
    (4, 16, 3),
    (5, 27, 2),
    (5, 32, 6),
    (6, 64, 5),
    (7, 99, 9),
    (8, 256, 8),
    (8, 161, 20),
    (9, 501, 29),
    (10, 777, 13),
    (11, 300, 2),
    (12, 512, 16),
    (13, 523, 3),
];

fn params((m, n, t): (usize, usize, usize)) -> Params {
    Params::new(m, n, t).unwrap()
}

fn seed(number: u32) -> [u8; 32] {
    let mut seed = [0; 32];
    seed[..4].copy_from_slice(&number.to_le_bytes());
    seed
}

/// `weight` ascending positions below n.
fn error(rng: &mut StdRng, n: usize, weight: usize) -> Vec<u32> {
    let mut error: Vec<_> = index::sample(rng, n, weight).iter().map(|i| i as u32).collect();
    error.sort();
    error
}

fn random_bits(rng: &mut StdRng, len: usize) -> Vec<usize> {
    (0..len).map(|_| rng.random_range(0..2)).collect()
}

fn unpack(bytes: &[u8], len: usize) -> Vec<usize> {
    (0..len).map(|i| usize::from(bytes[i / 8] >> (i % 8) & 1)).collect()
}

fn flip(mut word: Vec<usize>, positions: &[u32]) -> Vec<usize> {
    positions.iter().for_each(|&position| word[position as usize] ^= 1);
    word
}

fn numbers(bytes: &[u8]) -> Vec<usize> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).into()).collect()
}

fn field(m: usize) -> Field {
    Field::new([0xb, 0x13, 0x25, 0x43, 0x83, 0x11b, 0x203, 0x409, 0x805, 0x1009, 0x201b][m - 3])
}

/// The monic g and the support, with which every secret key starts.
fn code(params: Params, secret_key: &[u8]) -> (Vec<usize>, Vec<usize>) {
    let (g, rest) = secret_key.split_at(2 * params.t());
    ([numbers(g), vec![1]].concat(), numbers(&rest[..2 * params.n()]))
}

/// The parity checks of a secret key's code, from their definition.
fn checks(params: Params, secret_key: &[u8]) -> Vec<Vec<usize>> {
    let (g, support) = code(params, secret_key);
    field(params.m()).binary_checks(&g, &support)
}
