//! Niederreiter without the KEM around it.

use super::{SMALL, checks, code, error, field, flip, params, seed, unpack};
use crate::reference::{Reference, pack, times};
use codekem_arch::Backend;
use codekem_goppa::research::niederreiter::{PublicKey, SecretKey, generate};
use codekem_goppa::research::{Params, extension};
use rand::{SeedableRng, rngs::StdRng};

pub fn key_pair(params: Params, number: u32) -> (PublicKey, SecretKey) {
    generate(Backend::current(), params, &seed(number), &mut |_| ()).unwrap()
}

#[test]
fn round_trips_in_every_field_and_at_the_papers_parameters() {
    let (backend, rng) = (Backend::current(), &mut StdRng::seed_from_u64(1));
    let named = [(11, 2048, 50), (12, 3307, 66), (13, 6960, 119), (13, 8192, 128), (13, 8192, 315)];
    for params in SMALL.into_iter().chain(named).map(params) {
        let (public, secret) = key_pair(params, 1);
        let public = PublicKey::from_bytes(backend, params, &public.to_bytes()).unwrap();
        let secret = SecretKey::from_bytes(backend, params, &secret.to_bytes()).unwrap();
        for _ in 0..10 {
            let error = error(rng, params.n(), params.t());
            let decrypted = secret.decrypt(&public.encrypt(&error), &mut |_| ());
            assert_eq!(decrypted, Some(error), "{params:?}");
        }
    }
}

#[test]
fn a_seed_gives_the_public_key_of_classic_mceliece() {
    let sizes = [(12, 3488, 64), (13, 4608, 96), (13, 6688, 128), (13, 6960, 119), (13, 8192, 128)];
    for (size, (name, _)) in sizes.into_iter().zip(crate::SIZES) {
        let (expected, _) = crate::key_pair(Backend::current(), &crate::params(name), &seed(2));
        assert!(key_pair(params(size), 2).0.to_bytes() == expected, "{name}");
    }
}

#[test]
fn other_sizes_follow_the_same_steps() {
    for size @ (m, n, t) in SMALL.into_iter().chain([(11, 2048, 50)]) {
        let extension = extension(params(size)).iter().map(|&(i, c)| (i, c.into())).collect();
        let reference = Reference { field: field(m), n, t, extension, pc: false, f: false };
        let expected = reference.seeded_key_gen(&seed(3));
        let rows: Vec<_> = expected.h.iter().flat_map(|row| pack(&row[m * t..])).collect();
        let expected_code = (expected.g, expected.alpha[..n].to_vec());
        for backend in Backend::available() {
            let (public, secret) = generate(backend, params(size), &seed(3), &mut |_| ()).unwrap();
            assert!(public.to_bytes() == rows, "{size:?}");
            assert_eq!(code(params(size), &secret.to_bytes()), expected_code);
        }
    }
}

#[test]
fn the_syndrome_goes_in_the_first_coordinates_and_not_the_last() {
    let rng = &mut StdRng::seed_from_u64(4);
    for params in SMALL.map(params) {
        let (n, k) = (params.n(), params.k());
        let (public, secret) = key_pair(params, 4);
        let (checks, error) = (checks(params, &secret.to_bytes()), error(rng, n, params.t()));
        let syndrome = unpack(&public.encrypt(&error), n - k);
        let expected = times(&checks, &flip(vec![0; n], &error));
        assert_eq!(times(&checks, &[syndrome, vec![0; k]].concat()), expected);
    }
}

#[test]
fn an_error_at_element_zero_survives_reversing_the_locator() {
    let rng = &mut StdRng::seed_from_u64(5);
    for params in [(3, 8, 2), (8, 256, 8), (9, 512, 9)].map(params) {
        for backend in Backend::available() {
            let (public, secret) = generate(backend, params, &seed(5), &mut |_| ()).unwrap();
            let (_, support) = code(params, &secret.to_bytes());
            let zero = support.iter().position(|&alpha| alpha == 0).unwrap() as u32;
            let mut errors = std::iter::repeat_with(|| error(rng, params.n(), params.t()));
            let error = errors.find(|error| error.contains(&zero)).unwrap();
            assert_eq!(secret.decrypt(&public.encrypt(&error), &mut |_| ()), Some(error));
        }
    }
}

#[test]
fn only_errors_of_weight_t_and_well_formed_syndromes_decrypt() {
    let rng = &mut StdRng::seed_from_u64(6);
    let (public, secret) = key_pair(params((10, 777, 13)), 6);
    for weight in 0..30 {
        let error = error(rng, 777, weight);
        let decrypted = secret.decrypt(&public.encrypt(&error), &mut |_| ());
        assert_eq!(decrypted, (weight == 13).then_some(error));
    }
    // But for its padding, the first is the syndrome of 13 errors.
    let padded = pack(&flip(vec![0; 131], &Vec::from_iter(118..131)));
    for bad in [padded, vec![], vec![0; 16], vec![0; 18], vec![0; 2000]] {
        assert_eq!(secret.decrypt(&bad, &mut |_| ()), None);
    }
}

#[test]
fn key_generation_takes_about_three_and_a_half_attempts() {
    let mut attempts = 0;
    for number in 0..400 {
        let count = &mut |step| attempts += usize::from(step == "systematic form");
        generate(Backend::current(), params((8, 256, 9)), &seed(number), count).unwrap();
    }
    // 400 / 0.2888 is 1385, with a standard deviation of 58.
    assert!((1150..1620).contains(&attempts), "{attempts}");
}
