use crate::{elements, mul, rng};
use codekem_arch::Backend;
use codekem_math::polynomial::{Polynomial, Ring, SquareRoots, Squares, is_irreducible};
use rand::{RngExt, rngs::StdRng};

/// Numbers of coefficients on both sides of the kernel's width.
const LENGTHS: [usize; 10] = [0, 1, 2, 3, 31, 32, 33, 64, 65, 120];

/// Calls `check::<M>(ring)` for every field and back end.
macro_rules! in_every_ring {
    ($check:ident) => {
        in_every_ring!($check, 2 3 4 5 6 7 8 9 10 11 12 13)
    };
    ($check:ident, $($m:literal)*) => {
        for backend in Backend::available() {
            $($check::<$m>(&Ring::new(backend, $m).unwrap());)*
        }
    };
}

fn random(rng: &mut StdRng, m: usize, len: usize) -> Polynomial {
    let mut coefficients = elements(rng, m, len);
    if let Some(leading) = coefficients.last_mut() {
        *leading = rng.random_range(1..1 << m);
    }
    Polynomial::new(&coefficients)
}

fn sum(a: &Polynomial, b: &Polynomial) -> Polynomial {
    let mut sum = a.clone();
    sum += b;
    sum
}

fn irreducible(rng: &mut StdRng, ring: &Ring, t: usize) -> Polynomial {
    let candidates = std::iter::repeat_with(|| random(rng, ring.m(), t + 1));
    ring.monic(&candidates.take(100 * t).find(|g| ring.is_irreducible(g)).unwrap())
}

#[test]
fn sums_drop_leading_zeros() {
    let (a, b) = (Polynomial::new(&[1, 2, 3, 0, 0]), Polynomial::new(&[4, 2, 3]));
    assert_eq!((a.degree(), sum(&a, &b).coefficients()), (Some(2), &[5][..]));
    assert!(sum(&a, &a).is_zero() && sum(&a, &a).degree() < Some(0));
    assert_eq!(
        sum(&a, &a.shifted(40)).coefficients(),
        [&[1, 2, 3], &[0; 37][..], &[1, 2, 3]].concat()
    );
}

#[test]
fn every_element_squares_and_inverts() {
    fn check<const M: usize>(ring: &Ring) {
        let all = Polynomial::new(&(0..1 << M).collect::<Vec<_>>());
        let square = ring.square(&all);
        assert!(
            square
                .coefficients()
                .iter()
                .step_by(2)
                .copied()
                .eq((0..1 << M).map(|a| mul::<M>(a, a)))
        );
        assert_eq!(ring.split(&square), [all, Polynomial::new(&[])]);
        for a in 1..1 << M {
            assert_eq!(mul::<M>(ring.monic(&Polynomial::new(&[1, a])).coefficients()[0], a), 1);
        }
    }
    in_every_ring!(check);
}

#[test]
fn products_and_quotients_match_their_definitions() {
    fn check<const M: usize>(ring: &Ring) {
        let rng = &mut rng();
        for (i, j) in LENGTHS.into_iter().flat_map(|i| LENGTHS.map(|j| (i, j))) {
            let (a, b) = (random(rng, M, i), random(rng, M, j));
            let mut expected = vec![0; i + j];
            for (i, j) in (0..i).flat_map(|i| (0..j).map(move |j| (i, j))) {
                expected[i + j] ^= mul::<M>(a.coefficients()[i], b.coefficients()[j]);
            }
            assert_eq!(ring.mul(&a, &b), Polynomial::new(&expected), "m = {M}");

            let [a0, a1] = ring.split(&a);
            assert_eq!(sum(&ring.square(&a0), &ring.mul(&a1, &a1).shifted(1)), a);
            if !b.is_zero() {
                let (quotient, remainder) = ring.div_rem(&a, &b);
                assert!(remainder.degree() < b.degree() && remainder == ring.rem(&a, &b));
                assert_eq!(sum(&ring.mul(&quotient, &b), &remainder), a);
            }
        }
    }
    in_every_ring!(check);
}

/// Small fields often skip degrees, and give operands a common factor.
#[test]
fn euclid_stops_at_every_bound_and_inverts() {
    fn check<const M: usize>(ring: &Ring) {
        let rng = &mut rng();
        for (len, t) in LENGTHS.into_iter().flat_map(|len| [1, 2, 7, 32, 33].map(|t| (len, t))) {
            let (a, g) = (random(rng, M, len), random(rng, M, t + 1));
            for bound in 0..t {
                let (r, u) = ring.partial_euclid(&a, &g, bound);
                assert!(r.degree() <= Some(bound) && u.degree() < Some(t - bound) && !u.is_zero());
                assert_eq!(ring.rem(&ring.mul(&u, &a), &g), r);
            }
            match ring.inverse(&a, &g) {
                Some(inverse) => {
                    assert!(inverse.degree() < g.degree());
                    assert_eq!(ring.rem(&ring.mul(&inverse, &a), &g).coefficients(), [1]);
                }
                None => {
                    let common = ring.gcd(&a, &g);
                    assert!(common.degree() > Some(0));
                    assert!(ring.rem(&a, &common).is_zero() && ring.rem(&g, &common).is_zero());
                }
            }
        }
    }
    in_every_ring!(check, 2 3 8 13);
}

