//! The outer code (§2.5.2): a shortened Reed-Solomon code that corrects δ = (n₁ − k)/2 bytes.
//!
//! The generator g has the roots α, α², …, α^2δ. A codeword is its 2δ check bytes, constant term
//! first, and then the message. 5.1: GF(256) is taken modulo 0x11B, and α = 3.
//!
//! # Contract
//!
//! Messages and codewords have exactly the code's lengths. No branch or address depends on their
//! bytes, or on the number of errors. The caller wipes the stack.

use codekem_arch::{Lanes, Vector, kernel};
use codekem_math::field::{Field, Multiplier, Packed, Sliced};
use codekem_math::recurrence::minimal_polynomial;

/// The most bytes in a codeword.
pub const MAX_CODEWORD_LEN: usize = 96;
/// The most bytes in a message.
pub const MAX_MESSAGE_LEN: usize = 32;
/// The most check bytes, 2δ.
const MAX_CHECKS: usize = 64;

/// The field is GF(2^M).
const M: usize = 8;
const ALPHA: u16 = 3;

/// The check bytes of a codeword, by vectors.
type Checks = [[u8; Packed::LEN]; MAX_CHECKS / Packed::LEN];

/// A public polynomial, constant term first.
type Polynomial = [u16; MAX_CHECKS + 1];

/// α^i, for each place i of a codeword.
const POWERS: [u16; MAX_CODEWORD_LEN] = {
    let (mut powers, mut i) = ([1; MAX_CODEWORD_LEN], 1);
    while i < MAX_CODEWORD_LEN {
        powers[i] = Field::<M>::vartime_mul(powers[i - 1], ALPHA);
        i += 1;
    }
    powers
};

/// One code.
pub struct ReedSolomon {
    n: usize,
    k: usize,
    /// The check bytes of each message that is a single 1.
    checks: [Checks; MAX_MESSAGE_LEN],
}

impl ReedSolomon {
    /// The code with `k` message bytes in `n`.
    pub(crate) const fn new(n: usize, k: usize) -> Self {
        // g = (x + α)(x + α²) … (x + α^2δ)
        let degree = n - k;
        let (mut g, mut i) = ([0; MAX_CHECKS + 1], 1);
        g[0] = 1;
        while i <= degree {
            g = shift_and_add(&g, POWERS[i], &g);
            i += 1;
        }

        // Row i is x^(2δ + i) mod g. The first is the lower terms of g, and each next is x times
        // the one before.
        let mut checks = [[[0; _]; _]; MAX_MESSAGE_LEN];
        let (mut remainder, mut i) = (g, 0);
        remainder[degree] = 0;
        while i < k {
            let mut j = 0;
            while j < degree {
                checks[i][j / Packed::LEN][j % Packed::LEN] = remainder[j] as u8;
                j += 1;
            }
            remainder = shift_and_add(&remainder, remainder[degree - 1], &g);
            i += 1;
        }
        Self { n, k, checks }
    }

    /// n₁, the bytes in a codeword.
    pub const fn codeword_len(&self) -> usize {
        self.n
    }

    /// k, the bytes in a message.
    pub const fn message_len(&self) -> usize {
        self.k
    }

    /// Encoding (§2.5.3): writes the codeword b(x) + x^2δ·u(x) of the message u.
    ///
    /// The remainder b(x) = x^2δ·u(x) mod g is linear in u, so it is a sum of the rows of checks.
    pub fn encode<L: Lanes>(&self, l: L, message: &[u8], codeword: &mut [u8]) {
        let (checks, tail) = codeword.split_at_mut(self.n - self.k);
        tail.copy_from_slice(message);
        kernel!(l, {
            // A packed element has a low and a high byte. In this field the high one stays zero.
            let mut sums = [[l.zero(); 2]; MAX_CHECKS / Packed::LEN];
            for (&byte, row) in message.iter().zip(&self.checks) {
                let byte = Multiplier::<M>::new(l, byte.into());
                for i in 0..sums.len() {
                    sums[i] = byte.mul_add(l, [l.load(&row[i]), l.zero()], sums[i]);
                }
            }
            for (checks, [low, _]) in checks.chunks_mut(Packed::LEN).zip(sums) {
                checks.copy_from_slice(&low.block()[..checks.len()]);
            }
        })
    }

