use crate::reference::{Field, Reference, pack};
use crate::{SIZES, decapsulate, decapsulate_prepared, encapsulate, key_pair, params, written};
use codekem_arch::Backend;
use codekem_goppa::mceliece::{Encapsulator, Params, decapsulate_batch, generate, prepare};
use rand::{Rng, RngExt, SeedableRng, rngs::StdRng};
use std::collections::HashSet;

fn encap(backend: Backend, params: &Params, pk: &[u8], seed: u64) -> ([u8; 32], Vec<u8>) {
    let mut ct = vec![0; params.ciphertext_len()];
    (encapsulate(backend, params, pk, &mut StdRng::seed_from_u64(seed), &mut ct), ct)
}

fn batch(backend: Backend, params: &Params, sk: &[u8], cts: &[&[u8]]) -> Vec<[u8; 32]> {
    let (mut prepared, mut keys) = (vec![0; params.prepared_key_len()], Vec::new());
    prepare(backend, params, sk, &mut prepared);
    let scratch = &mut vec![0xa5; params.decapsulation_batch(cts.len()).1];
    decapsulate_batch(backend, params, &prepared, cts, scratch, &mut |key| keys.push(*key));
    keys
}

#[test]
fn the_library_agrees_with_the_reference() {
    for (name, pc, f) in [("mceliece348864", false, false), ("mceliece348864pcf", true, true)] {
        let (params, extension) = (&params(name), vec![(3, 1), (1, 1), (0, 2)]);
        let reference = Reference { field: Field::new(0x1009), n: 3488, t: 64, extension, pc, f };
        let keys = reference.seeded_key_gen(&[10; 32]);
        let mut answers: Vec<_> =
            (0..8).map(|seed| reference.encap(&keys, &mut StdRng::seed_from_u64(seed))).collect();

        // Errors of the wrong weight, and errors at and beside the support's zero.
        let zero = keys.alpha[..3488].iter().position(|&alpha| alpha == 0).unwrap();
        for weight in [0, 1, 62, 63, 64, 65, 128] {
            for first in [zero, zero + 1] {
                let mut e = vec![0; 3488];
                (0..weight).for_each(|i| e[(first + 27 * i) % 3488] = 1);
                let (key, ct) = reference.encode(&keys, &e);
                let answer = reference.decap(&keys, &ct);
                assert_eq!(answer == key, weight == 64);
                answers.push((answer, ct));
            }
        }

        for backend in Backend::available() {
            let (pk, sk) = key_pair(backend, params, &[10; 32]);
            assert!(pk == keys.h.iter().flat_map(|row| pack(&row[768..])).collect::<Vec<_>>());
            assert_eq!(sk[..32], keys.delta);
            for (seed, (key, ct)) in (0..).zip(&answers) {
                assert!(
                    seed >= 8
                        || encap(backend, params, &pk, seed)
                            == (key[..].try_into().unwrap(), ct.clone())
                );
                assert_eq!(decapsulate(backend, params, &sk, ct).unwrap()[..], *key);
            }
            let (keys, cts): (Vec<_>, Vec<_>) =
                answers.iter().map(|(key, ct)| (&key[..], &ct[..])).unzip();
            assert_eq!(batch(backend, params, &sk, &cts).concat(), keys.concat());
        }
    }
}

#[test]
fn back_ends_agree_over_many_seeds() {
    let rng = &mut StdRng::seed_from_u64(1);
    for (digits, _) in SIZES {
        let params = &params(&format!("{digits}f"));
        for _ in 0..if digits == "348864" { 30 } else { 2 } {
            let (seed, first): ([u8; 32], u32) = rng.random();
            let mut rubbish = vec![0; params.ciphertext_len()];
            rng.fill_bytes(&mut rubbish[..params.ciphertext_len() - 1]);
            let transcript = |backend| {
                let (pk, sk) = key_pair(backend, params, &seed);
                let exchanges: Vec<_> =
                    (0..20).map(|i| encap(backend, params, &pk, u64::from(first) + i)).collect();
                exchanges.iter().for_each(|(key, ct)| {
                    assert_eq!(decapsulate(backend, params, &sk, ct), Ok(*key))
                });
                (decapsulate(backend, params, &sk, &rubbish).unwrap(), exchanges, pk, sk)
            };
            assert_eq!(
                Backend::available().map(transcript).collect::<HashSet<_>>().len(),
                1,
                "{digits}"
            );
        }
    }
}

