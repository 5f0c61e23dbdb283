use crate::{Failing, SMALL, message, rng};
use codekem::kem::{self, Buffers, Encapsulator, PublicKey, SecretKey};
use codekem::{Error, Identity, Scheme};
use codekem_kat::FromFn;

#[test]
fn schemes_are_found_by_name() {
    assert_eq!(Scheme::all().filter(|scheme| scheme.name().starts_with("mceliece")).count(), 20);
    for scheme in Scheme::all() {
        assert_eq!(scheme.name().parse(), Ok(scheme));
        assert_eq!(scheme.name().to_uppercase().parse(), Ok(scheme));
    }
    assert_eq!(message("rot13\n".parse::<Scheme>()), r#"unknown scheme "rot13\n""#);
}

#[test]
fn a_secret_key_gives_its_public_key() {
    for scheme in Scheme::all().filter(|scheme| scheme.public_key_len() < 300_000) {
        let (pk, sk) = kem::generate(scheme, &mut rng()).unwrap();
        assert_eq!(SecretKey::from_bytes(scheme, sk.as_bytes()).unwrap().public_key(), Ok(pk));
    }
    let mut damaged = kem::generate(SMALL, &mut rng()).unwrap().1.as_bytes().to_vec();
    damaged[0] ^= 1;
    let derived = SecretKey::from_bytes(SMALL, &damaged).unwrap().public_key();
    assert_eq!(message(derived), "not a valid secret key: it does not fit its seed");
}

#[test]
fn the_callers_buffers_give_the_same_bytes() {
    let (pk, sk) = kem::generate(SMALL, &mut rng()).unwrap();
    let (ct, ss) = pk.encapsulate(&mut rng()).unwrap();

    let lengths = [
        SMALL.public_key_len(),
        SMALL.secret_key_len(),
        SMALL.scratch_len(),
        SMALL.prepared_key_len(),
        96,
    ];
    let [public, secret, scratch, prepared, ciphertext] = &mut lengths.map(|len| vec![0; len + 5]);
    {
        let (pk_in, sk_in) =
            kem::generate_in(SMALL, &mut rng(), Buffers { public, secret, scratch }).unwrap();
        assert!(pk_in == pk && sk_in.as_bytes() == sk.as_bytes());
        assert_eq!(pk_in.encapsulate_into(&mut rng(), ciphertext).unwrap(), ss);
        assert_eq!(ciphertext[..96], ct);
        assert_eq!(sk_in.prepare_in(prepared).unwrap().decapsulate(&ct).unwrap(), ss);
    }
    assert!([secret, scratch, prepared].iter().all(|buffer| buffer.iter().all(|&byte| byte == 0)));
}

#[test]
fn wrong_lengths_are_named() {
    let (pk, sk) = kem::from_seed(SMALL, &[1; 32]).unwrap();
    let cases = [
        (message(kem::from_seed(SMALL, &[1; 31])), "seed should have 32 bytes, but has 31"),
        (
            message(PublicKey::from_bytes(SMALL, sk.as_bytes())),
            "public key should have 261120 bytes, but has 6492",
        ),
        (
            message(SecretKey::from_bytes(SMALL, &[])),
            "secret key should have 6492 bytes, but has 0",
        ),
        (message(sk.decapsulate(&[0; 97])), "ciphertext should have 96 bytes, but has 97"),
        (
            message(sk.prepare().decapsulate(&[0; 95])),
            "ciphertext should have 96 bytes, but has 95",
        ),
        (
            message(pk.encapsulate_into(&mut rng(), &mut [0; 95])),
            "ciphertext's buffer should have 96 bytes",
        ),
        (message(sk.prepare_in(&mut [0; 95])), "prepared key's buffer should have"),
    ];
    for (found, expected) in cases {
        assert!(found.contains(expected), "{found}");
    }
    for (short, name) in
        ["public key's buffer", "secret key's buffer", "scratch buffer"].into_iter().enumerate()
    {
        let mut lengths = [SMALL.public_key_len(), SMALL.secret_key_len(), SMALL.scratch_len()];
        lengths[short] -= 1;
        let [public, secret, scratch] = &mut lengths.map(|len| vec![0; len]);
        assert!(
            message(kem::from_seed_in(SMALL, &[1; 32], Buffers { public, secret, scratch }))
                .contains(name)
        );
    }
}

#[test]
fn a_stream_must_bring_exactly_the_key() {
    let (pk, sk) = kem::from_seed(SMALL, &[1; 32]).unwrap();
    let (most, last) = pk.as_bytes().split_at(261_119);
    let start = || {
        let mut stream = Encapsulator::new(SMALL, &mut rng()).unwrap();
        stream.update(most).unwrap();
        stream
    };
    assert!(message(start().finish(&mut [0; 96])).ends_with("but has 261119"));

    let (mut stream, mut ct) = (start(), [0; 96]);
    assert!(message(stream.update(&[0; 2])).ends_with("but has 261121"));
    stream.update(last).unwrap();
    assert_eq!(stream.finish(&mut ct), sk.decapsulate(&ct));
}

#[test]
fn set_padding_bits_are_refused() {
    let scheme = "mceliece6960119f".parse().unwrap();
    let mut pk = vec![0x0f; Scheme::public_key_len(scheme)];
    for row in [0, 700, 1546] {
        pk[677 * row + 676] = 0x20;
        assert!(message(PublicKey::from_bytes(scheme, &pk)).contains("padding"));
        let mut stream = Encapsulator::new(scheme, &mut rng()).unwrap();
        assert!(
            message(pk.chunks(1000).try_for_each(|piece| stream.update(piece))).contains("padding")
        );
        pk[677 * row + 676] = 0x1f;
    }
    assert!(PublicKey::from_bytes(scheme, &pk).is_ok());
}

#[test]
fn a_failed_or_stuck_generator_is_an_error() {
    let (pk, _) = kem::from_seed(SMALL, &[1; 32]).unwrap();
    let failing = &mut Failing(0, rng());
    assert_eq!(kem::generate(SMALL, failing).err(), Some(Error::Randomness));
    assert_eq!(Identity::generate(SMALL, failing).err(), Some(Error::Randomness));
    assert_eq!(pk.encapsulate(failing).err(), Some(Error::Randomness));
    for byte in [0, 0xff] {
        assert_eq!(
            pk.encapsulate(&mut FromFn(|bytes: &mut [u8]| bytes.fill(byte))).err(),
            Some(Error::Randomness)
        );
    }
}

#[test]
fn threads_share_one_key() {
    let (pk, sk) = kem::from_seed(SMALL, &[1; 32]).unwrap();
    let prepared = sk.prepare();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..200 {
                    let (ct, ss) = pk.encapsulate(&mut codekem::SysRng).unwrap();
                    assert!(
                        sk.decapsulate(&ct).unwrap() == ss
                            && prepared.decapsulate(&ct).unwrap() == ss
                    );
                }
            });
        }
    });
}

