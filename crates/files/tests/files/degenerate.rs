//! Public keys to which anyone could decrypt.

use base64ct::{Base64, Encoding};
use bech32::{Bech32, ByteIterExt, Fe32IterExt, Hrp};
use codekem_files::Recipients;
use curve25519_dalek::constants::EIGHT_TORSION;
use hpke::kem::{MlKem768P256, XWing};
use hpke::{Kem, Serializable};

fn bech32(prefix: &str, bytes: &[u8]) -> String {
    let prefix = Hrp::parse(prefix).unwrap();
    bytes.iter().copied().bytes_to_fes().with_checksum::<Bech32>(&prefix).chars().collect()
}

fn ssh(kind: &str, fields: &[&[u8]]) -> String {
    let string = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let wire: Vec<u8> = [kind.as_bytes()].iter().chain(fields).flat_map(|it| string(it)).collect();
    format!("{kind} {}", Base64::encode_string(&wire))
}

fn assert_refused(key: &str, cause: &str) {
    let error = Recipients::default().read("f", key.as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with("f, line 1: ") && error.contains(cause), "{error}");
}

#[test]
fn points_of_low_order_are_refused_in_every_kind_of_key() {
    let ours = codekem::Identity::from_seed(codekem::Scheme::DEFAULT, &[1; 32]).expand();
    let hybrid = XWing::derive_keypair(&[1; 32]).1.to_bytes();
    for point in EIGHT_TORSION {
        assert_refused(&ssh("ssh-ed25519", &[point.compress().as_bytes()]), "low order");
        for top_bit in [0, 0x80] {
            let mut u = point.to_montgomery().to_bytes();
            u[31] |= top_bit;
            for (prefix, key) in
                [("age", &u[..]), ("age1pq", &hybrid), ("age1codekem", ours.recipient().as_bytes())]
            {
                assert_refused(
                    &bech32(prefix, &[&key[..key.len() - 32], &u].concat()),
                    "low order",
                );
            }
        }
    }
    assert_refused(&bech32("age1tag", &[0; 33]), "no valid key");
}

#[test]
fn an_ml_kem_key_of_zeros_is_refused() {
    let hybrid = XWing::derive_keypair(&[1; 32]).1.to_bytes().to_vec();
    let tagged = MlKem768P256::derive_keypair(&[1; 32]).1.to_bytes().to_vec();
    for (prefix, mut key) in [("age1pq", hybrid), ("age1tagpq", tagged)] {
        Recipients::default().read("f", bech32(prefix, &key).as_bytes()).unwrap();
        key[..1152].fill(0);
        assert_refused(&bech32(prefix, &key), "degenerate");
    }
}

#[test]
fn rsa_keys_that_hide_nothing_are_refused() {
    // 2^2048 - 1, which 3 divides.
    let modulus = [&[0][..], &[0xff; 256]].concat();
    assert_refused(&ssh("ssh-rsa", &[&[1], &modulus]), "exponent");
    assert_refused(&ssh("ssh-rsa", &[&[1, 0, 0], &modulus]), "exponent");
    assert_refused(&ssh("ssh-rsa", &[&[1, 0, 1], &modulus]), "small factor");
}
