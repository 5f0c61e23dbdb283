//! The outer code (§2.5.2): a shortened Reed-Solomon code that corrects δ = (n₁ − k)/2 bytes.
//!
//! The generator g has the roots α, α², …, α^2δ. A codeword is its 2δ check bytes, constant term
//! first, and then the message. 5.1: GF(256) is taken modulo 0x11B, and α = 3.
//!
//! # Contract
//!
//! Messages and codewords have exactly the code's lengths. No branch or address depends on their
//! bytes, or on the number of errors. The caller wipes the stack.

use codekem_arch::{Block, Carryless, Lanes, Vector, kernel};
use codekem_math::field::Field;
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

/// The elements in a vector, one to a byte.
const LANES: usize = size_of::<Block>();

/// An element for each check byte, by vectors.
type Checks = [[u8; LANES]; MAX_CHECKS / LANES];

type VectorOf<C> = <<C as Carryless>::L as Lanes>::V;

/// A public polynomial, constant term first.
type Polynomial = [u16; MAX_CHECKS + 1];

/// α^i, for each place i of a codeword.
const POWERS: [u8; MAX_CODEWORD_LEN] = {
    let (mut powers, mut i) = ([1; MAX_CODEWORD_LEN], 1);
    while i < MAX_CODEWORD_LEN {
        powers[i] = Field::<M>::vartime_mul(powers[i - 1] as u16, ALPHA) as u8;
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
            g = shift_and_add(&g, POWERS[i] as u16, &g);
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
                checks[i][j / LANES][j % LANES] = remainder[j] as u8;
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
    pub fn encode<C: Carryless>(&self, unit: C, message: &[u8], codeword: &mut [u8]) {
        let (l, (checks, tail)) = (unit.lanes(), codeword.split_at_mut(self.n - self.k));
        tail.copy_from_slice(message);
        kernel!(unit, {
            for (i, checks) in checks.chunks_mut(LANES).enumerate() {
                let mut sum = l.zero();
                for (&byte, row) in message.iter().zip(&self.checks) {
                    sum ^= unit.multiply_bytes(l.load(&row[i]), l.splat8(byte));
                }
                checks.copy_from_slice(&sum.block()[..checks.len()]);
            }
        })
    }

    /// Decoding (§2.5.4): writes the message of the codeword within δ bytes of `received`. If
    /// there is none, it writes some other message in the same time.
    pub fn decode<C: Carryless>(&self, unit: C, received: &[u8], message: &mut [u8]) {
        let checks = self.n - self.k;

        // 1. The syndromes Sᵢ = r(αⁱ), for i from 1 to 2δ.
        let syndromes = &mut [0; MAX_CHECKS][..checks];
        evaluate_at_roots(unit, received, syndromes);

        // 2. The locator, by Berlekamp-Massey. It is the specification's σ reversed and scaled, so
        // its roots are the error-location numbers themselves, not their inverses.
        let locator = &mut [0; MAX_CHECKS / 2 + 1][..=checks / 2];
        minimal_polynomial::<_, M>(unit.lanes(), syndromes, locator);

        // 3 to 5. The error values. Only those in the message are of use.
        let errors = error_values(unit, syndromes, locator, &POWERS[checks..]);

        // 6. The correction.
        for ((byte, received), error) in message.iter_mut().zip(&received[checks..]).zip(*errors) {
            *byte = received ^ error;
        }
    }
}

/// Writes r(α), r(α²) and so on, by Horner's rule at a vector of points at once.
fn evaluate_at_roots<C: Carryless>(unit: C, r: &[u8], values: &mut [u16]) {
    let l = unit.lanes();
    kernel!(unit, {
        for (i, values) in values.chunks_mut(LANES).enumerate() {
            let (roots, mut sums) = (l.load_at(&POWERS, 1 + i * LANES), l.zero());
            for &coefficient in r.iter().rev() {
                sums = unit.multiply_bytes(roots, sums) ^ l.splat8(coefficient);
            }
            values.iter_mut().zip(*sums.block()).for_each(|(value, sum)| *value = sum.into());
        }
    })
}

/// The error at each of the first 32 location numbers in `places`, all at once. It is zero where
/// the locator P has no root.
///
/// This is Forney's formula, in place of the specification's Z(x): the error at a root x is
/// Ω(x) / (x·P′(x)), where Ω = Σ Sⱼ·(P div x^j). Horner's rule for P passes through those
/// quotients, and gives P′ on the way.
fn error_values<C: Carryless>(unit: C, syndromes: &[u16], locator: &[u16], places: &[u8]) -> Block {
    let l = unit.lanes();
    kernel!(unit, {
        let x = l.load_at(places, 0);
        let [mut value, mut derivative, mut omega] = [l.zero(); 3];
        for (&coefficient, &syndrome) in locator.iter().zip(syndromes).rev() {
            omega ^= unit.multiply_bytes(l.splat8(syndrome as u8), value);
            derivative = unit.multiply_bytes(x, derivative) ^ value;
            value = unit.multiply_bytes(x, value) ^ l.splat8(coefficient as u8);
        }
        let errors = unit.multiply_bytes(omega, invert(unit, unit.multiply_bytes(x, derivative)));
        errors.and_not(is_nonzero(l, value)).block()
    })
}

/// a²⁵⁴ = a²·a⁴ ⋯ a¹²⁸.
#[inline(always)]
fn invert<C: Carryless>(unit: C, a: VectorOf<C>) -> VectorOf<C> {
    let (mut inverse, mut power) = (unit.lanes().splat8(1), a);
    for _ in 1..M {
        power = unit.multiply_bytes(power, power);
        inverse = unit.multiply_bytes(power, inverse);
    }
    inverse
}

/// Fills the bytes that are not zero. Adding 127 to their low bits carries into the top one.
#[inline(always)]
fn is_nonzero<L: Lanes>(l: L, bytes: L::V) -> L::V {
    let low_bits = l.splat8(0x7f);
    ((bytes & low_bits).add16(low_bits) | bytes).spread_tops8()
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
