//! Patterson's decoder: Algorithm 4 of Sumi, Morozov and Takagi, and §2.3 of López-García and
//! Cantó-Navarro. **Variable-time: for research only.**
//!
//! The error's locator σ = Π (x − αⱼ) and the word's syndrome S = Σ cⱼ / (x − αⱼ) obey
//! σ·S ≡ σ′ mod g. Write σ = a² + x·b². Then σ′ = b², and the equation becomes
//! a ≡ b·√(1/S + x), which Euclid's algorithm solves.
//!
//! # Why the error needs no re-encoding
//!
//! Any σ found this way obeys σ·S ≡ σ′, whatever the word. If it has as many distinct roots in
//! the support as its degree, it is prime to g, so S ≡ σ′/σ = Σ 1 / (x − root): the roots are
//! an error with the word's syndrome. Algorithm 4 asks only for one root, and so accepts wrong
//! errors.

mod support;

use super::roots;
use alloc::vec::Vec;
use codekem_arch::Backend;
use codekem_math::polynomial::{Polynomial, Ring, SquareRoots};
use codekem_math::recurrence::MAX_DEGREE;
use core::fmt;
use support::Support;
use zeroize::Zeroizing;

/// How to find the roots of the locator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roots {
    /// Evaluate it everywhere with the additive FFT. This is the faster.
    Fft,
    /// Split it by traces, as the paper's Algorithm 7 does.
    Trace,
}

/// What is needed to decode one code. It is wiped on drop.
pub struct Patterson {
    ring: Ring,
    g: Polynomial,
    /// ⌊g / x^(k+1)⌋ for each k below t.
    quotients: Vec<Polynomial>,
    square_roots: SquareRoots,
    support: Support,
}

impl Patterson {
    /// The names that [`decode`](Self::decode) gives its steps, in order.
    pub const STEPS: [&'static str; 5] =
        ["syndrome", "inverse", "square root", "key equation", "root finding"];

    /// Prepares the code over GF(2^m) of a support and of a monic g, constant term first.
    ///
    /// g need not be irreducible, but it must be square-free and have no root in the support.
    pub fn new(
        backend: Backend,
        m: usize,
        g: &[u16],
        support: &[u16],
    ) -> Result<Self, &'static str> {
        let ring = Ring::new(backend, m).filter(|_| m >= 3).ok_or("m must be from 3 to 13")?;
        if !(3..=MAX_DEGREE + 1).contains(&g.len()) {
            return Err("the degree of the Goppa polynomial must be from 2 to 320");
        }
        if g.last() != Some(&1) {
            return Err("the Goppa polynomial is not monic");
        }
        if !ring.contains(g) {
            return Err("a coefficient of the Goppa polynomial is outside the field");
        }
        if !ring.contains(support) {
            return Err("an element of the support is outside the field");
        }
        let support = Support::new(backend, m, g, support)?;
        let quotients = (1..g.len()).map(|k| Polynomial::new(&g[k..])).collect();
        let g = Polynomial::new(g);
        let square_roots =
            SquareRoots::new(&ring, &g).ok_or("the Goppa polynomial has a repeated factor")?;
        Ok(Self { ring, g, quotients, square_roots, support })
    }

    /// The places, in ascending order, at which `word` differs from the codeword within t of it.
    ///
    /// `word` has ⌈n/8⌉ bytes, with bit j at bit j % 8 of byte j / 8. Bits from n on are ignored.
    /// Returns `None` if it has another length, or if there is no such codeword.
    ///
    /// `lap` is called with each of [`STEPS`](Self::STEPS) as it ends. A codeword takes only the
    /// first, and a failure may end them early.
    pub fn decode(
        &self,
        word: &[u8],
        roots: Roots,
        lap: &mut dyn FnMut(&'static str),
    ) -> Option<Vec<u32>> {
        if word.len() != self.support.len().div_ceil(8) {
            return None;
        }
        let (ring, t) = (&self.ring, self.t());
        let mut steps = Self::STEPS.into_iter();
        let mut end_step = || steps.next().map(&mut *lap);

        let syndrome = self.syndrome(word);
        end_step();
        if syndrome.is_zero() {
            return Some(Vec::new());
        }

        let (mut inverse, shared) = self.invert(&syndrome)?;
        end_step();

        inverse += &Polynomial::monomial(1);
        let tau = self.square_roots.of(ring, &inverse);
        end_step();

        // Algorithm 6 prints "while deg r ≥ ⌊t/2⌋"; it must be >. One error at the element 0
        // gives τ = 0, whose degree is below every bound, and so σ = x.
        let (a, b) = match shared {
            None => ring.partial_euclid(&tau, &self.g, t / 2),
            Some(Factors { common, rest }) => {
                let (a, b) = ring.partial_euclid(&ring.mul(&tau, &common), &rest, t / 2);
                (a, ring.mul(&b, &common))
            }
        };
        let mut locator = ring.square(&b).shifted(1);
        locator += &ring.square(&a);
        end_step();

        // Lines 7 to 9 index the error by a root's number; it must be by its place in the support.
        let weight = locator.degree().filter(|&degree| degree <= t)?;
        let mut places = Zeroizing::new(match roots {
            Roots::Fft => self.support.zeros(&locator),
            Roots::Trace => self.support.places(&roots::by_traces(ring, &locator)),
        });
        places.sort_unstable();
        end_step();
        (places.len() == weight).then(|| core::mem::take(&mut *places))
    }

    fn t(&self) -> usize {
        self.quotients.len()
    }

    /// Modulo g, 1 / (x − α) is (g(x) − g(α)) / (x − α) / g(α), which is the sum over k of
    /// ⌊g / x^(k+1)⌋·α^k / g(α). So t power sums replace the paper's table of n inverses.
    fn syndrome(&self, word: &[u8]) -> Polynomial {
        let sums = self.support.power_sums(word, self.t());
        self.ring.combine(&self.quotients, sums.iter().copied())
    }

    /// 1/S modulo g or, if they share a factor, modulo the rest of g.
    fn invert(&self, syndrome: &Polynomial) -> Option<(Polynomial, Option<Factors>)> {
        if let Some(inverse) = self.ring.inverse(syndrome, &self.g) {
            return Some((inverse, None));
        }
        let common = self.ring.gcd(&self.g, syndrome);
        let (rest, _) = self.ring.div_rem(&self.g, &common);
        Some((self.ring.inverse(syndrome, &rest)?, Some(Factors { common, rest })))
    }
}

/// A reducible g, as the factor that it has in common with a syndrome and the rest.
///
/// Modulo the first, σ·S ≡ b² says only that it divides b. Modulo the second, all is as usual.
struct Factors {
    common: Polynomial,
    rest: Polynomial,
}

impl fmt::Debug for Patterson {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (m, n, t) = (self.ring.m(), self.support.len(), self.t());
        f.debug_struct("Patterson")
            .field("m", &m)
            .field("n", &n)
            .field("t", &t)
            .finish_non_exhaustive()
    }
}
