//! The size of a code.

use codekem_math::{field, recurrence};

/// A binary Goppa code of length n over GF(2^m) that corrects t errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Params {
    m: usize,
    n: usize,
    t: usize,
}

impl Params {
    /// These parameters, or the reason why there is no such code here.
    pub const fn new(m: usize, n: usize, t: usize) -> Result<Self, &'static str> {
        Err(if m < 3 || m > field::MAX_DEGREE {
            "m must be from 3 to 13"
        } else if t < 2 || t > recurrence::MAX_DEGREE {
            // A Goppa polynomial of degree 1 has a root in the field.
            "t must be from 2 to 320"
        } else if n > 1 << m {
            "n must be at most 2^m, the size of the field"
        } else if m * t >= n {
            "mt must be less than n, or no bit is left for the message"
        } else {
            return Ok(Self { m, n, t });
        })
    }

    /// The degree of the field.
    pub const fn m(&self) -> usize {
        self.m
    }

    /// The length of the code.
    pub const fn n(&self) -> usize {
        self.n
    }

    /// The number of errors, and the degree of the Goppa polynomial.
    pub const fn t(&self) -> usize {
        self.t
    }

    /// The dimension of the code, n − mt.
    pub const fn k(&self) -> usize {
        self.n - self.checks()
    }

    /// mt, the number of parity checks.
    pub(super) const fn checks(&self) -> usize {
        self.m * self.t
    }
}
