//! Finding roots by splitting with traces: Algorithm 7 of Sumi, Morozov and Takagi.
//! **Variable-time: for research only.**
//!
//! Tr(y) = y + y² + … + y^(2^(m−1)) is 0 on half of the field and 1 on the rest, so
//! gcd(f, Tr(T)) takes those roots of f at which Tr(T) is 0. The paper draws T at random until f
//! splits, which never ends if f has a factor with no root. Here such an f is refused first, and
//! T runs through x, z·x, z²·x and so on, as in Berlekamp's algorithm. Any two elements differ
//! in one of those m traces, so m rounds are enough.

use alloc::vec::Vec;
use codekem_math::polynomial::{Polynomial, Ring, Squares};
use core::iter::successors;
use zeroize::Zeroizing;

/// The roots of a nonzero f, if it is a product of distinct linear factors. Otherwise none.
pub(super) fn by_traces(ring: &Ring, f: &Polynomial) -> Zeroizing<Vec<u16>> {
    let (m, squares) = (ring.m(), Squares::new(ring, f));
    let x = ring.rem(&Polynomial::monomial(1), f);
    let powers: Vec<_> =
        successors(Some(x), |power| Some(squares.of(ring, power))).take(m + 1).collect();

    // Just such an f divides x^(2^m) − x.
    let mut roots = Zeroizing::new(Vec::with_capacity(f.coefficients().len()));
    if powers[m] == powers[0] {
        let trace = |k: usize| {
            let conjugates = successors(Some(1 << k), |&beta| Some(ring.square_element(beta)));
            ring.combine(&powers[..m], conjugates)
        };
        let traces: Vec<_> = (0..m).map(trace).collect();
        split(ring, ring.monic(f), &traces, &mut roots);
    }
    roots
}

/// Adds the roots of a monic f, which `traces` tell apart.
fn split(ring: &Ring, f: Polynomial, traces: &[Polynomial], roots: &mut Vec<u16>) {
    match (f.coefficients(), traces) {
        (&[root, _], _) => roots.push(root),
        ([_, _, _, ..], [trace, later @ ..]) => {
            let part = ring.gcd(&f, trace);
            let (rest, _) = ring.div_rem(&f, &part);
            // A factor has about log₂ of its degree rounds to go. Shorten those traces for it.
            let soon = later.len().min(f.coefficients().len().ilog2() as usize + 2);
            let mut later = later.to_vec();
            later[..soon].iter_mut().for_each(|trace| *trace = ring.rem(trace, &f));
            split(ring, part, &later, roots);
            split(ring, rest, &later, roots);
        }
        _ => (),
    }
}
