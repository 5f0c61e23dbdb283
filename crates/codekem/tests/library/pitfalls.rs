//! Guards that hold for every family alike. `docs/internals/pitfalls.md` lists them with the
//! others.

use crate::{SMALL, message, rng};
use codekem::kem::{self, Buffers, Encapsulator, PreparedKey, SecretKey, SharedSecret};
use codekem::{Identity, KeyPair, Recipient, Scheme, open, seal};
use rand::Rng;
use std::collections::HashSet;
use std::marker::PhantomData;

const FAMILIES: [Scheme; 3] = [Scheme::DEFAULT, Scheme::named("bike-1").unwrap(), SMALL];

#[test]
fn every_stored_form_names_a_revision_that_it_refuses() {
    for scheme in FAMILIES {
        let identity = Identity::from_seed(scheme, &[1; 32]);
        let keys = identity.expand();
        let sealed = seal(keys.recipient(), b"", b"", &mut rng()).unwrap();
        let label = format!("{scheme}/next");
        let revised = |bytes: &[u8]| {
            let body = &bytes[3 + usize::from(bytes[2])..];
            [&bytes[..2], &[label.len() as u8], label.as_bytes(), body].concat()
        };
        let ours = scheme.revision();
        let expected = format!("revision next of {scheme}, but this release implements {ours}");
        for found in [
            message(Identity::from_bytes(&revised(identity.as_bytes()))),
            message(Recipient::from_bytes(&revised(keys.recipient().as_bytes()))),
            message(open(&keys, &revised(&sealed), b"")),
        ] {
            assert!(found.contains(&expected), "{found}");
        }
    }
}

#[test]
fn noise_and_the_wrong_key_give_a_secret_and_no_error() {
    let rng = &mut rng();
    for scheme in FAMILIES {
        let [(_, ours), (theirs, _)] = [(); 2].map(|()| kem::generate(scheme, rng).unwrap());
        let mut seen = HashSet::from([vec![0; 32]]);
        for _ in 0..20 {
            let (ciphertext, sent) = theirs.encapsulate(rng).unwrap();
            let mut noise = ciphertext.clone();
            rng.fill_bytes(&mut noise);
            let received = [ciphertext, noise].map(|bytes| ours.decapsulate(&bytes).unwrap());
            for secret in received.iter().chain([&sent]) {
                assert!(seen.insert(secret.as_bytes().to_vec()), "{scheme}");
            }
        }
    }
}

/// The tests of the Goppa codes do the same for Classic McEliece.
#[test]
fn keys_are_made_at_any_offset() {
    for scheme in &FAMILIES[..2] {
        let (scheme, seed) = (*scheme, vec![3; scheme.seed_len()]);
        let expected = kem::from_seed(scheme, &seed).unwrap();
        for offset in 0..64 {
            let lengths = [scheme.public_key_len(), scheme.secret_key_len(), scheme.scratch_len()];
            let mut buffers = lengths.map(|len| vec![0; offset + len]);
            let [public, secret, scratch] = buffers.each_mut().map(|buffer| &mut buffer[offset..]);
            let made = kem::from_seed_in(scheme, &seed, Buffers { public, secret, scratch });
            let (pk, sk) = made.unwrap();
            assert!(pk == expected.0 && sk.as_bytes() == expected.1.as_bytes(), "{scheme}");
        }
    }
}

/// `Probe::<T>::IS_CLONE` is the inherent constant where that exists, and otherwise the trait's.
struct Probe<T>(PhantomData<T>);

trait Otherwise {
    const IS_CLONE: bool = false;
}

impl<T> Otherwise for Probe<T> {}

impl<T: Clone> Probe<T> {
    const IS_CLONE: bool = true;
}

/// `Copy` implies `Clone`.
#[test]
fn no_secret_can_be_cloned() {
    macro_rules! clonable {
        ($($type:ty),*) => {
            [$(Probe::<$type>::IS_CLONE.then_some(stringify!($type))),*]
                .into_iter().flatten().collect::<Vec<_>>()
        };
    }
    // The recipient is the control.
    let found =
        clonable!(Recipient, Identity, KeyPair, SecretKey, PreparedKey, SharedSecret, Encapsulator);
    assert_eq!(found, ["Recipient"]);
    #[cfg(feature = "research")]
    assert_eq!(clonable!(codekem::research::SecretKey), [""; 0]);
    #[cfg(feature = "rustcrypto")]
    {
        use codekem::rustcrypto::{DecapsulationKey, McEliece348864f};
        assert_eq!(clonable!(DecapsulationKey<McEliece348864f>), [""; 0]);
    }
}
