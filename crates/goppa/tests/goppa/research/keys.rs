//! What the two schemes share: parameters, the randomness of keys, and damaged keys.

use super::mceliece::FORMS;
use super::{SMALL, code, error, field, numbers, params, random_bits};
use crate::reference::pack;
use codekem_arch::Backend;
use codekem_goppa::research::mceliece::{self, Form};
use codekem_goppa::research::patterson::Roots;
use codekem_goppa::research::{Params, extension, niederreiter};
use codekem_math::polynomial::is_irreducible;
use rand::{SeedableRng, rngs::StdRng};
use shake::{ExtendableOutput, Shake256, Update, XofReader};
use std::collections::HashMap;

#[test]
fn impossible_parameters_are_refused_with_the_reason() {
    for ((m, n, t), reason) in [
        ((2, 4, 1), "m must"),
        ((14, 9000, 10), "m must"),
        ((usize::MAX, 9000, 10), "m must"),
        ((8, 256, 1), "t must"),
        ((13, 8192, 321), "t must"),
        ((8, 256, usize::MAX), "t must"),
        ((8, 257, 4), "at most 2^m"),
        ((8, 256, 32), "mt must"),
        ((8, 0, 2), "mt must"),
    ] {
        assert!(Params::new(m, n, t).unwrap_err().contains(reason), "{m} {n} {t}");
    }
    assert_eq!(params((13, 4161, 320)).k(), 1);
}

#[test]
fn secret_keys_can_cross_threads() {
    fn shared<T: Send + Sync>(key: &T, len: fn(&T) -> usize) -> usize {
        std::thread::scope(|scope| scope.spawn(|| len(key)).join().unwrap())
    }
    let params = params((5, 27, 2));
    let key = super::mceliece::key_pair(params, Form::Textbook, 0).1;
    assert_eq!(shared(&key, |key| key.to_bytes().len()), 4 + 4 * 27 + 37 + 32);
    let key = super::niederreiter::key_pair(params, 0).1;
    assert_eq!(shared(&key, |key| key.to_bytes().len()), 4 + 2 * 27);
}

/// Whether a monic polynomial has a monic factor of degree 1 or 2, by trial division.
fn has_small_factor(m: usize, f: &[usize]) -> bool {
    let field = field(m);
    let divides = |[b, c]: [usize; 2]| {
        let step =
            |[high, low]: [usize; 2], &next| [low ^ field.mul(high, b), next ^ field.mul(high, c)];
        f.iter().rev().fold([0, 0], step) == [0, 0]
    };
    (0..1 << m)
        .any(|b| field.eval(f, b) == 0 || f.len() > 3 && (0..1 << m).any(|c| divides([b, c])))
}

/// With t = 4, a third of the polynomials without a root are reducible.
#[test]
fn goppa_polynomials_are_irreducible_and_not_just_free_of_roots() {
    let params = params((5, 32, 4));
    let secret_key = |number| super::niederreiter::key_pair(params, number).1.to_bytes();
    assert!((0..100).all(|number| !has_small_factor(5, &code(params, &secret_key(number)).0)));

    // (x² + x + 1)² and (x² + x + 1)(x² + z·x + z²) have no root in GF(32).
    for g in [[1, 0, 1, 0, 1], [4, 6, 7, 3, 1]] {
        assert!((0..32).all(|x| field(5).eval(&g, x) != 0));
        let mut bytes = secret_key(0);
        (0..4).for_each(|i| bytes[2 * i] = g[i] as u8);
        let key = niederreiter::SecretKey::from_bytes(Backend::current(), params, &bytes);
        assert!(key.err().unwrap().contains("irreducible"));
    }
}

#[test]
fn the_extension_is_the_first_irreducible_candidate() {
    let tabulated = [(11, 50), (11, 51), (12, 62), (12, 66), (13, 315)];
    for (m, t) in [(3, 2), (4, 2), (4, 3), (5, 4), (5, 5), (6, 4), (6, 5), (8, 4)]
        .into_iter()
        .chain(tabulated)
    {
        let candidate = |i: usize| {
            let bits = |first| (first..16).step_by(t - 1).map(|j| (i + (i >> m)) >> j & 1);
            let middle = (0..t - 1).map(|first| bits(first).rfold(0, |sum, bit| sum << 1 | bit));
            [i % (1 << m)].into_iter().chain(middle).chain([1]).collect::<Vec<_>>()
        };
        let irreducible = |f: &Vec<usize>| match t {
            ..=5 => !has_small_factor(m, f),
            _ => is_irreducible(m, &Vec::from_iter(f.iter().map(|&c| c as u16))),
        };
        let mut f = (1..1 << 12).map(candidate).find(irreducible).unwrap();
        extension(params((m, 1 << m, t))).iter().for_each(|&(i, c)| f[i] ^= usize::from(c));
        assert!(f[..t].iter().all(|&c| c == 0), "m = {m}, t = {t}");
    }
}

