use crate::{decapsulate, decapsulate_prepared, encapsulate, key_pair, params};
use codekem_arch::Backend;
use codekem_goppa::mceliece::prepare;
use codekem_kat::Drbg;
use rand::Rng;
use sha2::{Digest, Sha256};

fn digest(backend: Backend, name: &str) -> String {
    let params = &params(name);
    let mut digest = Sha256::new();
    for seed in codekem_kat::seeds().take(3) {
        let mut rng = Drbg::new(&seed);
        let mut delta = [0; 32];
        rng.fill_bytes(&mut delta);
        let (pk, sk) = key_pair(backend, params, &delta);
        let mut ct = vec![0; params.ciphertext_len()];
        let ss = encapsulate(backend, params, &pk, &mut rng, &mut ct);
        digest.update([&Sha256::digest(&pk)[..], &Sha256::digest(&sk), &ct, &ss].concat());

        let mut prepared = vec![0; params.prepared_key_len()];
        prepare(backend, params, &sk, &mut prepared);
        let decap = |ct: &[u8]| {
            let secret = decapsulate(backend, params, &sk, ct).unwrap();
            assert_eq!(decapsulate_prepared(backend, params, &prepared, ct), secret);
            secret
        };
        assert_eq!(decap(&ct), ss, "{name} on {}", backend.name());
        ct[0] ^= 1;
        digest.update(decap(&ct));
    }
    hex::encode(digest.finalize())
}

/// Checks the sets that `wanted` picks, says what passed, and gives their number.
fn check_every_back_end(wanted: impl Fn(&str) -> bool) -> usize {
    let lines = include_str!("known-answers.txt").lines().filter(|line| !line.starts_with('#'));
    let answers = lines.map(|line| line.split_once(' ').unwrap());
    let expected: Vec<_> = answers.filter(|(name, _)| wanted(name)).collect();
    for backend in Backend::available() {
        for (name, expected) in &expected {
            assert_eq!(digest(backend, name), *expected, "{name} on {}", backend.name());
            println!("known answers of {name} on {}", backend.name());
        }
    }
    expected.len()
}

#[test]
fn all_twenty_sets_give_the_known_answers() {
    assert_eq!(check_every_back_end(|_| true), 20);
}

#[test]
#[ignore = "a share of the other test, for an emulator: cargo xtask test aarch64"]
fn emulated_sets_give_the_known_answers() {
    let sets = ["mceliece348864", "mceliece460896pcf", "mceliece6960119f"];
    assert_eq!(check_every_back_end(|name| sets.contains(&name)), sets.len());
}
