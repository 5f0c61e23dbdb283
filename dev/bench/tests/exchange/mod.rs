//! Keys and ciphertexts pass both ways between codekem and an independent implementation.
//!
//! Each family's test is a program of its own, because liboqs and `pqcrypto` export the same
//! symbols.

use codekem::kem::{self, PublicKey, SecretKey};
use codekem::{Scheme, SysRng};

/// A public and a secret key, or a ciphertext and its secret.
pub type Pair = (Vec<u8>, Vec<u8>);

/// With each side's keys in turn: each decapsulates the other's ciphertexts, and both reject
/// a damaged one with the same secret.
pub fn exchange(
    scheme: Scheme,
    their_keys: Pair,
    encap: impl Fn(&[u8]) -> Pair,
    decap: impl Fn(&Pair, &[u8]) -> Vec<u8>,
) {
    let (pk, sk) = kem::generate(scheme, &mut SysRng).unwrap();
    for keys in [their_keys, (pk.as_bytes().to_vec(), sk.as_bytes().to_vec())] {
        let (pk, sk) = &keys;
        let ours = |ct: &[u8]| SecretKey::from_bytes(scheme, sk).unwrap().decapsulate(ct).unwrap();
        for i in 0..10 {
            let (ct, secret) = encap(pk);
            assert_eq!(ours(&ct).as_bytes(), secret, "{scheme}");

            let (mut ct, secret) =
                PublicKey::from_bytes(scheme, pk).unwrap().encapsulate(&mut SysRng).unwrap();
            assert_eq!(decap(&keys, &ct), secret.as_bytes(), "{scheme}");

            ct[i * (scheme.ciphertext_len() - 1) / 9] ^= 1;
            assert_ne!(ours(&ct), secret, "{scheme}");
            assert_eq!(ours(&ct).as_bytes(), decap(&keys, &ct), "{scheme}");
        }
    }
}