/// Binary coefficients alone would not do for some of these.
#[test]
fn every_small_degree_has_an_extension() {
    for params in (3..=13).flat_map(|m| (2..=18).flat_map(move |t| Params::new(m, 1 << m, t))) {
        assert!(extension(params).iter().all(|&(_, c)| c >> params.m() == 0), "{params:?}");
    }
}

/// Drawing j from [0, i), as the FPGA paper prints, would never leave an item in its place.
#[test]
fn the_support_and_p_are_unbiased_permutations() {
    const KEYS: u32 = 1600;
    let mut counts = HashMap::<_, u32>::new();
    for number in 0..KEYS {
        let bytes =
            super::mceliece::key_pair(params((3, 8, 2)), Form::Textbook, number).1.to_bytes();
        for cell in numbers(&bytes[4..][..32]).into_iter().enumerate() {
            *counts.entry(cell).or_default() += 1;
        }
    }
    // Each count has a mean of 200 and a standard deviation of 13.
    assert_eq!(counts.len(), 2 * 8 * 8);
    assert!(counts.values().all(|count| (145..255).contains(count)), "{counts:?}");
}

/// `bytes` with one bit flipped, for each bit; and with a byte too few, too many, or none.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let flipped = (0..8 * bytes.len()).map(|bit| {
        let mut bytes = bytes.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    flipped.chain([bytes[1..].to_vec(), [bytes, &[0]].concat(), vec![]])
}

#[test]
fn a_damaged_secret_key_is_refused_or_fails_cleanly() {
    let (backend, params) = (Backend::current(), params((8, 101, 9)));
    let rng = &mut StdRng::seed_from_u64(1);
    let (message, error) = (pack(&random_bits(rng, params.k())), error(rng, 101, 9));
    for form in FORMS {
        let (public, secret) = super::mceliece::key_pair(params, form, 1);
        let (ciphertext, mut accepted) = (public.encrypt(&message, &error, &mut |_| ()), 0);
        for bytes in damaged(&secret.to_bytes()) {
            let Ok(key) = mceliece::SecretKey::from_bytes(backend, params, form, &bytes) else {
                continue;
            };
            accepted += 1;
            let decrypted = key.decrypt(&ciphertext, Roots::Trace, &mut |_| ());
            assert!(decrypted.is_none_or(|(decrypted, _)| *decrypted == message));
        }
        assert_eq!(accepted == 0, form == Form::Textbook);
    }

    let (public, secret) = super::niederreiter::key_pair(params, 1);
    let syndrome = public.encrypt(&error);
    for bytes in damaged(&secret.to_bytes()) {
        if let Ok(key) = niederreiter::SecretKey::from_bytes(backend, params, &bytes) {
            assert!(key.decrypt(&syndrome, &mut |_| ()).is_none_or(|found| found == error));
        }
    }
}

#[test]
fn a_textbook_key_is_checked_even_if_its_checksum_is_right() {
    let (params, form) = (params((5, 27, 2)), Form::Textbook);
    let good = super::mceliece::key_pair(params, form, 2).1.to_bytes();
    let (places, body) = (4 + 2 * 27, good.len() - 32);
    for (at, byte, reason) in [
        (0, good[0], None),
        (places, good[places + 2], Some("the secret key's P is not a permutation")),
        (places, 27, Some("the secret key's P is not a permutation")),
        (body - 1, 0x80, Some("a padding bit of the secret key is set")),
        (4, good[6], Some("the secret key's support is not n distinct field elements")),
    ] {
        let (mut bytes, mut state) = (good.clone(), Shake256::default());
        bytes[at] = byte;
        state.update(&[&[66], &bytes[..body]].concat());
        state.finalize_xof().read(&mut bytes[body..]);
        let key = mceliece::SecretKey::from_bytes(Backend::current(), params, form, &bytes);
        assert_eq!(key.err(), reason);
    }
}

#[test]
fn a_public_key_is_refused_just_for_its_length_or_padding() {
    let backend = Backend::current();
    for params in SMALL[..5].iter().copied().map(params) {
        let (n, k) = (params.n(), params.k());
        for (form, bits) in FORMS.into_iter().zip([k * (n - k), k * n]) {
            let good = super::mceliece::key_pair(params, form, 3).0.to_bytes();
            let accepted = damaged(&good).filter(|bytes| {
                let key = mceliece::PublicKey::from_bytes(backend, params, form, bytes);
                key.is_ok_and(|key| key.to_bytes() == *bytes)
            });
            assert_eq!(accepted.count(), bits);
        }
        let good = super::niederreiter::key_pair(params, 3).0.to_bytes();
        let read =
            |bytes: &Vec<u8>| niederreiter::PublicKey::from_bytes(backend, params, bytes).is_ok();
        assert_eq!(damaged(&good).filter(read).count(), k * (n - k));
    }
}