#[test]
fn every_flipped_bit_gives_its_own_repeatable_secret() {
    let (backend, params) = (Backend::current(), &params("mceliece6960119pcf"));
    let (pk, sk) = key_pair(backend, params, &[1; 32]);
    let (key, ct) = encap(backend, params, &pk, 1);
    let mut seen = HashSet::from([key, [0; 32]]);
    for bit in 0..8 * ct.len() {
        let mut damaged = ct.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let result = decapsulate(backend, params, &sk, &damaged);
        assert_eq!(result, decapsulate(backend, params, &sk, &damaged));
        assert_eq!(result.is_err(), (1547..1552).contains(&bit), "only padding is an error");
        assert!(result.is_err() || seen.insert(result.unwrap()));
    }
}

#[test]
fn any_bytes_serve_as_a_secret_key() {
    let rng = &mut StdRng::seed_from_u64(2);
    for (digits, _) in SIZES {
        let params = &params(digits);
        let mut random = vec![0; params.secret_key_len()];
        rng.fill_bytes(&mut random);
        for sk in [vec![0; random.len()], vec![0xff; random.len()], random] {
            let ct = vec![1; params.ciphertext_len()];
            let keys: HashSet<_> = Backend::available()
                .map(|backend| decapsulate(backend, params, &sk, &ct).unwrap())
                .chain(batch(Backend::current(), params, &sk, &[&ct]))
                .collect();
            assert_eq!(keys.len(), 1);
        }
    }
}

#[test]
fn pieces_of_any_size_give_the_same_bytes() {
    for (digits, _) in SIZES {
        let params = &params(&format!("{digits}pcf"));
        let (pk, _) = key_pair(Backend::current(), params, &[2; 32]);
        for backend in Backend::available() {
            for size in [1, 7, 4096, 100_001] {
                let mut state =
                    Encapsulator::new(backend, params, &mut StdRng::seed_from_u64(3)).unwrap();
                pk.chunks(size).for_each(|piece| state.update(piece).unwrap());
                let mut ct = vec![0; params.ciphertext_len()];
                assert_eq!(
                    (written(|key| state.finish(&mut ct, key)), ct),
                    encap(backend, params, &pk, 3)
                );
            }
        }
    }
}

#[test]
fn buffers_at_every_offset() {
    let params = &params("mceliece348864f");
    let expected = key_pair(Backend::current(), params, &[3; 32]);
    let exchange = encap(Backend::current(), params, &expected.0, 4);
    let lengths = [
        params.public_key_len(),
        params.secret_key_len(),
        params.scratch_len(),
        params.prepared_key_len(),
        params.ciphertext_len(),
    ];
    let mut buffers = lengths.map(|len| vec![0; len + 63]);
    for (backend, offset) in
        Backend::available().flat_map(|backend| (0..64).map(move |offset| (backend, offset)))
    {
        let [pk, sk, scratch, prepared, ct] = buffers.each_mut().map(|buffer| {
            let end = buffer.len() - 63 + offset;
            &mut buffer[offset..end]
        });
        generate(backend, params, &[3; 32], pk, sk, scratch);
        assert!(*pk == expected.0 && *sk == expected.1);
        assert_eq!(encapsulate(backend, params, pk, &mut StdRng::seed_from_u64(4), ct), exchange.0);
        prepare(backend, params, sk, prepared);
        assert_eq!(decapsulate(backend, params, sk, ct), Ok(exchange.0));
        assert_eq!(decapsulate_prepared(backend, params, prepared, ct), exchange.0);
    }
}
