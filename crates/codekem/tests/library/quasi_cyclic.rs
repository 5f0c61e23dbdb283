//! What is particular to HQC and BIKE.

use crate::{Failing, message, rng};
use codekem::kem::{self, Encapsulator, PublicKey, SecretKey};
use codekem::{Error, Scheme, Trust};
use std::collections::HashSet;

fn schemes() -> [Scheme; 6] {
    ["hqc-1", "hqc-3", "hqc-5", "bike-1", "bike-3", "bike-5"].map(|name| name.parse().unwrap())
}

#[test]
fn the_default_is_hqc_1() {
    assert_eq!((Scheme::DEFAULT.name(), Scheme::DEFAULT.revision()), ("hqc-1", "5.1"));
    assert!(
        Scheme::all()
            .filter(|scheme| scheme.trust() == Trust::Recommended)
            .eq(schemes()[..3].iter().copied())
    );
}

#[test]
fn damage_anywhere_gives_its_own_repeatable_secret() {
    for scheme in schemes() {
        let (pk, sk) = kem::generate(scheme, &mut rng()).unwrap();
        let (ct, ss) = pk.encapsulate(&mut rng()).unwrap();
        let mut seen = HashSet::from([ss.as_bytes().to_vec(), vec![0; 32]]);
        // The top bit of the first field's last byte is padding.
        let first_field =
            scheme.public_key_len() - if scheme.name().starts_with("hqc") { 32 } else { 0 };
        let flipped = [0, first_field - 1, first_field, ct.len() - 17, ct.len() - 1].map(|at| {
            let mut damaged = ct.clone();
            damaged[at] ^= 0x80;
            damaged
        });
        for damaged in flipped.into_iter().chain([vec![0; ct.len()], vec![0xff; ct.len()]]) {
            let secret = sk.decapsulate(&damaged).unwrap();
            assert_eq!(sk.prepare().decapsulate(&damaged).unwrap(), secret);
            assert!(seen.insert(secret.as_bytes().to_vec()), "{scheme}");
        }
    }
}

#[test]
fn bad_input_is_named() {
    for scheme in schemes() {
        let (pk, sk) = kem::generate(scheme, &mut rng()).unwrap();
        let sizes = |expected| format!("should have {expected} bytes, but has 7");
        assert!(message(sk.decapsulate(&[0; 7])).contains(&sizes(scheme.ciphertext_len())));
        assert!(
            message(PublicKey::from_bytes(scheme, &[0; 7])).contains(&sizes(pk.as_bytes().len()))
        );
        assert!(
            message(SecretKey::from_bytes(scheme, &[0; 7])).contains(&sizes(sk.as_bytes().len()))
        );
        assert!(
            message(PublicKey::from_bytes(scheme, &vec![0xff; scheme.public_key_len()]))
                .contains("padding")
        );
        assert_eq!(pk.encapsulate(&mut Failing(0, rng())).err(), Some(Error::Randomness));
    }
    let [hqc_1, hqc_3, hqc_5, bike_1, ..] = schemes();
    for (scheme, len) in [(hqc_1, 2321), (hqc_3, 4602), (hqc_5, 7333)] {
        assert!(message(SecretKey::from_bytes(scheme, &vec![0; len])).contains("older revision"));
    }
    let mut key = kem::generate(bike_1, &mut rng()).unwrap().1.as_bytes().to_vec();
    key[2000] ^= 1;
    assert!(message(SecretKey::from_bytes(bike_1, &key)).contains("wrong weight"));
}

#[test]
fn pieces_and_any_offset_give_the_same_bytes() {
    for scheme in schemes() {
        let (pk, sk) = kem::generate(scheme, &mut rng()).unwrap();
        let (ct, ss) = pk.encapsulate(&mut rng()).unwrap();
        for size in [1, 7, 4096] {
            let (mut stream, mut out) =
                (Encapsulator::new(scheme, &mut rng()).unwrap(), vec![0; ct.len()]);
            pk.as_bytes().chunks(size).for_each(|piece| stream.update(piece).unwrap());
            assert!(stream.finish(&mut out).unwrap() == ss && out == ct);
        }
        for offset in 0..64 {
            let [pk, sk, mut ct] =
                [pk.as_bytes(), sk.as_bytes(), &ct].map(|bytes| [&vec![0; offset], bytes].concat());
            let [mut public, mut secret] =
                [scheme.prepared_public_key_len(), scheme.prepared_key_len()]
                    .map(|len| vec![0; offset + len]);
            let mut pk = PublicKey::from_bytes(scheme, &pk[offset..]).unwrap();
            pk.prepare_in(&mut public[offset..]).unwrap();
            assert_eq!(pk.encapsulate_into(&mut rng(), &mut ct[offset..]).unwrap(), ss);
            let sk = SecretKey::from_bytes(scheme, &sk[offset..])
                .unwrap()
                .prepare_in(&mut secret[offset..])
                .unwrap();
            assert_eq!(sk.decapsulate(&ct[offset..]).unwrap(), ss);
        }
    }
}

#[test]
fn threads_race_to_load_one_key() {
    for scheme in schemes() {
        let (pk, sk) = kem::generate(scheme, &mut rng()).unwrap();
        let exchange = || {
            let (ct, ss) = pk.encapsulate(&mut codekem::SysRng).unwrap();
            assert_eq!(sk.decapsulate(&ct).unwrap(), ss);
        };
        std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(exchange)));
    }
}
