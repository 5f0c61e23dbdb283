//! Keys and ciphertexts of format version 1, which must open in every later release.

use super::in_mode;
use crate::rng;
use codekem::research::{PublicKey, SecretKey};

const MESSAGE: &[u8] = b"Stored by format version 1.\n";

#[test]
fn stored_keys_and_ciphertexts_open() {
    for name in [
        "qcmdpc-mceliece",
        "qcmdpc-niederreiter",
        "goppa-mceliece",
        "goppa-mceliece-sgp",
        "goppa-niederreiter",
    ] {
        let read = |extension: &str| {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/research-v1");
            std::fs::read(format!("{folder}/{name}.{extension}")).unwrap()
        };
        let public = PublicKey::from_bytes(&read("pub")).unwrap();
        let secret = SecretKey::from_bytes(&read("key")).unwrap();
        for &mode in secret.scheme().modes() {
            let fresh = public.encrypt(MESSAGE, in_mode(mode), &mut rng()).unwrap();
            for ciphertext in [read(mode.name()), fresh] {
                assert_eq!(*secret.decrypt(&ciphertext, in_mode(mode)).unwrap(), MESSAGE, "{name}");
            }
        }
    }
}
