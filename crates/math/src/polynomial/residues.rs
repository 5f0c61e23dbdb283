//! Squares and square roots modulo g. Both are linear over GF(2), so a table replaces division.

use super::{Polynomial, Ring};
use alloc::vec::Vec;
use codekem_arch::Backend;

/// `first`, x^step·`first`, x^(2·step)·`first` and so on, modulo g.
fn multiples(
    ring: &Ring,
    first: &Polynomial,
    step: usize,
    g: &Polynomial,
    count: usize,
) -> Vec<Polynomial> {
    let next = |row: &Polynomial| {
        let mut row = row.shifted(step);
        ring.reduce(&mut row, g, |_, _| ());
        Some(row)
    };
    core::iter::successors(Some(ring.rem(first, g)), next).take(count).collect()
}

/// Squaring modulo some g of degree t.
pub struct Squares {
    /// The number of i with 2i < t, whose terms need no reduction.
    low: usize,
    /// x^2i mod g for the other i below t.
    rows: Vec<Polynomial>,
}

impl Squares {
    /// Prepares for g.
    ///
    /// # Panics
    ///
    /// If g is zero.
    pub fn new(ring: &Ring, g: &Polynomial) -> Self {
        let low = g.len / 2;
        let first = Polynomial::monomial(2 * low);
        Self { low, rows: multiples(ring, &first, 2, g, g.len.saturating_sub(1) / 2) }
    }

    /// a² mod g.
    ///
    /// # Panics
    ///
    /// If the degree of a is not below that of g.
    pub fn of(&self, ring: &Ring, a: &Polynomial) -> Polynomial {
        assert!(a.len <= self.low + self.rows.len(), "the operand is not reduced");
        let (low, high) = a.coefficients().split_at(self.low.min(a.len));
        let mut square = ring.combine(&self.rows, high.iter().map(|&c| ring.field.square(c)));
        square += &ring.square(&Polynomial::new(low));
        square
    }
}

/// Square roots modulo some g of degree t: Algorithm 5 of Sumi, Morozov and Takagi.
pub struct SquareRoots {
    t: usize,
    /// The paper's Rᵢ = x^i·√x mod g, for i below t/2.
    rows: Vec<Polynomial>,
}

impl SquareRoots {
    /// Prepares for g, unless it is constant or has a repeated factor.
    ///
    /// The paper prints √x = x^(2^(m−1)); it must be x^(2^(mt−1)). That is also g₀ / g₁, where
    /// g = g₀² + x·g₁², which takes no squarings. As g′ = g₁², it exists just if g is square-free.
    pub fn new(ring: &Ring, g: &Polynomial) -> Option<Self> {
        let (t, [g0, g1]) = (g.degree()?, ring.split(g));
        let root_of_x = ring.mul(&g0, &ring.inverse(&g1, g)?);
        Some(Self { t, rows: multiples(ring, &root_of_x, 1, g, t / 2) })
    }

    /// √a mod g.
    ///
    /// # Panics
    ///
    /// If the degree of a is not below that of g.
    pub fn of(&self, ring: &Ring, a: &Polynomial) -> Polynomial {
        assert!(a.len <= self.t, "the operand is not reduced");
        let [even, odd] = ring.split(a);
        let mut root = ring.combine(&self.rows, odd.coefficients().iter().copied());
        root += &even;
        root
    }
}

impl Ring {
    /// Whether g is irreducible, by Ben-Or's test. Constants are not.
    ///
    /// x^(2^(mi)) − x is the product of the irreducible polynomials whose degree divides i.
    /// Most g have a small factor, so trying i in order rejects them after a few steps.
    pub fn is_irreducible(&self, g: &Polynomial) -> bool {
        let Some(t @ 1..) = g.degree() else { return false };
        let (x, squares) = (Polynomial::monomial(1), Squares::new(self, g));
        let mut power = x.clone();
        (0..t / 2).all(|_| {
            (0..self.m()).for_each(|_| power = squares.of(self, &power));
            let mut difference = power.clone();
            difference += &x;
            self.gcd(g, &difference).degree() == Some(0)
        })
    }
}

/// Whether these are the coefficients, constant term first, of an irreducible polynomial over
/// GF(2^m). To test many, build one [`Ring`] and call [`Ring::is_irreducible`].
pub fn is_irreducible(m: usize, monic: &[u16]) -> bool {
    Ring::new(Backend::current(), m)
        .is_some_and(|ring| ring.contains(monic) && ring.is_irreducible(&Polynomial::new(monic)))
}