#[test]
fn euclid_returns_the_last_remainder_before_zero() {
    fn check<const M: usize>(ring: &Ring) {
        let (rng, zero) = (&mut rng(), Polynomial::new(&[]));
        for len in LENGTHS {
            // b and b·c + 1 have no common factor.
            let (common, b) = (random(rng, M, len), random(rng, M, 20));
            let a = sum(&ring.mul(&b, &random(rng, M, 9)), &Polynomial::monomial(0));
            let (a, b) = (ring.mul(&a, &common), ring.mul(&b, &common));
            for (a, b) in [(&a, &b), (&b, &a), (&common, &zero), (&zero, &common)] {
                assert_eq!(ring.gcd(a, b), ring.monic(&common));
            }
        }
    }
    in_every_ring!(check);
}

#[test]
fn squares_and_square_roots_modulo_g() {
    fn check<const M: usize>(ring: &Ring) {
        let rng = &mut rng();
        for t in [1, 2, 3, 8, 32, 33, 67] {
            let g = random(rng, M, t + 1);
            let derivative = ring.square(&ring.split(&g)[1]);
            let (squares, roots) = (Squares::new(ring, &g), SquareRoots::new(ring, &g));
            assert_eq!(roots.is_some(), ring.gcd(&g, &derivative).degree() == Some(0));
            for len in [0, 1, t / 2, t] {
                let a = random(rng, M, len);
                let square = squares.of(ring, &a);
                assert_eq!(square, ring.rem(&ring.mul(&a, &a), &g));
                assert!(roots.as_ref().is_none_or(|roots| roots.of(ring, &square) == a));
            }
            assert!(
                SquareRoots::new(ring, &ring.mul(&g, &ring.square(&random(rng, M, 2)))).is_none()
            );
        }
    }
    in_every_ring!(check);
}

#[test]
fn the_root_of_x_takes_mt_minus_1_squarings_not_m_minus_1() {
    let (m, t, x) = (8, 9, Polynomial::monomial(1));
    let ring = &Ring::new(Backend::current(), m).unwrap();
    let g = irreducible(&mut rng(), ring, t);
    let squared = |times| (0..times).fold(x.clone(), |a, _| ring.rem(&ring.square(&a), &g));
    let root = SquareRoots::new(ring, &g).unwrap().of(ring, &x);
    assert_eq!(root, squared(m * t - 1));
    assert_ne!(root, squared(m - 1));
}

/// Gauss's formula gives the counts.
#[test]
fn small_fields_have_the_right_number_of_irreducibles() {
    for (m, t, count) in [
        (2, 0, 0),
        (2, 1, 4),
        (2, 2, 6),
        (2, 3, 20),
        (2, 6, 670),
        (2, 7, 2340),
        (3, 4, 1008),
        (5, 2, 496),
    ] {
        let monic = |code: u16| {
            (0..t).map(|i| code >> (m * i) & ((1 << m) - 1)).chain([1]).collect::<Vec<_>>()
        };
        assert_eq!(
            (0..1 << (m * t)).filter(|&code| is_irreducible(m, &monic(code))).count(),
            count
        );
    }
}

#[test]
fn irreducibility_at_full_size() {
    // Classic McEliece's F(y) for t = 64 and t = 119.
    for (m, t, terms) in [(12, 64, &[(3, 1), (1, 1), (0, 2)][..]), (13, 119, &[(8, 1), (0, 1)])] {
        let mut f = vec![0; t + 1];
        terms.iter().chain(&[(t, 1)]).for_each(|&(exponent, c)| f[exponent] = c);
        for backend in Backend::available() {
            let (ring, f) = (Ring::new(backend, m).unwrap(), Polynomial::new(&f));
            assert!(ring.is_irreducible(&f));
            // Only the very last step can tell.
            assert!(!ring.is_irreducible(&ring.square(&f)));
        }
    }
}

#[test]
fn nothing_outside_the_fields_is_irreducible() {
    assert!(is_irreducible(3, &[1, 1, 1]));
    assert!(!is_irreducible(3, &[8, 1, 1]) && !is_irreducible(3, &[]));
    assert!([0, 1, 14, 16, usize::MAX].iter().all(|&m| !is_irreducible(m, &[1, 1, 1])));
}
