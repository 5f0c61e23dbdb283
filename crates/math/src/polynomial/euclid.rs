//! Euclid's algorithm.

use super::{Polynomial, Ring};
use core::mem::swap;

impl Ring {
    /// The monic greatest common divisor, or zero if both are zero.
    ///
    /// It is the last remainder before zero. López-García and Cantó-Navarro print the index
    /// i + 1 for it; it must be i − 1.
    pub fn gcd(&self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        let (mut earlier, mut later) = (a.clone(), b.clone());
        while !later.is_zero() {
            self.reduce(&mut earlier, &later, |_, _| ());
            swap(&mut earlier, &mut later);
        }
        self.monic(&earlier)
    }

    /// Runs Euclid's algorithm on g and a mod g, as far as the first remainder r whose degree is
    /// at most `bound`. Returns r and the u with r ≡ u·a mod g.
    ///
    /// If `bound` is below the degree of g, the degree of u is below their difference.
    ///
    /// # Panics
    ///
    /// If g is zero.
    pub fn partial_euclid(
        &self,
        a: &Polynomial,
        g: &Polynomial,
        bound: usize,
    ) -> (Polynomial, Polynomial) {
        let (mut r_earlier, mut r) = (g.clone(), self.rem(a, g));
        let mut u_earlier = Polynomial::build(g.len, |_| ());
        let mut u = Polynomial::build(g.len, |cells| cells[0] = 1);
        while r.degree() > Some(bound) {
            u_earlier.len = u.len + r_earlier.len - r.len;
            self.reduce(&mut r_earlier, &r, |place, scalar| {
                self.field.add_scaled(&mut u_earlier.cells[place..], u.padded(), scalar);
            });
            swap(&mut r_earlier, &mut r);
            swap(&mut u_earlier, &mut u);
        }
        (r, u)
    }

    /// The inverse of a modulo g, if they have no common factor and g is not constant.
    ///
    /// # Panics
    ///
    /// If g is zero.
    pub fn inverse(&self, a: &Polynomial, g: &Polynomial) -> Option<Polynomial> {
        let (r, u) = self.partial_euclid(a, g, 0);
        (!r.is_zero()).then(|| self.over_leading(&u, &r))
    }
}