#[test]
fn debug_shows_no_secret() {
    let identity = Identity::from_seed(SMALL, &[1; 32]);
    let (pk, sk) = kem::from_seed(SMALL, &[1; 32]).unwrap();
    let (_, ss) = pk.encapsulate(&mut rng()).unwrap();
    let stream = Encapsulator::new(SMALL, &mut rng()).unwrap();
    let shown =
        format!("{identity:?} {:?} {sk:?} {:?} {ss:?} {stream:?}", identity.expand(), sk.prepare());
    assert_eq!(
        shown.replace(" { scheme: mceliece348864f, .. }", ""),
        "Identity KeyPair SecretKey PreparedKey SharedSecret { .. } Encapsulator"
    );
}

#[cfg(feature = "rustcrypto")]
#[test]
fn rustcrypto_traits_give_the_same_bytes() {
    use ::kem::{Encapsulate, FromSeed, KeyExport, TryDecapsulate, TryKeyInit};
    use codekem::rustcrypto::{EncapsulationKey, McEliece348864f};

    let test = || {
        let (pk, _) = kem::from_seed(SMALL, &[1; 32]).unwrap();
        let (dk, ek) = McEliece348864f::from_seed(&[1; 32].into());
        assert!(*ek.to_bytes() == *pk.as_bytes() && dk.to_bytes() == [1; 32]);
        assert_eq!(EncapsulationKey::new_from_slice(pk.as_bytes()).as_ref(), Ok(&ek));

        let ((ct, ss), expected) =
            (ek.encapsulate_with_rng(&mut rng()), pk.encapsulate(&mut rng()).unwrap());
        assert_eq!((&ct[..], &ss[..]), (&expected.0[..], expected.1.as_bytes()));
        assert_eq!(dk.try_decapsulate(&ct), Ok(ss));
        let shown = "DecapsulationKey(PreparedKey { scheme: mceliece348864f, .. })";
        assert_eq!(format!("{dk:?}"), shown);
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap().join().unwrap();
}

#[cfg(feature = "rustcrypto")]
#[test]
fn generic_code_over_rustcrypto_traits_takes_our_keys() {
    use ::kem::{Decapsulate, Encapsulate, Kem, TryDecapsulate};
    use codekem::rustcrypto::{Hqc1, McEliece348864f};

    fn infallible<K: Kem<DecapsulationKey: Decapsulate>>() {
        let (dk, ek) = K::generate_keypair_from_rng(&mut rng());
        let (ct, ss) = ek.encapsulate_with_rng(&mut rng());
        assert_eq!((dk.decapsulate(&ct), dk.decapsulate_slice(&ct).unwrap()), (ss.clone(), ss));
        assert!(dk.decapsulate_slice(&ct[1..]).is_err());
    }
    fn fallible<
        K: Kem<DecapsulationKey: TryDecapsulate<Error: From<std::array::TryFromSliceError>>>,
    >() {
        let (dk, ek) = K::generate_keypair_from_rng(&mut rng());
        let (ct, ss) = ek.encapsulate_with_rng(&mut rng());
        assert_eq!(dk.try_decapsulate_slice(&ct).unwrap(), ss);
        assert!(dk.try_decapsulate_slice(&ct[1..]).is_err());
    }
    infallible::<ml_kem::MlKem768>();
    infallible::<Hqc1>();
    fallible::<McEliece348864f>();
}

#[test]
fn a_key_that_is_generated_prepared_is_the_same_key() {
    for scheme in Scheme::all().filter(|&scheme| scheme.scratch_len() == 0 || scheme == SMALL) {
        let (public, secret) = kem::generate(scheme, &mut rng()).unwrap();
        let (same, prepared) = kem::generate_prepared(scheme, &mut rng()).unwrap();
        assert_eq!((&same, prepared.as_bytes()), (&public, secret.as_bytes()));
        let (ciphertext, sent) = public.encapsulate(&mut rng()).unwrap();
        assert_eq!(prepared.decapsulate(&ciphertext).unwrap(), sent);
    }
}
