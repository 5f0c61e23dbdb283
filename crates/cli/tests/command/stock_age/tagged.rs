//! Tagged recipients, whose secret keys live in hardware. A stand-in for that, written from the
//! specification, must open stock age's stanzas and ours alike.

use base64::prelude::{BASE64_STANDARD_NO_PAD as BASE64, Engine};
use bech32::{Bech32, ByteIterExt, Fe32IterExt, Hrp};
use hpke::aead::ChaCha20Poly1305;
use hpke::kdf::HkdfSha256;
use hpke::kem::{DhP256HkdfSha256, MlKem768P256};
use hpke::{Deserializable, Kem, OpModeR, Serializable};
use sha2::{Digest, Sha256};

/// `encode` gives a public key as the recipient holds it, and the part that its tag covers.
fn check<K: Kem>(prefix: &str, kind: &str, encode: fn(&[u8]) -> [Vec<u8>; 2]) {
    let (secret, public) = K::derive_keypair(&[7; 32]);
    let [bytes, point] = encode(&public.to_bytes());
    let prefix = Hrp::parse(prefix).unwrap();
    let line: String =
        bytes.into_iter().bytes_to_fes().with_checksum::<Bech32>(&prefix).chars().collect();
    let (sandbox, label) = (super::sandbox(), format!("age-encryption.org/{kind}"));

    for program in ["age", "codekem"] {
        let file = sandbox.ok(&format!("{program} -r {line} /dev/null"));
        let words: Vec<_> = file.lines().skip(1).take(2).flat_map(|it| it.split(' ')).collect();
        assert_eq!(words[..2], ["->", kind], "{program}");
        let [tag, enc, body] = [2, 3, 4].map(|index| BASE64.decode(words[index]).unwrap());
        let tagged = [&enc[..], &Sha256::digest(&point)[..4]].concat();
        assert_eq!(tag, hkdf::Hkdf::<Sha256>::extract(Some(label.as_bytes()), &tagged).0[..4]);
        let enc = Deserializable::from_bytes(&enc).unwrap();
        let open = hpke::single_shot_open::<ChaCha20Poly1305, HkdfSha256, K>;
        assert_eq!(
            open(&OpModeR::Base, &secret, &enc, label.as_bytes(), &body, &[]).unwrap().len(),
            16
        );
    }
}

#[test]
#[ignore = "needs stock age: cargo xtask test age"]
fn tagged_recipients_get_the_stanzas_that_age_writes() {
    check::<DhP256HkdfSha256>("age1tag", "p256tag", |point| {
        let compressed = [&[2 + point[64] % 2], &point[1..33]].concat();
        [compressed.clone(), compressed]
    });
    check::<MlKem768P256>("age1tagpq", "mlkem768p256tag", |key| [key.into(), key[1184..].into()]);
}
