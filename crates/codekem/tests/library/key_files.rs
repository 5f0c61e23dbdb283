//! SubjectPublicKeyInfo and PKCS #8. `cargo xtask test peers` exchanges them with Bouncy Castle.

use crate::{SMALL, message, rng};
use codekem::kem::{self, Encoding, PublicKey, SecretKey};
use codekem::{Error, Scheme};
use sha2::{Digest, Sha256};

const PUBLIC: &str = include_str!("../fixtures/v1-hqc-1.spki.pem");
const SECRET: &str = include_str!("../fixtures/v1-hqc-1.pkcs8.pem");
const SECRET_DER: &[u8] = include_bytes!("../fixtures/v1-hqc-1.pkcs8.der");
const PUBLIC_DER: &[u8] = include_bytes!("../fixtures/v1-hqc-1.spki.der");

/// The keys of the fixtures.
fn frozen() -> (PublicKey<'static>, SecretKey<'static>) {
    kem::from_seed("hqc-1".parse().unwrap(), &Vec::from_iter(0..32)).unwrap()
}

#[test]
fn stored_files_keep_their_meaning() {
    let (public, secret) = frozen();
    for (encoding, spki, pkcs8) in [
        (Encoding::Der, PUBLIC_DER, SECRET_DER),
        (Encoding::Pem, PUBLIC.as_bytes(), SECRET.as_bytes()),
    ] {
        assert_eq!(PublicKey::from_spki(spki).unwrap(), public);
        assert_eq!(SecretKey::from_pkcs8(pkcs8).unwrap().as_bytes(), secret.as_bytes());
        assert_eq!((&*public.to_spki(encoding), &**secret.to_pkcs8(encoding)), (spki, pkcs8));
    }
    for line in include_str!("../fixtures/v1-oids.txt").lines() {
        let (name, oid) = line.split_once(' ').unwrap();
        assert_eq!(name.parse::<Scheme>().unwrap().oid(), oid);
    }
}

#[test]
fn every_scheme_comes_back_from_both_encodings() {
    for scheme in Scheme::all() {
        // Most Classic McEliece keys take long to make, and a file does not look inside them.
        let (public, secret) = match scheme.scratch_len() {
            0 => kem::generate(scheme, &mut rng()).unwrap(),
            _ => made_up(scheme),
        };
        for encoding in [Encoding::Der, Encoding::Pem] {
            let (spki, pkcs8) = (public.to_spki(encoding), secret.to_pkcs8(encoding));
            assert_eq!(spki.len(), scheme.spki_len(encoding));
            assert_eq!(PublicKey::from_spki(&spki).unwrap(), public);
            let read = SecretKey::from_pkcs8(&pkcs8).unwrap();
            assert_eq!((read.scheme(), read.as_bytes()), (scheme, secret.as_bytes()));
        }
    }
}

fn made_up(scheme: Scheme) -> (PublicKey<'static>, SecretKey<'static>) {
    let public = vec![0x1b; scheme.public_key_len()];
    let secret = Sha256::digest(scheme.name()).into_iter().cycle().take(scheme.secret_key_len());
    (
        PublicKey::from_bytes(scheme, &public).unwrap().into_owned(),
        SecretKey::from_bytes(scheme, &Vec::from_iter(secret)).unwrap().into_owned(),
    )
}

#[test]
fn pem_is_read_as_people_save_it() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let both = format!("{PUBLIC}{SECRET}");
    let certificate = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    let (public, secret) = frozen();
    for file in [
        both.replace('\n', "\r\n").into_bytes(),
        both.replace('\n', "\r").into(),
        both.replace('\n', " ").into(),
        both.replace('\n', " \n\n\t\u{a0} ").into(),
        both.trim_end().into(),
        format!("\u{feff}{both}\0").into(),
        format!("0. Zoë's keys - keep\n{certificate}{SECRET}hqc-1 Private-Key:\n{PUBLIC}").into(),
        utf16(&format!("\u{feff}{both}")),
    ] {
        assert_eq!(PublicKey::from_spki(&file).unwrap(), public);
        assert_eq!(SecretKey::from_pkcs8(&file).unwrap().as_bytes(), secret.as_bytes());
    }
}

#[test]
fn a_bad_file_is_told_its_fault() {
    let der = |text: &str| hex::decode(text.replace(' ', "")).unwrap();
    let (hqc_1, seed) = ("060b2b0601040181b01a050901", "07".repeat(32));
    let older = format!("3082092b 020100 300d {hqc_1} 04820915 04820911 {}", "07".repeat(2321));
    let cases: [(Vec<u8>, &str); 15] = [
        (vec![], "neither PEM nor DER"),
        (frozen().1.as_bytes().into(), "neither PEM nor DER"),
        (PUBLIC.into(), "a public key, not a secret one"),
        (SECRET.repeat(2).into(), "more than one key"),
        (SECRET[..60].into(), "its last line is missing"),
        (SECRET.replacen("MD", "M?", 1).into(), "Base64 is damaged"),
        (SECRET.replace("PRIVATE", "RSA PRIVATE").into(), "neither a PUBLIC KEY nor a PRIVATE KEY"),
        (SECRET_DER[..40].into(), "cut short"),
        ([SECRET_DER, b"\n"].concat(), "something follows the key"),
        (der(&format!("302e 020100 3005 06032b6570 0422 0420 {seed}")), "not one of codekem's"),
        (der(&format!("3038 020100 300f {hqc_1} 0500 0422 0420 {seed}")), "has parameters"),
        (der(&format!("3034 020100 300d {hqc_1} 0420 {seed}")), "not a plain string of bytes"),
        (der("3012 300d 06092a864886f70d01050d 3000 0401 00"), "under a passphrase"),
        (der(&older), "from an older revision of hqc-1"),
        (vec![b' '; (16 << 20) + 1], "more than 16 MiB"),
    ];
    for (file, cause) in cases {
        let said = message(SecretKey::from_pkcs8(&file));
        assert!(said.contains(cause), "{said:?} does not say {cause:?}");
    }
    assert!(message(PublicKey::from_spki(SECRET_DER)).contains("a secret key, not a public one"));

    let mut padded = PUBLIC_DER.to_vec();
    *padded.last_mut().unwrap() |= 0x80;
    assert!(message(PublicKey::from_spki(&padded)).contains("padding bits"));
    for len in 0..SECRET_DER.len() {
        assert!(SecretKey::from_pkcs8(&SECRET_DER[..len]).is_err());
    }
}

#[test]
fn a_lent_buffer_keeps_nothing_of_the_file() {
    let (_, secret) = kem::generate(SMALL, &mut rng()).unwrap();
    let file = secret.to_pkcs8(Encoding::Pem);
    let mut buffer = vec![0; file.len()];
    assert_eq!(SecretKey::from_pkcs8_in(&file, &mut buffer).unwrap().as_bytes(), secret.as_bytes());
    assert!(buffer.iter().all(|&byte| byte == 0));
    assert!(PublicKey::from_spki_in(&file, &mut buffer).is_err());
    assert!(buffer.iter().all(|&byte| byte == 0));

    let short = &mut buffer[1..];
    assert!(matches!(SecretKey::from_pkcs8_in(&file, short), Err(Error::Length { .. })));
    assert!(matches!(secret.to_pkcs8_into(Encoding::Pem, short), Err(Error::Length { .. })));
}
