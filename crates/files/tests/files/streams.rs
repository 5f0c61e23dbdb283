//! Encryption and decryption of streams, sound and unsound.

use crate::{decrypt, encrypt, identity, pair, utf16};
use codekem::{Identity, Scheme};
use codekem_files::{Error, Format, Recipients};
use std::io::{self, Read};

const CHUNK: usize = 64 << 10;

fn sample(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

#[test]
fn every_scheme_works_on_a_small_stack() {
    let run = || {
        for scheme in Scheme::all() {
            let (recipients, identities) = pair(Identity::from_seed(scheme, &[3; 32]));
            let file = encrypt(&recipients, b"text", Format::Armored);
            assert_eq!(decrypt(&identities, &file).unwrap(), b"text", "{scheme}");
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn lengths_around_every_boundary_agree_with_the_age_crate() {
    let key = age::pq::Identity::generate();
    let mut recipients = Recipients::default();
    recipients.read("key", key.to_public().to_string().as_bytes()).unwrap();
    let mut identities = codekem_files::Identities::default();
    let line = key.to_string();
    identities.read("key", age::secrecy::ExposeSecret::expose_secret(&line).as_bytes()).unwrap();

    for len in (0..=13).flat_map(|n| (n * CHUNK).saturating_sub(1)..=n * CHUNK + 1) {
        let plaintext = sample(len);
        let ours = encrypt(&recipients, &plaintext, Format::Binary);
        assert_eq!(identities.verify(&ours[..]).unwrap(), len as u64);
        assert!(age::decrypt(&key, &ours).unwrap() == plaintext, "{len}");
        let theirs = age::encrypt(&key.to_public(), &plaintext).unwrap();
        assert!(decrypt(&identities, &theirs).unwrap() == plaintext, "{len}");
    }
}

/// Gives seven bytes at a time, and is interrupted in between.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        (&mut self.0).take(7).read(buffer)
    }
}

#[test]
fn short_and_interrupted_reads_lose_nothing() {
    let ((recipients, identities), plaintext) = (pair(identity(1)), sample(9 * CHUNK));
    for format in [Format::Binary, Format::Armored] {
        let (mut file, mut output) = (Vec::new(), Vec::new());
        recipients.encrypt(Trickle(&plaintext, false), &mut file, format).unwrap();
        identities.decrypt(Trickle(&file, false), &mut output).unwrap();
        assert!(output == plaintext);
    }
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("planted"))
    }
}

#[test]
fn a_failed_read_or_write_is_no_end_of_file() {
    let ((recipients, identities), plaintext) = (pair(identity(1)), sample(9 * CHUNK));
    for format in [Format::Binary, Format::Armored] {
        let mut file = Vec::new();
        let outcome = recipients.encrypt(plaintext.chain(Failing), &mut file, format);
        assert!(matches!(outcome, Err(Error::Read(_))));
        assert!(decrypt(&identities, &file).is_err());

        let mut one_short = encrypt(&recipients, &plaintext, format).split_off(1);
        let outcome = recipients.encrypt(&plaintext[..], &mut one_short[..], format);
        assert!(matches!(outcome, Err(Error::Write(_))));
    }
}

#[test]
fn no_cut_or_flipped_bit_goes_unnoticed() {
    let (recipients, identities) = pair(identity(1));
    let mut file = encrypt(&recipients, b"text", Format::Binary);
    for at in 0..file.len() {
        assert!(decrypt(&identities, &file[..at]).is_err(), "{at}");
        file[at] ^= 1 << (at % 8);
        assert!(decrypt(&identities, &file).is_err(), "{at}");
        file[at] ^= 1 << (at % 8);
    }
    let armored = encrypt(&recipients, b"text", Format::Armored);
    for len in (0..armored.trim_ascii_end().len()).filter(|&n| n < 99 || n + 199 > armored.len()) {
        let error = decrypt(&identities, &armored[..len]).unwrap_err();
        assert!(matches!(error, Error::Armor(_) | Error::NotEncrypted), "{len}: {error}");
    }
}

