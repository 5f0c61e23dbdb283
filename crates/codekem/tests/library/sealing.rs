use crate::{Failing, SMALL, message, rng};
use codekem::kem::Buffers;
use codekem::{Error, Identity, KeyPair, Recipient, Scheme, open, open_into, seal, seal_into};

fn keys(byte: u8) -> KeyPair<'static> {
    Identity::from_seed(SMALL, &[byte; 32]).expand()
}

#[test]
fn every_scheme_seals_and_opens_through_its_stored_forms() {
    for scheme in Scheme::all() {
        let identity = Identity::generate(scheme, &mut rng()).unwrap();
        let keys = Identity::from_bytes(identity.as_bytes()).unwrap().expand();
        let recipient = Recipient::from_bytes(keys.recipient().as_bytes()).unwrap().into_owned();
        assert_eq!(
            (&recipient, recipient.as_bytes().len()),
            (keys.recipient(), scheme.recipient_len())
        );
        for text in [&b""[..], &[7; 1000]] {
            let sealed = seal(&recipient, text, b"context", &mut rng()).unwrap();
            assert_eq!(
                (Scheme::of_sealed(&sealed), sealed.len()),
                (Ok(scheme), text.len() + scheme.seal_overhead())
            );
            assert_eq!(*open(&keys, &sealed, b"context").unwrap(), text);
        }
    }
}

/// Follows `docs/reference/formats.md`, with none of the library's hybrid code.
#[test]
fn the_documented_format_is_the_real_one() {
    use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};
    use sha3::{Digest, Sha3_256};
    use shake::{ExtendableOutput, Shake256};
    use x_wing::{Decapsulate, Decapsulator, KeyExport};

    let header = |kind: &[u8]| [kind, b"\x01\x12mceliece348864f/r4"].concat();
    let identity = [header(b"I"), vec![5; 32]].concat();
    let seed = |component: &[u8]| {
        let mut seed = [0; 32];
        Shake256::digest_xof([b"codekem seed\0", component, b"\0", &identity].concat(), &mut seed);
        seed
    };
    let (pk, sk) = codekem::kem::from_seed(SMALL, &seed(b"code")).unwrap();
    let x_wing = x_wing::DecapsulationKey::from(seed(b"x-wing"));
    let recipient = [&header(b"R"), pk.as_bytes(), &x_wing.encapsulation_key().to_bytes()].concat();
    assert_eq!(Identity::from_seed(SMALL, &[5; 32]).as_bytes(), identity);
    assert!(keys(5).recipient().as_bytes() == recipient);

    let sealed = seal(keys(5).recipient(), b"hello", b"context", &mut rng()).unwrap();
    let (ciphertexts, body) = sealed.strip_prefix(&header(b"S")[..]).unwrap().split_at(96 + 1120);
    let key = Sha3_256::digest(
        [
            sk.decapsulate(&ciphertexts[..96]).unwrap().as_bytes(),
            &x_wing.decapsulate_slice(&ciphertexts[96..]).unwrap(),
            &Sha3_256::digest(ciphertexts),
            &Sha3_256::digest(&recipient),
            b"codekem key\0",
            &header(b"S"),
        ]
        .concat(),
    );
    let mut text = *b"hello";
    let tag = ChaCha20Poly1305::new(&key).encrypt_inout_detached(
        &[0; 12].into(),
        b"context",
        text.as_mut_slice().into(),
    );
    assert_eq!([&text[..], &tag.unwrap()].concat(), body);
}

