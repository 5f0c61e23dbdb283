//! GF(2^m)\[x\], for an m given at run time. **Variable-time: for research only.**
//!
//! A [`Polynomial`] is just coefficients, and a [`Ring`] does the arithmetic. Nearly all of it is
//! adding a multiple of one polynomial to another, so one kernel serves every operation and field.

mod euclid;
mod residues;
mod ring;
mod tables;

pub use residues::{SquareRoots, Squares, is_irreducible};
pub use ring::Ring;

use crate::field::Packed;
use alloc::{vec, vec::Vec};
use core::{fmt, ops::AddAssign};

/// A polynomial over any of the fields. It is wiped on drop.
#[derive(Clone)]
pub struct Polynomial {
    /// The coefficients, then at least a [`Packed`] of zeros, so that the kernel needs no tail.
    /// It never grows in place, which would leave a copy behind.
    cells: Vec<u16>,
    /// The degree plus one, or 0 for zero.
    len: usize,
}

impl Polynomial {
    /// The polynomial with these coefficients, constant term first. Leading zeros are dropped.
    pub fn new(coefficients: &[u16]) -> Self {
        Self::build(coefficients.len(), |cells| {
            cells[..coefficients.len()].copy_from_slice(coefficients);
        })
    }

    /// x^exponent.
    pub fn monomial(exponent: usize) -> Self {
        Self::build(exponent + 1, |cells| cells[exponent] = 1)
    }

    /// The coefficients, constant term first. The last is not zero.
    pub fn coefficients(&self) -> &[u16] {
        &self.cells[..self.len]
    }

    /// The degree. That of zero is `None`, which compares below every other.
    pub fn degree(&self) -> Option<usize> {
        self.len.checked_sub(1)
    }

    /// Whether this is zero.
    pub fn is_zero(&self) -> bool {
        self.len == 0
    }

    /// The product with x^places.
    pub fn shifted(&self, places: usize) -> Self {
        Self::build(self.len + places, |cells| {
            cells[places..][..self.len].copy_from_slice(self.coefficients());
        })
    }

    /// Lets `fill` write up to `room` coefficients over zeros.
    fn build(room: usize, fill: impl FnOnce(&mut [u16])) -> Self {
        let mut built = Self { cells: vec![0; room + Packed::LEN], len: room };
        fill(&mut built.cells);
        built.trim();
        built
    }

    /// Lowers `len` past leading zeros.
    fn trim(&mut self) {
        self.len = self.coefficients().iter().rposition(|&c| c != 0).map_or(0, |top| top + 1);
    }

    /// The coefficients, with zeros up to a whole number of [`Packed`].
    fn padded(&self) -> &[u16] {
        &self.cells[..self.len.next_multiple_of(Packed::LEN)]
    }
}

impl AddAssign<&Self> for Polynomial {
    fn add_assign(&mut self, other: &Self) {
        let len = self.len.max(other.len);
        if self.cells.len() < len + Packed::LEN {
            *self =
                Self::build(len, |cells| cells[..self.len].copy_from_slice(self.coefficients()));
        }
        self.cells.iter_mut().zip(other.coefficients()).for_each(|(own, c)| *own ^= c);
        self.len = len;
        self.trim();
    }
}

impl PartialEq for Polynomial {
    fn eq(&self, other: &Self) -> bool {
        self.coefficients() == other.coefficients()
    }
}

impl Eq for Polynomial {}

/// Shows the degree alone, since the coefficients may be secret.
impl fmt::Debug for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Polynomial").field("degree", &self.degree()).finish_non_exhaustive()
    }
}

impl Drop for Polynomial {
    fn drop(&mut self) {
        codekem_arch::wipe(&mut self.cells);
    }
}
