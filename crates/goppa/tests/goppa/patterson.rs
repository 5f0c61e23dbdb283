//! Patterson's decoder against Berlekamp-Massey, and the mistakes that its two papers print.

use crate::decoding::{Code, field, narrow};
use crate::reference::{pack, times};
use codekem_arch::Backend;
use codekem_goppa::research::patterson::{Patterson, Roots};
use codekem_math::polynomial::is_irreducible;
use rand::seq::index;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::collections::HashMap;

fn rng() -> StdRng {
    StdRng::seed_from_u64(4)
}

/// A code with an irreducible g, and zero in its support.
fn irreducible_code<const M: usize>(n: usize, t: usize) -> Code<M> {
    let rng = &mut rng();
    let mut code = Code::random(rng, n, t);
    while !is_irreducible(M, &narrow(&code.g)) {
        code.g[..t].fill_with(|| rng.random_range(0..1 << M));
    }
    code
}

fn patterson<const M: usize>(backend: Backend, code: &Code<M>) -> Patterson {
    Patterson::new(backend, M, &narrow(&code.g), &narrow(&code.support)).unwrap()
}

/// What both root finders say of `word`.
fn decode(patterson: &Patterson, word: &[usize]) -> Option<Vec<u32>> {
    let [fft, trace] =
        [Roots::Fft, Roots::Trace].map(|roots| patterson.decode(&pack(word), roots, &mut |_| ()));
    assert_eq!(fft, trace);
    fft
}

fn places(error: &[usize]) -> Vec<u32> {
    (0..error.len() as u32).filter(|&j| error[j as usize] == 1).collect()
}

fn place_of_zero<const M: usize>(code: &Code<M>) -> usize {
    code.support.iter().position(|&alpha| alpha == 0).unwrap()
}

/// An error that has the element 0 among its places just if `at_zero` is 1.
fn error<const M: usize>(
    rng: &mut StdRng,
    code: &Code<M>,
    weight: usize,
    at_zero: usize,
) -> Vec<usize> {
    let (n, zero) = (code.support.len(), place_of_zero(code));
    let mut error = vec![0; n];
    error[zero] = at_zero;
    index::sample(rng, n - 1, weight - at_zero).iter().for_each(|i| error[(zero + 1 + i) % n] = 1);
    error
}

/// A dense codeword: random bits, mended at the pivots of the parity-check matrix.
fn codeword<const M: usize>(rng: &mut StdRng, code: &Code<M>) -> Vec<usize> {
    let mut rows = field::<M>().binary_checks(&code.g, &code.support);
    let mut word: Vec<_> = code.support.iter().map(|_| rng.random_range(0..2)).collect();
    let mut pivots = Vec::new();
    while let Some(row) = rows.pop() {
        let Some(pivot) = row.iter().position(|&bit| bit == 1) else { continue };
        for other in rows.iter_mut().filter(|other| other[pivot] == 1) {
            other.iter_mut().zip(&row).for_each(|(a, b)| *a ^= b);
        }
        pivots.push((pivot, row));
    }
    for (pivot, row) in pivots.into_iter().rev() {
        word[pivot] ^= times(&[row], &word)[0];
    }
    word
}

fn add(a: &[usize], b: &[usize]) -> Vec<usize> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

fn check_every_weight<const M: usize>(backend: Backend, code: &Code<M>, codeword: &[usize]) {
    let (rng, t, patterson) = (&mut rng(), code.g.len() - 1, patterson(backend, code));
    for (weight, at_zero) in (0..2).flat_map(|at_zero| (at_zero..=t + 2).map(move |w| (w, at_zero)))
    {
        let error = error(rng, code, weight, at_zero);
        let word = add(codeword, &error);
        let found = decode(&patterson, &word);
        let context = format!("m = {M}, t = {t}, weight {weight}, {}", backend.name());
        assert!(weight > t || found == Some(places(&error)), "{context}");

        let bits = |bytes: Vec<u8>| {
            (0..word.len()).map(|j| usize::from(bytes[j / 8] >> (j % 8) & 1)).collect::<Vec<_>>()
        };
        let other = code.decode(Backend::current(), &word).map(|error| places(&bits(error)));
        assert_eq!(found, other, "{context}");
    }
}