#[test]
fn nothing_else_opens() {
    let (keys, other) = (keys(1), keys(2));
    let sealed = seal(keys.recipient(), b"plain text", b"a", &mut rng()).unwrap();
    assert_eq!(open(&other, &sealed, b"a"), Err(Error::Unopenable));
    assert_eq!(open(&keys, &sealed, b"b"), Err(Error::Unopenable));
    assert_eq!(open(&keys, &[&sealed[..], &[0]].concat(), b"a"), Err(Error::Unopenable));
    for i in 0..sealed.len() {
        assert!(open(&keys, &sealed[..i], b"a").is_err());
        let (mut damaged, mut out) = (sealed.clone(), [0; 10]);
        damaged[i] ^= 1 << (i % 8);
        assert!(open_into(&keys, &damaged, b"a", &mut out).is_err());
        assert!(!out.starts_with(b"plain") && !out.ends_with(b"text"));
    }
}

#[test]
fn foreign_input_is_named() {
    let identity = Identity::from_seed(SMALL, &[1; 32]);
    let (keys, bytes) = (identity.expand(), identity.as_bytes());
    let recipient = keys.recipient().as_bytes();
    let edited = |bytes: &[u8], at: usize, new: &[u8]| {
        [&bytes[..at], new, &bytes[at + new.len()..]].concat()
    };
    let other = Identity::from_seed("mceliece348864pcf".parse().unwrap(), &[1; 32]).expand();
    let sealed = seal(other.recipient(), b"", b"", &mut rng()).unwrap();
    let cases = [
        (
            message(Identity::from_bytes(recipient)),
            "not a valid identity: it is a recipient, which is public",
        ),
        (
            message(Recipient::from_bytes(bytes)),
            "not a valid recipient: it is an identity, which is secret",
        ),
        (message(Identity::from_bytes(b"hello")), "it is not codekem's"),
        (message(Identity::from_bytes(&bytes[..9])), "it is cut short"),
        (message(Identity::from_bytes(&bytes[..52])), "identity should have 53 bytes, but has 52"),
        (message(Identity::from_bytes(&edited(bytes, 1, &[2]))), "format version 2"),
        (
            message(Identity::from_bytes(&edited(bytes, 3, b"x"))),
            r#"unknown scheme "xceliece348864f""#,
        ),
        (
            message(Identity::from_bytes(&edited(bytes, 20, b"5"))),
            "revision r5 of mceliece348864f, but this release implements r4",
        ),
        (message(Recipient::from_bytes(&recipient[..999])), "but has 999"),
        (
            message(Recipient::from_bytes(&edited(recipient, recipient.len() - 99, &[0xff; 3]))),
            "ML-KEM key",
        ),
        (
            message(open(&keys, &sealed, b"")),
            "the message is for mceliece348864pcf, but the key is for mceliece348864f",
        ),
    ];
    for (found, expected) in cases {
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn the_callers_buffers_serve_for_all() {
    let lengths = [SMALL.recipient_len(), SMALL.secret_key_len(), SMALL.scratch_len()];
    let [public, secret, scratch] = &mut lengths.map(|len| vec![0; len]);
    let keys = Identity::from_seed(SMALL, &[1; 32])
        .expand_in(Buffers { public, secret, scratch })
        .unwrap();

    let mut buffer = [0; SMALL.seal_overhead() + 9];
    assert!(
        message(seal_into(keys.recipient(), &[0; 10], b"", &mut rng(), &mut buffer))
            .contains("buffer")
    );
    let sealed = seal_into(keys.recipient(), b"hello", b"", &mut rng(), &mut buffer).unwrap();
    assert_eq!(sealed, seal(self::keys(1).recipient(), b"hello", b"", &mut rng()).unwrap());
    assert!(message(open_into(&keys, sealed, b"", &mut [0; 4])).contains("should have 5 bytes"));
    assert_eq!(open_into(&keys, sealed, b"", &mut [0; 9]).unwrap(), b"hello");
}

#[test]
fn no_request_for_randomness_may_fail() {
    let keys = keys(1);
    let attempt = |requests| seal(keys.recipient(), b"", b"", &mut Failing(requests, rng()));
    let needed = (0..).take_while(|&requests| attempt(requests) == Err(Error::Randomness)).count();
    assert!(needed >= 2 && attempt(needed) == seal(keys.recipient(), b"", b"", &mut rng()));
}
