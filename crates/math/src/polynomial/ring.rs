//! Products and long division.

use super::{Polynomial, tables::Tables};
use crate::field::MAX_DEGREE;
use codekem_arch::Backend;

/// The arithmetic of GF(2^m)\[x\]. It holds no secret.
///
/// Coefficients must be elements of [`Field<m>`](crate::field::Field), as
/// [`contains`](Self::contains) checks. Others give a panic or a meaningless result.
pub struct Ring {
    m: usize,
    pub(super) field: Tables,
}

impl Ring {
    /// Builds the tables of GF(2^m), if 2 ≤ m ≤ 13.
    pub fn new(backend: Backend, m: usize) -> Option<Self> {
        (2..=MAX_DEGREE).contains(&m).then(|| Self { m, field: Tables::new(backend, m) })
    }

    /// The degree of the field over GF(2).
    pub fn m(&self) -> usize {
        self.m
    }

    /// Whether all of `elements` lie in the field.
    pub fn contains(&self, elements: &[u16]) -> bool {
        elements.iter().all(|element| element >> self.m == 0)
    }

    /// a · b.
    pub fn mul(&self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        let (short, long) = if a.len < b.len { (a, b) } else { (b, a) };
        Polynomial::build(a.len + b.len, |product| {
            for (i, &scalar) in short.coefficients().iter().enumerate() {
                self.field.add_scaled(&mut product[i..], long.padded(), scalar);
            }
        })
    }

    /// The sum of each of `rows` times its scalar, as far as both go.
    pub fn combine(
        &self,
        rows: &[Polynomial],
        scalars: impl IntoIterator<Item = u16>,
    ) -> Polynomial {
        Polynomial::build(rows.iter().map(|row| row.len).max().unwrap_or(0), |sum| {
            for (row, scalar) in rows.iter().zip(scalars) {
                self.field.add_scaled(sum, row.padded(), scalar);
            }
        })
    }

    /// a², which takes no products: cross terms cancel.
    pub fn square(&self, a: &Polynomial) -> Polynomial {
        Polynomial::build(2 * a.len, |square| {
            for (even, &c) in square.iter_mut().step_by(2).zip(a.coefficients()) {
                *even = self.field.square(c);
            }
        })
    }

    /// The a₀ and a₁ with a = a₀² + x·a₁².
    pub fn split(&self, a: &Polynomial) -> [Polynomial; 2] {
        [0, 1].map(|parity| {
            Polynomial::build(a.len.div_ceil(2), |half| {
                let coefficients = a.coefficients().iter().skip(parity).step_by(2);
                half.iter_mut().zip(coefficients).for_each(|(root, &c)| *root = self.field.sqrt(c));
            })
        })
    }

    /// The square of an element of the field.
    pub fn square_element(&self, element: u16) -> u16 {
        self.field.square(element)
    }

    /// a divided by its leading coefficient. Zero stays zero.
    pub fn monic(&self, a: &Polynomial) -> Polynomial {
        self.over_leading(a, a)
    }

    /// a divided by the leading coefficient of b, or zero if b has none.
    pub(super) fn over_leading(&self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        let scale = b.coefficients().last().map(|&leading| self.field.divide(1, leading));
        self.combine(core::slice::from_ref(a), scale)
    }

    /// The quotient and the remainder of a / b.
    ///
    /// # Panics
    ///
    /// If b is zero.
    pub fn div_rem(&self, a: &Polynomial, b: &Polynomial) -> (Polynomial, Polynomial) {
        let mut remainder = a.clone();
        let quotient = Polynomial::build(a.len, |quotient| {
            self.reduce(&mut remainder, b, |place, scalar| quotient[place] = scalar);
        });
        (quotient, remainder)
    }

    /// a mod b.
    ///
    /// # Panics
    ///
    /// If b is zero.
    pub fn rem(&self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        let mut remainder = a.clone();
        self.reduce(&mut remainder, b, |_, _| ());
        remainder
    }

    /// Replaces a by a mod b, and calls `term` with the place and the coefficient of each of the
    /// quotient's terms, highest first.
    #[inline]
    pub(super) fn reduce(
        &self,
        a: &mut Polynomial,
        b: &Polynomial,
        mut term: impl FnMut(usize, u16),
    ) {
        let leading = *b.coefficients().last().expect("division by the zero polynomial");
        while a.len >= b.len {
            let (place, scalar) = (a.len - b.len, self.field.divide(a.cells[a.len - 1], leading));
            self.field.add_scaled(&mut a.cells[place..], b.padded(), scalar);
            term(place, scalar);
            a.len -= 1;
            a.trim();
        }
    }
}
