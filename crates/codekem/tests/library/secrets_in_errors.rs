//! No error repeats a secret that was put in the wrong place.

use crate::message;
use codekem::{Error, Identity, Scheme};

/// Fails if either form of the error has a `z`, which the secrets here are made of.
#[track_caller]
fn withheld<T>(result: Result<T, Error>) -> String {
    let error = result.err().expect("the call should fail");
    assert!(!format!("{error} {error:?}").contains('z'), "{error:?}");
    error.to_string()
}

#[test]
fn a_name_as_long_as_a_secret_is_withheld() {
    let longest = "z".repeat(31);
    assert_eq!(message(longest.parse::<Scheme>()), format!("unknown scheme {longest:?}"));
    for len in [32, 33, 256, 260] {
        let found = withheld("z".repeat(len).parse::<Scheme>());
        assert_eq!(found, "unknown scheme (too long to be a name)");
    }
}

#[cfg(feature = "research")]
#[test]
fn a_colon_does_not_make_a_name_of_a_secret() {
    use codekem::research::{Decoder, Scheme};
    for at in 0..=32 {
        let secret: String = (0..32).map(|i| if i == at { ':' } else { 'z' }).collect();
        assert!(withheld(secret.parse::<Scheme>()).contains("too long"));
        withheld(secret.parse::<Decoder>());
    }
    let mistyped = "qcmdpc-mcelice:n0=2,r=4800,w=90,t=84".parse::<Scheme>();
    assert_eq!(message(mistyped), r#"unknown scheme "qcmdpc-mcelice""#);
}

#[test]
fn a_damaged_label_does_not_show_the_seed() {
    let identity = Identity::from_seed(Scheme::DEFAULT, &[b'z'; 32]);
    let mut bytes = identity.as_bytes().to_vec();
    for len in bytes[2] + 1..=bytes[2] + 32 {
        bytes[2] = len;
        assert!(withheld(Identity::from_bytes(&bytes)).contains("no room for a seed"));
    }
}