#[test]
fn agrees_with_berlekamp_massey_at_every_weight_in_every_field() {
    fn check<const M: usize>(n: usize, t: usize) {
        for t in [t, t + 1] {
            let code = irreducible_code::<M>(n, t);
            let codeword = codeword(&mut rng(), &code);
            Backend::available().for_each(|backend| check_every_weight(backend, &code, &codeword));
        }
    }
    check::<3>(8, 2);
    check::<4>(16, 2);
    check::<5>(29, 3);
    check::<6>(64, 5);
    check::<7>(100, 7);
    check::<8>(256, 15);
    check::<9>(511, 16);
    check::<10>(1024, 31);
    check::<11>(2048, 50);
    check::<12>(1001, 32);
    check::<13>(777, 20);
}

#[test]
fn agrees_with_berlekamp_massey_at_every_weight_at_full_size() {
    fn check<const M: usize>(n: usize, t: usize) {
        check_every_weight(Backend::current(), &irreducible_code::<M>(n, t), &vec![0; n]);
    }
    check::<12>(4096, 62);
    check::<13>(6960, 119);
    check::<13>(8192, 315);
}

/// Tries every word, on every back end, and returns the number of cosets within t of the code.
fn check_every_word<const M: usize>(g: &[usize], support: &[usize]) -> usize {
    let (n, t, h) = (support.len(), g.len() - 1, field::<M>().binary_checks(g, support));
    let words = (0..1usize << n).map(|bits| (0..n).map(|j| bits >> j & 1).collect::<Vec<_>>());
    let light = words.clone().filter(|word| places(word).len() <= t);
    let leaders: HashMap<_, _> = light.map(|word| (times(&h, &word), places(&word))).collect();
    for backend in Backend::available() {
        let patterson = Patterson::new(backend, M, &narrow(g), &narrow(support)).unwrap();
        for word in words.clone() {
            assert_eq!(decode(&patterson, &word).as_ref(), leaders.get(&times(&h, &word)));
        }
    }
    leaders.len()
}

#[test]
fn exactly_the_cosets_within_t_errors_decode() {
    assert_eq!(check_every_word::<3>(&[1, 1, 1], &[2, 0, 3, 1]), 1 + 4 + 6);
    let code = irreducible_code::<4>(13, 2);
    assert_eq!(check_every_word::<4>(&code.g, &code.support), 1 + 13 + 78);
    let code = irreducible_code::<4>(14, 3);
    assert_eq!(check_every_word::<4>(&code.g, &code.support), 1 + 14 + 91 + 364);
}

/// Here many syndromes have no inverse. g is x(x + 1)(x + z), then that times x + z + 1.
#[test]
fn a_reducible_g_decodes_as_far() {
    let support: Vec<_> = (4..16).collect();
    assert_eq!(check_every_word::<4>(&[0, 2, 3, 1], &support), 1 + 12 + 66 + 220);
    assert_eq!(check_every_word::<4>(&[0, 6, 7, 0, 1], &support), 1 + 12 + 66 + 220 + 495);
}

/// With ≥ in Euclid's loop, weight t does not decode, nor does t − 1 if t is odd.
#[test]
fn euclid_stops_as_soon_as_the_degree_reaches_half_of_t() {
    for t in [8, 9] {
        let (rng, code) = (&mut rng(), irreducible_code::<8>(256, t));
        let patterson = patterson(Backend::current(), &code);
        for weight in [t - 1, t].repeat(50) {
            let error = error(rng, &code, weight, 0);
            assert_eq!(decode(&patterson, &error), Some(places(&error)));
        }
    }
}

#[test]
fn roots_become_places_in_the_support() {
    let code = irreducible_code::<8>(200, 8);
    let patterson = patterson(Backend::current(), &code);
    for j in 1..200 {
        let mut error = vec![0; 200];
        (error[j - 1], error[j]) = (1, 1);
        assert_eq!(decode(&patterson, &error), Some(vec![j as u32 - 1, j as u32]));
    }
}

