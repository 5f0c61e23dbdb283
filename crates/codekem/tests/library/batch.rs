use crate::{Failing, SMALL, message, rng};
use codekem::{Error, Scheme, kem};
use rand::{Rng, RngExt};

/// Batches give what single calls give, and take as many random bytes.
fn check(name: &str, counts: &[usize]) {
    let (pk, sk) = kem::generate(name.parse().unwrap(), &mut rng()).unwrap();
    for &count in counts {
        let (together, apart) = (&mut rng(), &mut rng());
        let sent = pk.encapsulate_batch(count, together).unwrap();
        let expected = Vec::from_iter((0..count).map(|_| pk.encapsulate(apart).unwrap()));
        assert!(sent == expected, "{count} of {name}");
        assert_eq!(together.next_u64(), apart.next_u64());

        let mut ciphertexts = Vec::from_iter(sent.iter().map(|(ciphertext, _)| ciphertext.clone()));
        for (i, ciphertext) in ciphertexts.iter_mut().enumerate() {
            let (anywhere, last) = (apart.random_range(0..ciphertext.len()), ciphertext.len() - 1);
            match i % 23 {
                1 | 2 => ciphertext[anywhere] ^= 1,
                5 => ciphertext[last] ^= 0x80,
                8 => ciphertext.fill(0),
                13 => apart.fill_bytes(&mut ciphertext[..90]),
                21 => ciphertext.truncate(anywhere),
                _ => {}
            }
        }
        let received = sk.decapsulate_batch(&ciphertexts);
        assert!(
            received.iter().eq(&Vec::from_iter(ciphertexts.iter().map(|it| sk.decapsulate(it))))
        );
        assert!(
            received.iter().zip(&sent).step_by(23).all(|(it, sent)| it.as_ref() == Ok(&sent.1))
        );
    }
}

#[test]
fn hqc_and_bike() {
    check("hqc-1", &[0, 1, 23, 24, 31, 257]);
    check("hqc-3", &[30]);
    check("hqc-5", &[30]);
    check("bike-1", &[0, 3, 22]);
}

#[test]
fn mceliece() {
    check("mceliece348864f", &[0, 1, 63, 67, 256, 257, 330, 670]);
    for name in ["460896pcf", "6688128f", "6960119f", "6960119pcf", "8192128pcf"] {
        check(&format!("mceliece{name}"), &[147]);
    }
}

#[test]
fn failures_are_errors() {
    for scheme in [Scheme::DEFAULT, SMALL] {
        let (pk, _) = kem::generate(scheme, &mut rng()).unwrap();
        for requests in [0, 1] {
            let failed = pk.encapsulate_batch(257, &mut Failing(requests, rng()));
            assert_eq!(failed.err(), Some(Error::Randomness));
        }
        assert!(message(pk.encapsulate_batch(usize::MAX, &mut rng())).contains("memory"));
    }
    let (pk, _) = kem::generate(SMALL, &mut rng()).unwrap();
    let stuck = &mut codekem_kat::FromFn(|bytes: &mut [u8]| bytes.fill(0));
    assert_eq!(pk.encapsulate_batch(256, stuck).err(), Some(Error::Randomness));
}
