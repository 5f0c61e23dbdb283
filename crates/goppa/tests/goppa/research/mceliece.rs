//! McEliece, in both forms of key.

use super::{SMALL, checks, error, flip, numbers, params, random_bits, seed, unpack};
use crate::reference::{pack, times};
use codekem_arch::Backend;
use codekem_goppa::research::Params;
use codekem_goppa::research::mceliece::{Form, PublicKey, SecretKey, generate};
use codekem_goppa::research::patterson::Roots;
use rand::{SeedableRng, rngs::StdRng};

pub const FORMS: [Form; 2] = [Form::Systematic, Form::Textbook];

pub fn key_pair(params: Params, form: Form, number: u32) -> (PublicKey, SecretKey) {
    generate(Backend::current(), params, form, &seed(number), &mut |_| ()).unwrap()
}

/// A matrix of the documented format, as its columns.
fn columns(bytes: &[u8], k: usize, count: usize) -> Vec<Vec<usize>> {
    unpack(bytes, k * count).chunks(k).map(Vec::from).collect()
}

/// All n columns of the public generator matrix.
fn generator(params: Params, form: Form, public: &PublicKey) -> Vec<Vec<usize>> {
    let (n, k) = (params.n(), params.k());
    if form == Form::Textbook {
        return columns(&public.to_bytes(), k, n);
    }
    let identity = (0..k as u32).map(|i| flip(vec![0; k], &[i]));
    columns(&public.to_bytes(), k, n - k).into_iter().chain(identity).collect()
}

/// Uses keys that have been through their bytes.
fn check_round_trips(params: Params, form: Form, weights: impl Iterator<Item = usize>) {
    let (backend, rng) = (Backend::current(), &mut StdRng::seed_from_u64(1));
    let (public, secret) = key_pair(params, form, 1);
    let public = PublicKey::from_bytes(backend, params, form, &public.to_bytes()).unwrap();
    let secret = SecretKey::from_bytes(backend, params, form, &secret.to_bytes()).unwrap();
    for weight in weights {
        let (message, error) =
            (pack(&random_bits(rng, params.k())), error(rng, params.n(), weight));
        let ciphertext = public.encrypt(&message, &error, &mut |_| ());
        for roots in [Roots::Fft, Roots::Trace] {
            let (decrypted, found) = secret.decrypt(&ciphertext, roots, &mut |_| ()).unwrap();
            assert_eq!((&*decrypted, &found), (&message, &error), "{params:?} {form:?}");
        }
    }
}

#[test]
fn round_trips_at_every_weight_in_every_field() {
    for (size, form) in SMALL.into_iter().flat_map(|size| FORMS.map(|form| (size, form))) {
        check_round_trips(params(size), form, 0..=size.2);
    }
}

#[test]
fn round_trips_at_the_papers_parameters() {
    let small = [27, 31, 51, 81].map(|t| (11, 2048, t));
    let large = [41, 62, 101].map(|t| (12, 4096, t));
    for size in small.into_iter().chain(large).chain([(13, 8192, 315)]) {
        for form in FORMS {
            check_round_trips(params(size), form, [size.2 - 1, size.2].into_iter());
        }
    }
}

#[test]
fn a_ciphertext_is_the_message_times_the_public_matrix_plus_the_error() {
    let rng = &mut StdRng::seed_from_u64(2);
    for (params, form) in SMALL.into_iter().flat_map(|size| FORMS.map(|form| (params(size), form)))
    {
        let (expected_public, expected_secret) = key_pair(params, form, 2);
        let matrix = generator(params, form, &expected_public);
        for backend in Backend::available() {
            let (public, secret) = generate(backend, params, form, &seed(2), &mut |_| ()).unwrap();
            assert_eq!(public.to_bytes(), expected_public.to_bytes());
            assert_eq!(secret.to_bytes(), expected_secret.to_bytes());
            let (message, error) =
                (random_bits(rng, params.k()), error(rng, params.n(), params.t()));
            let ciphertext = public.encrypt(&pack(&message), &error, &mut |_| ());
            assert_eq!(ciphertext, pack(&flip(times(&matrix, &message), &error)));
            assert_eq!(secret.decrypt(&ciphertext, Roots::Fft, &mut |_| ()).unwrap().1, error);
        }
    }
}

