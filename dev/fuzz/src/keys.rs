//! Identities, recipients and the files that hold them.

use crate::input::Input;
use crate::{assert_printable, explained, noise};
use base64ct::{Base64, Encoding};
use codekem::family::Sample;
use codekem::{Identity, Recipient, Scheme};
use codekem_files::{Format, Identities, Prompt, Recipients};
use codekem_files::{identity_line, inspect, read_identity, read_recipient, recipient_line};

const PREFIXES: [&str; 9] = [
    "AGE-PLUGIN-CODEKEM-",
    "age1codekem",
    "AGE-SECRET-KEY-",
    "AGE-SECRET-KEY-PQ-",
    "AGE-PLUGIN-OTHER-",
    "age",
    "age1pq",
    "age1tag",
    "age1other",
];

/// A user who gives no passphrase.
struct Absent;

impl Prompt for Absent {
    fn secret(&self, _: &str) -> std::io::Result<codekem::Zeroizing<String>> {
        Err(std::io::Error::other("nobody is here"))
    }
}

/// Bech32 by another implementation than ours.
pub fn bech32(prefix: &str, bytes: &[u8]) -> String {
    let lower = prefix.to_lowercase();
    let text = age_core::primitives::bech32_encode(bech32::Hrp::parse_unchecked(&lower), bytes);
    if lower == prefix { text } else { text.to_uppercase() }
}

pub fn run(mut input: Input) {
    match input.byte() % 4 {
        0 => drop(read(input.0)),
        1 => with_checksum(input),
        2 => drop(read(format!("ssh-ed25519 {} me", Base64::encode_string(input.0)).as_bytes())),
        _ => drop(read(pem(input.0).as_bytes())),
    }
}

/// The bytes of the one identity, and of the one recipient, if the file holds such.
fn read(file: &[u8]) -> [Option<Vec<u8>>; 2] {
    let is_secret = explained(Identities::default().read("file", file)).is_some();
    let is_public = explained(Recipients::default().read("file", file)).is_some();
    assert!(!(is_secret && is_public));

    let identity = is_secret.then(|| explained(read_identity("file", file, Absent))).flatten();
    let recipient = is_public.then(|| explained(read_recipient("file", file))).flatten();
    // Inspecting a secret key runs its key generation.
    if identity.as_ref().is_none_or(|it| crate::has_quick_keygen(it.scheme())) {
        let description = explained(inspect("file", file));
        assert!(description.is_some() || !(is_public || identity.is_some()));
        description.inspect(|it| assert_printable(&it.to_string()));
    }
    [identity.map(|it| it.as_bytes().into()), recipient.map(|it| it.as_bytes().into())]
}

/// However a key's line is saved, it stands for the same bytes.
fn with_checksum(mut input: Input) {
    let (prefix, style, width) = (*input.pick(&PREFIXES), input.byte(), 24 + input.number(1));
    let bytes = input.0;
    let line = bech32(prefix, bytes);
    let identity = explained(Identity::from_bytes(bytes)).filter(|_| prefix == PREFIXES[0]);
    let recipient = explained(Recipient::from_bytes(bytes)).filter(|_| prefix == PREFIXES[1]);
    identity.iter().for_each(|identity| assert_eq!(*identity_line(identity), line));
    recipient.iter().for_each(|recipient| assert_eq!(recipient_line(recipient), line));

    let line = if style & 1 == 0 { line } else { line.to_uppercase() };
    let end = ["\n", "\r\n", "\r", " # note\n\t"][usize::from(style >> 1 & 3)];
    let text = format!("# a key{end}{}{end}", wrap(&line, width, end));
    let wide =
        |bytes: fn(u16) -> [u8; 2]| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes);
    let file = match style >> 3 & 3 {
        0 => text.clone().into_bytes(),
        1 => format!("\u{feff}{text}").into_bytes(),
        2 => wide(u16::to_le_bytes).collect(),
        _ => wide(u16::to_be_bytes).collect(),
    };
    let expected = [identity.is_some(), recipient.is_some()].map(|it| it.then(|| bytes.to_vec()));
    assert_eq!(read(&file), expected);
}

pub fn wrap(text: &str, width: usize, end: &str) -> String {
    let lines = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
    lines.collect::<Vec<_>>().join(end)
}

fn pem(bytes: &[u8]) -> String {
    let body = wrap(&Base64::encode_string(bytes), 70, "\n");
    format!("-----BEGIN OPENSSH PRIVATE KEY-----\n{body}\n-----END OPENSSH PRIVATE KEY-----\n")
}

/// The bytes of a public and a secret key in OpenSSH's formats. The point is the curve's base.
fn ssh_keys() -> [Vec<u8>; 2] {
    let strings = |all: &[&[u8]]| -> Vec<u8> {
        all.iter().flat_map(|it| [&(it.len() as u32).to_be_bytes(), *it].concat()).collect()
    };
    let point = [&[0x58][..], &[0x66; 31]].concat();
    let public = strings(&[b"ssh-ed25519", &point]);
    let pair = strings(&[&[&[7; 32], &point[..]].concat(), b""]);
    let secret = [&[0; 8], &public[..], &pair, &[1, 2, 3, 4, 5]].concat();
    let (cipher, keys) = (strings(&[b"none", b"none", b""]), strings(&[&public, &secret]));
    [public, [&b"openssh-key-v1\0"[..], &cipher, &[0, 0, 0, 1], &keys].concat()]
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut keys = Vec::new();
    for scheme in Scheme::sample(Sample::Path).filter(|&scheme| crate::has_quick_keygen(scheme)) {
        let identity = Identity::from_seed(scheme, &[1; 32]);
        keys.push((0, identity.as_bytes().to_vec()));
        keys.push((1, identity.expand().recipient().as_bytes().to_vec()));
    }
    keys.extend((2..PREFIXES.len() as u8).map(|prefix| (prefix, noise(&[prefix], 32))));
    let mut files: Vec<_> =
        keys.iter().map(|(i, key)| bech32(PREFIXES[usize::from(*i)], key)).collect();
    let [ssh_public, ssh_secret] = ssh_keys();
    let ssh_line = format!("ssh-ed25519 {} me", Base64::encode_string(&ssh_public));
    files.push(format!("\u{feff}# two\r\n{}\r\n{}", wrap(&files[0], 40, "\n"), files[4]));
    files.extend([format!("{ssh_line}\n{}", files[7]), pem(&ssh_secret)]);
    files.push("codekem-research/1 public-key".into());

    let (mut recipients, mut encrypted) = (Recipients::default(), Vec::new());
    recipients.read("seed", ssh_line.as_bytes()).unwrap();
    recipients.encrypt(&b""[..], &mut encrypted, Format::Binary).unwrap();
    let protected = include_bytes!("../../../crates/files/tests/fixtures/v1-protected.key");
    let files = files.iter().map(String::as_bytes).chain([&encrypted[..], protected]);

    let mut seeds: Vec<_> = files.map(|file| [&[0], file].concat()).collect();
    seeds.extend(
        (0..).zip(&keys).map(|(i, (prefix, key))| [&[1, *prefix, 11 * i, 40], &key[..]].concat()),
    );
    seeds.extend([[&[2], &ssh_public[..]].concat(), [&[3], &ssh_secret[..]].concat()]);
    seeds
}
