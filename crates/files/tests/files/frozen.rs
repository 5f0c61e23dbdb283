//! Files in version 1 of each stored format. They must open for ever: never regenerate them.

use crate::{Passphrase, decrypt, encrypt};
use codekem_files::{Error, Format, Identities, Recipients};
use sha2::{Digest, Sha256};

const KEY: &[u8] = include_bytes!("../fixtures/v1.key");
const PROTECTED_KEY: &[u8] = include_bytes!("../fixtures/v1-protected.key");
const FILE: &[u8] = include_bytes!("../fixtures/v1.age");
const HQC_KEY: &[u8] = include_bytes!("../fixtures/v1-hqc.key");
const HQC_FILE: &[u8] = include_bytes!("../fixtures/v1-hqc.age");
const HQC_PUBLIC_KEY: &[u8] = include_bytes!("../fixtures/v1-hqc.pub");
const ARMORED_FILE: &[u8] = include_bytes!("../fixtures/v1-armored.age");
const PASSPHRASE_FILE: &[u8] = include_bytes!("../fixtures/v1-passphrase.age");
const PLAINTEXT: &[u8] = b"Written by codekem 0.1.\n";
/// Of the recipients' lines. McEliece's is too long to keep.
const RECIPIENT_SHA256: &str = "ed6963585762d36220043e661a76f283eecfa6d1b44cd6cc0bf3a9cf9ff4f288";
const HQC_RECIPIENT_SHA256: &str =
    "4379f7d133338375ef14f85f50ecefda95a47a2a097edd86a1affdbef865b911";

fn read(key: &[u8], passphrase: &str) -> Identities {
    let mut identities = Identities::with_prompt(Passphrase(passphrase.into()));
    identities.read("key", key).unwrap();
    identities
}

#[test]
fn each_key_opens_its_file_and_gives_the_same_recipient() {
    for (key, file, recipient) in
        [(KEY, FILE, RECIPIENT_SHA256), (HQC_KEY, HQC_FILE, HQC_RECIPIENT_SHA256)]
    {
        let identities = read(key, "");
        assert_eq!(decrypt(&identities, file).unwrap(), PLAINTEXT);
        let line = identities.recipient_lines().unwrap().remove(0);
        assert_eq!(hex::encode(Sha256::digest(line)), recipient);
    }
}

#[test]
fn the_public_key_encrypts_to_its_secret_key() {
    let mut recipients = Recipients::default();
    recipients.read("key", HQC_PUBLIC_KEY).unwrap();
    let file = encrypt(&recipients, PLAINTEXT, Format::Binary);
    assert_eq!(decrypt(&read(HQC_KEY, ""), &file).unwrap(), PLAINTEXT);
}

#[test]
fn either_recipient_opens_the_armored_file() {
    for key in [KEY, HQC_KEY] {
        assert_eq!(decrypt(&read(key, ""), ARMORED_FILE).unwrap(), PLAINTEXT);
    }
}

#[test]
fn a_passphrase_opens_its_file() {
    let identities = Identities::with_prompt(Passphrase("fixture".into()));
    assert_eq!(decrypt(&identities, PASSPHRASE_FILE).unwrap(), PLAINTEXT);
}

#[test]
fn the_protected_key_opens_the_file_with_its_passphrase_alone() {
    assert_eq!(decrypt(&read(PROTECTED_KEY, "fixture"), FILE).unwrap(), PLAINTEXT);

    let text = str::from_utf8(PROTECTED_KEY).unwrap().replace('\n', " \r\n");
    let resaved = crate::utf16(&format!("# my key\r\n{text}"), u16::to_le_bytes);
    let mut identities = read(&resaved, "wrong");
    let error = decrypt(&identities, FILE).unwrap_err();
    assert!(matches!(error, Error::Key { cause, .. } if cause == "wrong passphrase"));
    // It is not asked for while another key will do.
    identities.read("plain", KEY).unwrap();
    assert_eq!(decrypt(&identities, FILE).unwrap(), PLAINTEXT);
}

#[cfg(unix)]
#[test]
fn a_folder_opens_with_its_file_and_its_link() {
    use codekem_files::archive::{self, Quiet};
    let (folder, back) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1-folder"),
        tempfile::tempdir().unwrap(),
    );
    archive::decrypt(&read(HQC_KEY, ""), folder, &back, &Quiet).unwrap();
    assert!(back.path().join("link").is_symlink());
    assert_eq!(std::fs::read(back.path().join("link")).unwrap(), PLAINTEXT);
}
