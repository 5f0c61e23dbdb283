//! Key files as people save them.

use crate::{decrypt, encrypt, identity, pair, utf16};
use codekem_files::{Format, Identities, Recipients, identity_line, inspect, recipient_line};

fn wrapped(key: &str, width: usize, separator: &str) -> String {
    let lines = key.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join(separator)
}

/// A file of two keys, saved in many ways.
fn spellings(first: &str, second: &str) -> Vec<Vec<u8>> {
    let commented = format!("# Zoë's keys, 1-2\r\n\r\n{first}\r\n  # age1 AGE-\r\n{second}\r\n");
    let mut files = Vec::from(
        [
            format!("{first}\n{second}"),
            format!("{first}\r{second}\r"),
            format!("\u{feff}{commented}"),
            format!(" \t{first} \u{a0}\n\n\n {second}  # Bob\n \n"),
            format!("{first} {second}"),
            format!("{}\n{}", first.to_uppercase(), second.to_lowercase()),
            format!("{}\n{}\n", wrapped(first, 64, "\n"), wrapped(second, 30, " \r\n  ")),
            // Two files with byte-order marks, joined by `cat`.
            format!("\u{feff}{first}\r\n\u{feff}{second}\r\n"),
        ]
        .map(String::into_bytes),
    );
    files.push([b"# Zo\xeb, in Latin-1\n", files[0].as_slice()].concat());
    files.extend([utf16(&commented, u16::to_le_bytes), utf16(&commented, u16::to_be_bytes)]);
    files
}

fn public_line(seed: u8) -> String {
    recipient_line(identity(seed).expand().recipient())
}

#[test]
fn public_keys_are_found_however_they_were_saved() {
    let holders = [pair(identity(1)).1, pair(identity(2)).1];
    for (number, file) in spellings(&public_line(1), &public_line(2)).iter().enumerate() {
        let mut recipients = Recipients::default();
        recipients.read(&number.to_string(), &file[..]).unwrap();
        let file = encrypt(&recipients, b"text", Format::Binary);
        holders.iter().for_each(|keys| assert_eq!(decrypt(keys, &file).unwrap(), b"text"));
    }
}

#[test]
fn secret_keys_are_found_however_they_were_saved() {
    let expected = [public_line(1), public_line(2)];
    let files = spellings(&identity_line(&identity(1)), &identity_line(&identity(2)));
    for (number, file) in files.iter().enumerate() {
        let mut identities = Identities::default();
        identities.read(&number.to_string(), &file[..]).unwrap();
        assert!(identities.recipient_lines().unwrap() == expected, "{number}");
    }
}

#[test]
fn ssh_keys_may_be_wrapped_and_have_comments() {
    let base64 = "AAAAC3NzaC1lZDI1NTE5AAAAIFhmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm";
    let plain = inspect("key", format!("ssh-ed25519 {base64}").as_bytes()).unwrap();
    let file = format!("ssh-ed25519 {base64} a-1 b\nssh-ed25519 {} c", wrapped(base64, 40, "\n"));
    assert_eq!(inspect("key", file.as_bytes()).unwrap(), format!("{plain}\n{plain}"));
    for stray_line in [" comment\nword", "\nword"] {
        assert!(inspect("key", format!("ssh-ed25519 {base64}{stray_line}").as_bytes()).is_err());
    }
}

#[test]
fn faults_are_named_with_their_line_and_never_quoted() {
    let (public, secret) = (public_line(1), identity_line(&identity(1)).to_string());
    let as_public = |file: &str| Recipients::default().read("f", file.as_bytes()).unwrap_err();
    let as_secret = |file: &str| Identities::default().read("f", file.as_bytes()).unwrap_err();
    let encrypted = String::from_utf8(encrypt(&pair(identity(1)).0, b"", Format::Armored)).unwrap();
    for (error, expected) in [
        (as_public(&format!("#\n{public}\n{secret}")), "f, line 3: this is a secret key"),
        (as_secret(&public), "f, line 1: this is a public key"),
        (as_public(&public[..public.len() - 9]), "f, line 1: the key is mistyped or incomplete"),
        (as_secret(&secret[..secret.len() - 1]), "f, line 1: the key is mistyped or incomplete"),
        (as_secret(&secret[1..]), "f, line 1: not a secret key"),
        (as_public(&secret[1..]), "f, line 1: not a public key"),
        (as_public("# nothing\n\n"), "f: it holds no key"),
        (as_secret(""), "f: it holds no key"),
        (as_secret("\x7fELF\0\0"), "f: not a key file"),
        (as_secret(&encrypted), "f: this is an encrypted file"),
        (as_public(&encrypted), "f: this is an encrypted file"),
        (as_secret(&format!("{secret}\n").repeat(1025)), "f: over the limit of 1024 keys"),
    ] {
        let message = error.to_string();
        assert!(message.starts_with(expected), "{message}");
        assert!(!message.to_uppercase().contains(&secret[secret.len() - 20..][..10]));
    }
}

#[test]
fn an_endless_key_file_is_refused() {
    let error = Recipients::default().read("f", std::io::repeat(b'#')).unwrap_err();
    assert_eq!(error.to_string(), "f: over the limit of 128 MiB in a key file");
}
