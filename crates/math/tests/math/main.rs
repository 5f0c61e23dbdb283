//! Each algorithm against its definition, on every back end.

#[cfg(feature = "research")]
mod constant_weight;
mod fft;
mod field;
mod matrix;
mod permutation;
#[cfg(feature = "research")]
mod polynomial;
mod recurrence;
mod ring;
mod sparse;
mod sponge;

use codekem_arch::Scratch;
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Runs `body` with `lanes` bound to each back end in turn.
macro_rules! on_every_backend {
    (|$lanes:ident| $body:expr) => {
        for backend in codekem_arch::Backend::available() {
            codekem_arch::dispatch!(backend, |$lanes| $body);
        }
    };
}
use on_every_backend;

fn rng() -> StdRng {
    StdRng::seed_from_u64(2026)
}

fn elements(rng: &mut StdRng, m: usize, count: usize) -> Vec<u16> {
    (0..count).map(|_| rng.random_range(0..1 << m)).collect()
}

/// Scratch of exactly the stated size, full of rubbish.
fn memory(blocks: usize) -> Vec<u8> {
    vec![0xa5; Scratch::bytes_for(blocks)]
}

/// Long multiplication, then long division.
fn mul<const M: usize>(a: u16, b: u16) -> u16 {
    let modulus = u32::from(codekem_math::field::Field::<M>::MODULUS);
    let product = (0..M).fold(0, |sum, i| sum ^ (u32::from(a) * u32::from(b & 1 << i)));
    (0..M).rev().fold(product, |rest, i| rest ^ ((rest >> (M + i) & 1) * (modulus << i))) as u16
}

fn horner<const M: usize>(polynomial: &[u16], x: u16) -> u16 {
    polynomial.iter().rev().fold(0, |value, &coefficient| mul::<M>(value, x) ^ coefficient)
}