#[test]
fn the_message_is_the_last_k_coordinates_of_a_goppa_codeword() {
    let rng = &mut StdRng::seed_from_u64(3);
    for params in SMALL.map(params) {
        let (public, secret) = key_pair(params, Form::Systematic, 3);
        let message = random_bits(rng, params.k());
        let word = unpack(&public.encrypt(&pack(&message), &[], &mut |_| ()), params.n());
        assert_eq!(word[params.n() - params.k()..], message);
        assert!(!times(&checks(params, &secret.to_bytes()), &word).contains(&1));
    }
}

#[test]
fn the_textbook_secret_key_holds_p_and_the_inverse_of_s() {
    let rng = &mut StdRng::seed_from_u64(4);
    let params = params((8, 251, 9));
    let (n, k, t) = (params.n(), params.k(), params.t());
    let (public, secret) = key_pair(params, Form::Textbook, 4);
    let bytes = secret.to_bytes();
    let (places, inverse) = bytes[2 * (t + n)..].split_at(2 * n);

    let message = random_bits(rng, k);
    let word = unpack(&public.encrypt(&pack(&message), &[], &mut |_| ()), n);
    let codeword: Vec<_> = numbers(places).into_iter().map(|place| word[place]).collect();
    assert!(!times(&checks(params, &bytes), &codeword).contains(&1));
    assert!(times(&checks(params, &bytes), &word).contains(&1), "P moves something");
    assert_ne!(codeword[n - k..], message, "S changes something");
    assert_eq!(times(&columns(inverse, k, k), &codeword[n - k..]), message);
}

#[test]
fn dependent_columns_are_swapped_and_not_retried() {
    for number in 0..20 {
        let mut attempts = 0;
        let count = &mut |step| attempts += usize::from(step == "systematic form");
        generate(Backend::current(), params((8, 256, 9)), Form::Systematic, &seed(number), count)
            .unwrap();
        assert_eq!(attempts, 1);
    }
}

#[test]
fn only_the_systematic_key_has_the_two_megabytes_of_the_codesign_paper() {
    let params = params((13, 8192, 315));
    assert_eq!(params.k(), 4097);
    assert_eq!(PublicKey::len(params, Form::Systematic), 2_097_152);
    assert_eq!(PublicKey::len(params, Form::Textbook), 4_195_328);
}

#[test]
fn too_many_errors_and_malformed_ciphertexts_are_refused() {
    let (params, rng) = (params((10, 777, 13)), &mut StdRng::seed_from_u64(5));
    for form in FORMS {
        let (public, secret) = key_pair(params, form, 5);
        let message = pack(&random_bits(rng, params.k()));
        let good = public.encrypt(&message, &error(rng, 777, 13), &mut |_| ());
        let mut padded = good.clone();
        padded[97] |= 2;
        let mut bad = vec![padded, vec![], good[1..].to_vec(), [&good[..], &[0]].concat()];
        bad.extend((14..30).map(|w| public.encrypt(&message, &error(rng, 777, w), &mut |_| ())));
        for roots in [Roots::Fft, Roots::Trace] {
            assert!(secret.decrypt(&good, roots, &mut |_| ()).is_some());
            assert!(bad.iter().all(|word| secret.decrypt(word, roots, &mut |_| ()).is_none()));
        }
    }
}

#[test]
fn each_step_of_the_papers_tables_is_named() {
    let ((public, secret), mut steps) = (key_pair(params((6, 64, 5)), Form::Textbook, 6), vec![]);
    let ciphertext = public.encrypt(&[1; 5], &[3, 4, 5], &mut |step| steps.push(step));
    secret.decrypt(&ciphertext, Roots::Fft, &mut |step| steps.push(step)).unwrap();
    assert_eq!(
        steps.join(", "),
        "matrix multiplication, add error, undo P, syndrome, inverse, square root, key equation, \
         root finding, correct the codeword, truncation, undo S"
    );
}
