//! The polynomial F(y) that defines GF(2^mt) over GF(2^m), in which Goppa polynomials are drawn.

use super::Params;
use crate::irreducible::standard_extension;
use alloc::{vec, vec::Vec};
use codekem_arch::Backend;
use codekem_math::polynomial::{Polynomial, Ring};

/// Where the search ends for some of the papers' m and t. It can take longer than all the rest
/// of key generation.
const FOUND: [((usize, usize), u16); 5] =
    [((11, 50), 90), ((11, 51), 46), ((12, 62), 310), ((12, 66), 7), ((13, 315), 41)];

/// The terms of F(y) below y^t, as exponents and coefficients, highest first.
///
/// Where Classic McEliece has a set with this m and t, F is its polynomial. Otherwise F is the
/// first irreducible one of y^t + y·B(y) + c for i = 1, 2, 3, …, where c is the field element of
/// the low m bits of i. B has a term z^⌊j/(t − 1)⌋·y^(j mod (t − 1)) for each bit j that is set in
/// i + ⌊i / 2^m⌋, so it is binary unless t is small. That takes about t trials, so F has few
/// terms and all are low, which suits hardware.
pub fn extension(params: Params) -> Vec<(usize, u16)> {
    let (m, t) = (params.m(), params.t());
    if let Some(terms) = standard_extension(m, t) {
        return terms.to_vec();
    }
    let candidate = |i: u16| {
        let mut f = vec![0; t + 1];
        let b = i.wrapping_add(i >> m);
        (0..16).for_each(|j| f[1 + j % (t - 1)] |= (b >> j & 1) << (j / (t - 1)));
        (f[0], f[t]) = (i % (1 << m), 1);
        f
    };
    let search = || {
        let ring = Ring::new(Backend::current(), m).expect("m was checked");
        let i = (1..=u16::MAX).find(|&i| ring.is_irreducible(&Polynomial::new(&candidate(i))));
        i.expect("for every m and t that `Params` allows, the search ends below 2000")
    };
    let f = candidate(FOUND.iter().find(|set| set.0 == (m, t)).map_or_else(search, |set| set.1));
    (0..t).rev().map(|exponent| (exponent, f[exponent])).filter(|term| term.1 != 0).collect()
}