    /// Decoding (§2.5.4): writes the message of the codeword within δ bytes of `received`. If
    /// there is none, it writes some other message in the same time.
    pub fn decode<L: Lanes>(&self, l: L, received: &[u8], message: &mut [u8]) {
        let checks = self.n - self.k;

        // 1. The syndromes Sᵢ = r(αⁱ), for i from 1 to 2δ.
        let syndromes = &mut [0; MAX_CHECKS][..checks];
        evaluate_at_roots(l, received, syndromes);

        // 2. The locator, by Berlekamp-Massey. It is the specification's σ reversed and scaled, so
        // its roots are the error-location numbers themselves, not their inverses.
        let locator = &mut [0; MAX_CHECKS / 2 + 1][..=checks / 2];
        minimal_polynomial::<L, M>(l, syndromes, locator);

        // 3 to 5. The error values. Only those in the message are of use.
        let errors = &mut [0; MAX_MESSAGE_LEN][..self.k];
        error_values(l, syndromes, locator, &POWERS[checks..], errors);

        // 6. The correction.
        for ((byte, received), error) in message.iter_mut().zip(&received[checks..]).zip(errors) {
            *byte = received ^ *error as u8;
        }
    }
}

/// Writes r(α), r(α²) and so on, by Horner's rule at all the points at once.
#[inline(always)]
fn evaluate_at_roots<L: Lanes>(l: L, r: &[u8], values: &mut [u16]) {
    let (roots, mut sums) = (Sliced::<M>::from_elements(l, &POWERS[1..]), Sliced::ZERO);
    for &coefficient in r.iter().rev() {
        sums.mul(l, &roots);
        kernel!(l, sums.add(l, &Sliced::splat(l, coefficient.into())));
    }
    sums.write_elements(l, values);
}

/// Writes the error at each of the location numbers in `places`, all at once. It is zero where the
/// locator P has no root.
///
/// This is Forney's formula, in place of the specification's Z(x): the error at a root x is
/// Ω(x) / (x·P′(x)), where Ω = Σ Sⱼ·(P div x^j). Horner's rule for P passes through those
/// quotients, and gives P′ on the way.
#[inline(always)]
fn error_values<L: Lanes>(
    l: L,
    syndromes: &[u16],
    locator: &[u16],
    places: &[u16],
    errors: &mut [u16],
) {
    let x = Sliced::<M>::from_elements(l, places);
    let [mut value, mut derivative, mut omega] = [Sliced::ZERO; 3];
    kernel!(l, {
        for (&coefficient, &syndrome) in locator.iter().zip(syndromes).rev() {
            // Ω += Sⱼ·value
            let mut term = Sliced::splat(l, syndrome);
            term.mul(l, &value);
            omega.add(l, &term);
            // derivative = x·derivative + value
            derivative.mul(l, &x);
            derivative.add(l, &value);
            // value = x·value + coefficient
            value.mul(l, &x);
            value.add(l, &Sliced::splat(l, coefficient));
        }
        // Ω / (x·P′), kept only where P(x) = 0.
        derivative.mul(l, &x);
        derivative.invert(l);
        omega.mul(l, &derivative);
        for plane in &mut omega.0 {
            *plane = l.load(plane).and_not(value.nonzero(l)).block();
        }
    });
    omega.write_elements(l, errors);
}

/// x·a + scale·b, for public polynomials.
const fn shift_and_add(a: &Polynomial, scale: u16, b: &Polynomial) -> Polynomial {
    let (mut sum, mut i) = ([0; MAX_CHECKS + 1], 0);
    while i <= MAX_CHECKS {
        sum[i] = Field::<M>::vartime_mul(b[i], scale) ^ if i > 0 { a[i - 1] } else { 0 };
        i += 1;
    }
    sum
}
