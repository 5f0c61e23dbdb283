//! The outer code: a shortened Reed-Solomon code over GF(256), modulo 0x11B.
//!
//! The generator's roots are α, α², …, for α = 3. A codeword is its check bytes, constant term
//! first, and then the message.

use codekem_arch::{Lanes, Vector, kernel};
use codekem_math::field::{Field, Multiplier, Packed, Sliced};
use codekem_math::recurrence::minimal_polynomial;

/// The most bytes in a codeword.
pub const MAX_CODEWORD_LEN: usize = 96;
/// The most bytes in a message.
pub const MAX_MESSAGE_LEN: usize = 32;
const MAX_CHECKS: usize = 64;

/// α^i, for each place i of a codeword.
const POWERS: [u16; MAX_CODEWORD_LEN] = {
    let (mut powers, mut i) = ([1; MAX_CODEWORD_LEN], 1);
    while i < MAX_CODEWORD_LEN {
        powers[i] = Field::<8>::vartime_mul(powers[i - 1], 3);
        i += 1;
    }
    powers
};

/// One code.
pub struct ReedSolomon {
    n: usize,
    k: usize,
    /// The check bytes of each message that is a single 1.
    checks: [[[u8; 32]; MAX_CHECKS / 32]; MAX_MESSAGE_LEN],
}

impl ReedSolomon {
    /// The code with `k` message bytes in `n`.
    pub(crate) const fn new(n: usize, k: usize) -> Self {
        let degree = n - k;
        let (mut generator, mut root) = ([0; MAX_CHECKS + 1], 1);
        generator[0] = 1;
        while root <= degree {
            generator = shift_and_add(&generator, POWERS[root], &generator);
            root += 1;
        }
        // x^degree modulo the generator is its lower terms. Each next row is x times the last.
        let (mut checks, mut row, mut i) =
            ([[[0; 32]; MAX_CHECKS / 32]; MAX_MESSAGE_LEN], generator, 0);
        row[degree] = 0;
        while i < k * degree {
            let (byte, j) = (i / degree, i % degree);
            checks[byte][j / 32][j % 32] = row[j] as u8;
            if j == degree - 1 {
                row = shift_and_add(&row, row[j], &generator);
            }
            i += 1;
        }
        Self { n, k, checks }
    }

    /// n₁.
    pub const fn codeword_len(&self) -> usize {
        self.n
    }

    /// k.
    pub const fn message_len(&self) -> usize {
        self.k
    }

    /// Writes the codeword of `message`.
    pub fn encode<L: Lanes>(&self, l: L, message: &[u8], codeword: &mut [u8]) {
        let (checks, tail) = codeword.split_at_mut(self.n - self.k);
        tail.copy_from_slice(message);
        kernel!(l, {
            let mut sums = [[l.zero(); 2]; MAX_CHECKS / Packed::LEN];
            for (&byte, row) in message.iter().zip(&self.checks) {
                let byte = Multiplier::<8>::new(l, byte.into());
                for i in 0..sums.len() {
                    sums[i] = byte.mul_add(l, [l.load(&row[i]), l.zero()], sums[i]);
                }
            }
            for (checks, sum) in checks.chunks_mut(Packed::LEN).zip(sums) {
                checks.copy_from_slice(&sum[0].block()[..checks.len()]);
            }
        })
    }

    /// Writes the message of the codeword within (n − k)/2 bytes of `received`. If there is
    /// none, it writes some other message in the same time.
    pub fn decode<L: Lanes>(&self, l: L, received: &[u8], message: &mut [u8]) {
        let checks = self.n - self.k;
        let (syndromes, locator) =
            (&mut [0; MAX_CHECKS][..checks], &mut [0; MAX_CHECKS / 2 + 1][..=checks / 2]);
        let errors = &mut [0; MAX_MESSAGE_LEN][..self.k];

        let (roots, mut sums) = (Sliced::<8>::from_elements(l, &POWERS[1..]), Sliced::ZERO);
        for &byte in received.iter().rev() {
            sums.mul(l, &roots);
            kernel!(l, sums.add(l, &Sliced::splat(l, byte.into())));
        }
        sums.write_elements(l, syndromes);
        minimal_polynomial::<L, 8>(l, syndromes, locator);

        // Forney's formula, for the locator P and S₁, S₂, …: the error at a root x is
        // Ω(x) / (x·P′(x)), where Ω = Σ Sⱼ·(P div x^j). Horner's rule passes through those
        // quotients, and gives P′ on the way.
        let x = Sliced::<8>::from_elements(l, &POWERS[checks..]);
        let [mut value, mut slope, mut omega] = [Sliced::ZERO; 3];
        kernel!(l, {
            for (&coefficient, &syndrome) in locator.iter().zip(&*syndromes).rev() {
                let mut term = Sliced::splat(l, syndrome);
                term.mul(l, &value);
                omega.add(l, &term);
                slope.mul(l, &x);
                slope.add(l, &value);
                value.mul(l, &x);
                value.add(l, &Sliced::splat(l, coefficient));
            }
            slope.mul(l, &x);
            slope.invert(l);
            omega.mul(l, &slope);
            for plane in &mut omega.0 {
                *plane = l.load(plane).and_not(value.nonzero(l)).block();
            }
        });
        omega.write_elements(l, errors);
        for ((byte, received), error) in message.iter_mut().zip(&received[checks..]).zip(errors) {
            *byte = received ^ *error as u8;
        }
    }
}

/// x·a + scale·b, for public polynomials.
const fn shift_and_add(
    a: &[u16; MAX_CHECKS + 1],
    scale: u16,
    b: &[u16; MAX_CHECKS + 1],
) -> [u16; MAX_CHECKS + 1] {
    let (mut sum, mut i) = ([0; MAX_CHECKS + 1], 0);
    while i <= MAX_CHECKS {
        sum[i] = Field::<8>::vartime_mul(b[i], scale) ^ if i > 0 { a[i - 1] } else { 0 };
        i += 1;
    }
    sum
}