#[test]
fn exactly_the_chunks_before_a_damaged_one_are_written() {
    let ((recipients, identities), plaintext) = (pair(identity(1)), sample(12 * CHUNK));
    let good = encrypt(&recipients, &plaintext, Format::Binary);
    for chunk in 0..12 {
        let (mut file, mut output) = (good.clone(), Vec::new());
        file[good.len() - (12 - chunk) * (CHUNK + 16)] ^= 1;
        let error = identities.decrypt(&file[..], &mut output).unwrap_err();
        assert!(matches!(error, Error::Damaged { offset, .. } if offset == output.len() as u64));
        assert!(output == plaintext[..chunk * CHUNK]);
    }
}

#[test]
fn armor_survives_being_saved_as_text() {
    let (recipients, identities) = pair(identity(1));
    let text = String::from_utf8(encrypt(&recipients, b"text", Format::Armored)).unwrap();
    let text = text.replace('\n', "\r\n");
    for file in [format!("\u{feff}\r\n{text}").into_bytes(), utf16(&text, u16::to_le_bytes)] {
        assert_eq!(decrypt(&identities, &file).unwrap(), b"text");
    }
}

#[test]
fn armor_survives_a_mail_or_names_what_did_it_harm() {
    let (recipients, identities) = pair(identity(1));
    let text = String::from_utf8(encrypt(&recipients, b"text", Format::Armored)).unwrap();
    let indented = |by: &str| text.lines().map(|line| format!("{by}{line}\n")).collect::<String>();
    for file in [
        indented("    "),
        indented("\t").trim_start().into(),
        indented("> > "),
        text.replace('\n', "  \n"),
        format!("{text}-- \nBob"),
        format!("{text}\nRegards,\nBob\n"),
    ] {
        assert_eq!(decrypt(&identities, file.as_bytes()).unwrap(), b"text");
    }
    for (file, cause) in [
        (format!("Dear Alice,\n\n{text}"), "line 3: other text comes before the armor"),
        (format!("{text}Bob"), "with no empty line between"),
        (format!("{text}\n{text}"), "a second encrypted file follows"),
        (text.replace('\n', " \n").replacen(" \n", "\n", 1), "line 2: it ends in white space"),
        (text.replace('\n', "\n\n"), "line 2: it is empty"),
        (text.replace('\n', " "), "its line breaks were lost"),
    ] {
        let error = decrypt(&identities, file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn endless_headers_are_refused() {
    let refusal = |start: &str, byte| {
        let input = start.as_bytes().chain(io::repeat(byte));
        codekem_files::Identities::default().decrypt(input, io::sink()).unwrap_err().to_string()
    };
    let version = "age-encryption.org/v1\n";
    assert!(refusal(version, b'-').contains("32 MiB in a header"));
    let stanzas = version.to_string() + &"-> a\n\n".repeat(1025);
    assert!(refusal(&stanzas, 0).contains("1024 recipients"));
    let arguments = format!("{version}->{}\n", " a".repeat(129));
    assert!(refusal(&arguments, 0).contains("128 arguments"));
    assert!(refusal("-----BEGIN AGE ENCRYPTED FILE-----\n", b'A').contains("armor"));
    assert!(refusal("", b'\n').contains("not an encrypted file"));
}

#[test]
fn a_file_takes_1024_recipients_and_no_more() {
    let (mut recipients, identities) = pair(identity(1));
    let other = age::pq::Identity::generate().to_public().to_string() + "\n";
    recipients.read("keys", other.repeat(1023).as_bytes()).unwrap();
    assert_eq!(decrypt(&identities, &encrypt(&recipients, b"a", Format::Binary)).unwrap(), b"a");

    assert!(matches!(recipients.read("key", other.as_bytes()), Err(Error::Limit(1024, _))));
    recipients.push(identity(2).expand().recipient().clone());
    let outcome = recipients.encrypt(io::empty(), io::sink(), Format::Binary);
    assert!(matches!(outcome, Err(Error::Limit(1024, _))));
}

#[test]
fn a_passphrase_stands_alone_and_someone_must_receive() {
    let (mut mixed, _) = pair(identity(1));
    mixed.push_passphrase("secret");
    for recipients in [mixed, Recipients::default()] {
        let mut file = Vec::new();
        let outcome = recipients.encrypt(io::empty(), &mut file, Format::Armored);
        assert!(matches!(outcome, Err(Error::Recipients(_))) && file.is_empty());
    }
}
