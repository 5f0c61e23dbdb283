use super::{TOYS, in_mode, keys, text};
use crate::{Failing, message, rng};
use codekem::Error;
use codekem::research::{self, Encryptor, Label, Mode, Options, PublicKey, Scheme, SecretKey};
use codekem_kat::FromFn;
use rand::RngExt;

#[test]
fn impossible_parameters_are_refused_with_the_reason() {
    for (scheme, reason) in [
        ("qcmdpc-mceliece-4800:w=88", "must be odd"),
        ("qcmdpc-mceliece-4800:w=91", "multiple of n0"),
        ("qcmdpc-mceliece-4800:n0=5", "2, 3 or 4"),
        ("qcmdpc-niederreiter-4801:r=4000000000", "131072"),
        ("qcmdpc-niederreiter-4801:t=0", "t must be"),
        ("qcmdpc-mceliece:r=4800", "needs r, w and t"),
        ("qcmdpc-mceliece-4800:m=3", "n0, r, w and t"),
        ("goppa-mceliece:m=10,t=103", "mt"),
        ("goppa-mceliece:m=99,t=3", "13"),
        ("goppa-mceliece:n=4294967295,t=3", "13"),
        ("goppa-mceliece:m=10,n=1025,t=3", "2^m"),
        ("goppa-mceliece:m=13,t=321", "320"),
        ("goppa-mceliece:m=8,t=-1", "whole number"),
        ("goppa-mceliece", "needs t"),
        ("goppa-niederreiter-2048-50:key=textbook", "only goppa-mceliece"),
        ("goppa-mceliece:", "written as"),
        ("hqc-1", "unknown scheme"),
    ] {
        let error = message(scheme.parse::<Scheme>());
        assert!(error.contains(reason), "{scheme}: {error}");
    }
}

#[test]
fn every_tiny_code_works_or_is_refused() {
    let goppa = (2..=5).flat_map(|m| (1..=1 << m).map(move |n| (m, n))).flat_map(|(m, n)| {
        let families = ["mceliece:key=textbook,", "mceliece:", "niederreiter:"];
        (1..7).flat_map(move |t| families.map(|family| format!("goppa-{family}m={m},n={n},t={t}")))
    });
    let mdpc = (8..40).flat_map(|r| {
        ["mceliece", "niederreiter"].map(|family| format!("qcmdpc-{family}:r={r},w=6,t=1"))
    });
    let mut worked = 0;
    for scheme in goppa.chain(mdpc).filter_map(|scheme| scheme.parse::<Scheme>().ok()) {
        let Ok((public, secret)) = research::generate(scheme, Options::new(), &mut rng()) else {
            continue;
        };
        let ciphertext = public.encrypt(b"ab", Options::new(), &mut rng()).unwrap();
        match secret.decrypt(&ciphertext, Options::new()) {
            Ok(message) => worked += usize::from(*message == b"ab"),
            Err(_) => assert!(scheme.family().starts_with("qcmdpc"), "{scheme}"),
        }
    }
    assert!(worked > 150, "{worked}");
}

#[test]
fn a_file_of_the_wrong_kind_is_named() {
    let (public, secret) = keys(TOYS[0]);
    let ciphertext = public.encrypt(b"", Options::new(), &mut rng()).unwrap();
    let bytes = public.to_bytes();
    let edited = |from: &str, to: &str| {
        let (label, body) = Label::split(&bytes).unwrap();
        let line = format!("{label}\n").replace(from, to);
        message(PublicKey::from_bytes(&[line.as_bytes(), body].concat()))
    };
    let other = keys(TOYS[2]).1;
    for (error, reason) in [
        (message(PublicKey::from_bytes(&secret.to_bytes())), "it is a secret key"),
        (message(SecretKey::from_bytes(&bytes)), "it is a public key"),
        (message(SecretKey::from_bytes(&ciphertext)), "it is a ciphertext"),
        (message(PublicKey::from_bytes(b"")), "does not start with"),
        (message(PublicKey::from_bytes(&bytes[..bytes.len() - 1])), "should have"),
        (edited("/1", "/2"), "format version 2"),
        (edited("\n", "\r\n"), "line ends"),
        (edited("t=9", "t=09"), "first line is damaged"),
        (edited("w=33", "w=36"), "must be odd"),
        (message(other.decrypt(&ciphertext, Options::new())), "another scheme"),
        (message(secret.decrypt(&ciphertext, in_mode(Mode::Textbook))), "another mode"),
        (
            message(secret.decrypt(&ciphertext, in_mode(Mode::Hybrid))),
            "is for QC-MDPC Niederreiter",
        ),
        (
            message(secret.decrypt(&ciphertext, Options::new().decoder("fft".parse().unwrap()))),
            "another family",
        ),
    ] {
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(format!("{secret:?}"), format!("SecretKey {{ scheme: {}, .. }}", TOYS[0]));
}

#[test]
fn a_damaged_key_is_refused_or_never_gives_a_wrong_message() {
    let mut rng = rng();
    for (public, secret) in TOYS[..4].iter().map(|scheme| keys(scheme)) {
        let good = public.encrypt(b"message", Options::new(), &mut rng).unwrap();
        for _ in 0..300 {
            let mut damaged = [public.to_bytes(), secret.to_bytes().to_vec()];
            for bytes in &mut damaged {
                let at = rng.random_range(0..bytes.len());
                bytes[at] ^= 1 << rng.random_range(0..8);
            }
            let by_public = PublicKey::from_bytes(&damaged[0]).and_then(|public| {
                secret
                    .decrypt(&public.encrypt(b"message", Options::new(), &mut rng)?, Options::new())
            });
            let by_secret = SecretKey::from_bytes(&damaged[1])
                .and_then(|key| key.decrypt(&good, Options::new()));
            assert!([by_public, by_secret].iter().flatten().all(|message| **message == b"message"));
        }
    }
}

#[test]
fn a_cut_textbook_ciphertext_is_an_error() {
    for (public, secret) in TOYS[..5].iter().map(|scheme| keys(scheme)) {
        let good = public.encrypt(&text(300), in_mode(Mode::Textbook), &mut rng()).unwrap();
        for len in 0..good.len() {
            assert!(secret.decrypt(&good[..len], in_mode(Mode::Textbook)).is_err());
        }
        let endless = [&good[..good.len() - 8], &[0xff; 8]].concat();
        assert_eq!(secret.decrypt(&endless, in_mode(Mode::Textbook)), Err(Error::Undecryptable));
    }
}

#[test]
fn failed_or_stuck_randomness_is_an_error() {
    let (failed, stuck) = (|| Failing(0, rng()), || FromFn(|bytes: &mut [u8]| bytes.fill(0)));
    for (public, _) in TOYS[..4].iter().map(|scheme| keys(scheme)) {
        let keys = research::generate(public.scheme(), Options::new(), &mut failed());
        assert_eq!(keys.err(), Some(Error::Randomness));
        assert_eq!(public.encrypt(b"", Options::new(), &mut failed()), Err(Error::Randomness));
    }
    let (public, _) = keys(TOYS[0]);
    assert!(research::generate(public.scheme(), Options::new(), &mut stuck()).is_err());
    // Bytes were lost, so the stream must not go on.
    let mut encryptor = Encryptor::new(&public, Options::new());
    assert_eq!(encryptor.update(b"a", &mut stuck()), Err(Error::Randomness));
    assert_eq!(encryptor.finish(&mut rng()), Err(Error::Randomness));
}
