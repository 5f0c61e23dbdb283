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

const SSH: &str =
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFhmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm";
const X25519: &str = "age1pyqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq8r66x";

/// The line and the comment of each key in a file.
fn listed(file: &str) -> Result<Vec<(u64, Option<String>)>, String> {
    let description = inspect("f", file.as_bytes()).map_err(|error| error.to_string())?;
    let json: serde_json::Value = serde_json::from_str(&description.to_json()).unwrap();
    let keys = json["keys"].as_array().unwrap().iter();
    Ok(keys
        .map(|it| (it["line"].as_u64().unwrap(), it["comment"].as_str().map(Into::into)))
        .collect())
}

/// One key of each shape.
fn samples() -> [String; 4] {
    let ours = codekem::Identity::from_seed(codekem::Scheme::DEFAULT, &[1; 32]);
    [
        SSH.into(),
        X25519.into(),
        recipient_line(ours.expand().recipient()),
        identity_line(&ours).to_string(),
    ]
}

#[test]
fn a_pasted_key_may_have_a_name_or_punctuation_around_it() {
    for key in samples() {
        let (start, end) = key.split_at(40);
        for (file, comment) in [
            (format!("{key} Alice"), Some("Alice")),
            (
                format!("{key}\tJean-Luc (storage1) <jl@example.org>"),
                Some("Jean-Luc (storage1) <jl@example.org>"),
            ),
            (format!("{start}\n{end} ssh-rsa-laptop"), Some("ssh-rsa-laptop")),
            (format!("{key} age1@host"), Some("age1@host")),
            (format!("{key} ssh-ed25519"), Some("ssh-ed25519")),
            (format!("{key} # Zoë"), Some("Zoë")),
            (format!("{key}."), None),
            (format!("“{key}”,"), None),
            (format!("`{key}`\u{a0}"), None),
            (format!("\u{200b}{start}\u{200b}{end}\u{200b}"), None),
            (format!("> {start}\n> {end}"), None),
        ] {
            assert_eq!(listed(&file), Ok(vec![(1, comment.map(Into::into))]), "{comment:?}");
        }
        let error = listed(&format!("Alice: {key}")).unwrap_err();
        assert!(error.starts_with("f, line 1: other text comes before the key"), "{error}");
        assert!(listed(&format!("{key}\nAlice")).unwrap_err().starts_with("f, line 2: neither"));
    }
}

#[test]
fn everyone_is_listed_or_the_line_is_named() {
    let public = &samples()[..3];
    for (first, second) in public.iter().flat_map(|a| public.iter().map(move |b| (a, b))) {
        for between in [" ", ",", "\n", " alice\n", "\n# struck out: ", "\n#", "\n# "] {
            let count = listed(&format!("\n{first}{between}{second} bob")).unwrap().len();
            assert_eq!(count, if between.contains('#') { 1 } else { 2 });
        }
        for between in ["", " alice@host", " alice@host ", " # Alice", " # Alice ", "#"] {
            let error = listed(&format!("\n{first}{between}{second} bob")).unwrap_err();
            assert!(
                error.starts_with("f, line 2: ") && error.contains("a line of its own"),
                "{error}"
            );
        }
        for comment in ["# Alice", "# Alice ", "# \"Alice\"", "######", "# ====", "# sha: q83vEjR="]
        {
            let error = listed(&format!("{first}\n{comment}{second}")).unwrap_err();
            assert!(error.starts_with("f, line 2: a comment holds a public key"), "{error}");
        }
    }
    assert!(listed(&format!("{X25519} {}", &X25519[1..])).is_err());
    // As age-keygen and its users write it.
    let secret = &samples()[3];
    assert!(listed(&format!("# mine is {X25519}\n# was {secret}\n{secret} # {X25519}")).is_ok());
    let protected = include_str!("../fixtures/v1-protected.key");
    for file in [format!("{protected}{secret}"), format!("{secret}\n{protected}")] {
        let error = Identities::default().read("f", file.as_bytes()).unwrap_err();
        assert!(error.to_string().contains("a file of its own"), "{error}");
    }
}

#[test]
fn a_typo_in_a_copy_from_paper_is_located() {
    let line = &samples()[3];
    let (prefix, data) = line.split_at(20);
    let rows = data.as_bytes().chunks(20).map(|row| wrapped(str::from_utf8(row).unwrap(), 4, " "));
    let paper: Vec<String> = [prefix.into()].into_iter().chain(rows).collect();
    let typed = |edit: fn(&mut String)| {
        let mut rows = paper.clone();
        edit(&mut rows[2]);
        listed(&rows.join("\n"))
            .map_err(|error| error.replace("f, line 1: the key is mistyped or incomplete: ", ""))
    };
    assert!(typed(|_| {}).is_ok());
    assert!(!paper[2][5..9].contains('7'));
    for (edit, expected) in [
        ((|row| row.replace_range(6..7, "7")) as fn(&mut String), "check column 7 of line 3"),
        (|row| row.replace_range(6..7, "O"), "no key has the character at column 7 of line 3"),
        (|row| row.replace_range(6..7, "1"), "no key has the character at column 7 of line 3"),
        (|row| row.replace_range(6..8, "77"), "check column 7 of line 3 and column 8 of line 3"),
        (|row| row.insert(6, '7'), "there is one character too many at column 7 of line 3"),
        (|row| _ = row.remove(6), "a character is missing before column 7 of line 3"),
    ] {
        assert_eq!(typed(edit).unwrap_err(), expected);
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
    let refusal =
        |byte| Recipients::default().read("f", std::io::repeat(byte)).unwrap_err().to_string();
    assert_eq!(refusal(b'#'), "f: over the limit of 16 MiB in a line");
    let comments = format!("#{}\n", " ".repeat(1 << 20)).repeat(129);
    let error = Recipients::default().read("f", comments.as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "f: over the limit of 128 MiB in a key file");
}
