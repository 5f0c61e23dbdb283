//! Keys and messages of format version 1. They must open for ever: never regenerate them.

use crate::rng;
use codekem::{Identity, Recipient, Scheme, open, seal};

const MESSAGE: &[u8] = b"Format version 1.\n";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_identity_opens_its_message() {
    for name in ["v1", "v1-hqc", "v1-bike"] {
        let keys = Identity::from_bytes(&fixture(&format!("{name}.identity"))).unwrap().expand();
        let sealed = fixture(&format!("{name}.sealed"));
        assert_eq!(*open(&keys, &sealed, b"fixture").unwrap(), MESSAGE, "{name}");
    }
}

#[test]
fn each_recipient_seals_to_its_identity() {
    for name in ["v1-hqc", "v1-bike"] {
        let keys = Identity::from_bytes(&fixture(&format!("{name}.identity"))).unwrap().expand();
        let stored = fixture(&format!("{name}.recipient"));
        assert_eq!(keys.recipient().as_bytes(), stored, "{name}");
        let sealed = seal(&Recipient::from_bytes(&stored).unwrap(), MESSAGE, b"", &mut rng());
        assert_eq!(*open(&keys, &sealed.unwrap(), b"").unwrap(), MESSAGE, "{name}");
    }
}

/// A line has an identity and its recipient's fingerprint, since most recipients are too long to
/// keep. A new scheme needs a new line.
#[test]
fn an_identity_of_every_scheme_gives_the_same_recipient() {
    let mut unseen: Vec<_> = Scheme::all().collect();
    for line in String::from_utf8(fixture("v1-fingerprints.txt")).unwrap().lines() {
        let (identity, fingerprint) = line.split_once(' ').unwrap();
        let keys = Identity::from_bytes(&hex::decode(identity).unwrap()).unwrap().expand();
        assert_eq!(hex::encode(keys.recipient().fingerprint()), fingerprint, "{keys:?}");
        unseen.retain(|&scheme| scheme != keys.scheme());
    }
    assert_eq!(unseen, []);
}