#[test]
fn an_inverse_syndrome_of_x_is_one_error_at_the_element_zero() {
    let (rng, code) = (&mut rng(), irreducible_code::<8>(256, 9));
    let word = add(&codeword(rng, &code), &error(rng, &code, 1, 1));
    let found = decode(&patterson(Backend::current(), &code), &word);
    assert_eq!(found, Some(vec![place_of_zero(&code) as u32]));
}

#[test]
fn a_zero_syndrome_is_no_error_and_skips_the_other_steps() {
    let (rng, code) = (&mut rng(), irreducible_code::<8>(256, 8));
    let (patterson, codeword) = (patterson(Backend::current(), &code), codeword(rng, &code));
    assert!(places(&codeword).len() > 16);
    for (weight, steps) in [(0, &Patterson::STEPS[..1]), (1, &Patterson::STEPS)] {
        let (error, mut laps) = (error(rng, &code, weight, 0), Vec::new());
        let found = patterson
            .decode(&pack(&add(&codeword, &error)), Roots::Fft, &mut |name| laps.push(name));
        assert_eq!((found, &laps[..]), (Some(places(&error)), steps));
    }
}

/// At t = 3 many words with t + 1 errors are close to another codeword. At t = 8 hardly any is,
/// though two thirds of their locators have a root.
#[test]
fn a_locator_that_does_not_split_is_a_failure_not_a_hang_or_a_wrong_error() {
    for (t, expected_failures) in [(3, 200..280), (8, 300..301)] {
        let (rng, code) = (&mut rng(), irreducible_code::<8>(256, t));
        let h = field::<8>().binary_checks(&code.g, &code.support);
        let (patterson, mut failures) = (patterson(Backend::current(), &code), 0);
        for _ in 0..300 {
            let mut word = error(rng, &code, t + 1, 0);
            match decode(&patterson, &word) {
                None => failures += 1,
                Some(found) => {
                    found.iter().for_each(|&j| word[j as usize] ^= 1);
                    assert!(found.len() <= t && !times(&h, &word).contains(&1));
                }
            }
        }
        assert!(expected_failures.contains(&failures), "{failures} failures at t = {t}");
    }
}

#[test]
fn bad_codes_are_refused_with_the_reason() {
    let (g, support) = (&[1, 1, 1][..], &[0, 1, 2, 3, 4][..]);
    for (m, g, support, reason) in [
        (1, g, support, "m must be"),
        (14, g, support, "m must be"),
        (3, &[], support, "degree"),
        (3, &[1, 1], support, "degree"),
        (13, &[1; 322], support, "degree"),
        (3, &[1, 1, 2], support, "not monic"),
        (3, &[8, 1, 1], support, "coefficient"),
        (3, g, &[0, 1, 2, 8], "support is outside"),
        (3, g, &[0, 1, 2, 1], "repeats"),
        (3, g, &[5; 70_000], "repeats"),
        (3, g, &[0, 1], "more than t"),
        (3, &[1; 9], &[0, 1, 2, 3], "more than t"),
        (3, &[0, 5, 1], support, "root"),
        (3, &[1, 0, 1, 0, 1], support, "repeated factor"),
    ] {
        let error = Patterson::new(Backend::current(), m, g, support).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_word_has_one_length_and_its_spare_bits_are_ignored() {
    let patterson = Patterson::new(Backend::current(), 3, &[1, 1, 1], &[0, 1, 2, 3, 4]).unwrap();
    let decode = |word| patterson.decode(word, Roots::Fft, &mut |_| ());
    assert_eq!([decode(&[]), decode(&[2, 0]), decode(&[0xe2])], [None, None, Some(vec![1])]);
    let shared: &(dyn std::fmt::Debug + Send + Sync) = &patterson;
    assert_eq!(format!("{shared:?}"), "Patterson { m: 3, n: 5, t: 2, .. }");
}
