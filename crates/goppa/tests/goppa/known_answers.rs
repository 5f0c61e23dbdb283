use crate::{key_pair, params};
use codekem_arch::Backend;
use codekem_goppa::mceliece::{decapsulate, decapsulate_prepared, encapsulate, prepare};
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
        let ss = encapsulate(backend, params, &pk, &mut rng, &mut ct).unwrap();
        digest.update([&Sha256::digest(&pk)[..], &Sha256::digest(&sk), &ct, &ss].concat());

        let mut prepared = vec![0; params.prepared_key_len()];
        prepare(backend, params, &sk, &mut prepared);
        let decap = |ct: &[u8]| {
            let secret = decapsulate(backend, params, &sk, ct).unwrap();
            assert_eq!(decapsulate_prepared(backend, params, &prepared, ct), Ok(secret));
            secret
        };
        assert_eq!(decap(&ct), ss, "{name} on {}", backend.name());
        ct[0] ^= 1;
        digest.update(decap(&ct));
    }
    hex::encode(digest.finalize())
}

#[test]
fn all_twenty_sets_give_the_known_answers() {
    let lines = include_str!("known-answers.txt").lines().filter(|line| !line.starts_with('#'));
    let expected: Vec<_> = lines.map(|line| line.split_once(' ').unwrap()).collect();
    assert_eq!(expected.len(), 20);
    for backend in Backend::available() {
        for (name, expected) in &expected {
            assert_eq!(digest(backend, name), *expected, "{name} on {}", backend.name());
        }
    }
}
