//! Encrypted files, with their armor, headers, stanzas and chunks, and sealed messages.

use crate::input::{DAMAGES, Input};
use crate::{assert_printable, explained, keys, noise, plugin, rng};
use base64ct::{Base64Unpadded, Encoding};
use codekem::{Identity, KeyPair, Scheme, Zeroizing};
use codekem_files::{Format, Identities, Prompt, Recipients, inspect};
use hmac::{Hmac, KeyInit, Mac};
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::LazyLock;

const CHUNK: usize = 64 << 10;
/// The last is long enough for threads.
const LONG_FILES: [(usize, Format); 5] = [
    (0, Format::Binary),
    (CHUNK, Format::Binary),
    (2 * CHUNK + 1, Format::Binary),
    (CHUNK + 1, Format::Armored),
    (9 * CHUNK, Format::Binary),
];
/// The length of every other plaintext.
const SHORT: usize = 40;

/// Every plaintext is the start of this.
static PLAINTEXT: LazyLock<Vec<u8>> = LazyLock::new(|| noise(&[], 9 * CHUNK));
static PAIRS: LazyLock<[KeyPair; 3]> = LazyLock::new(|| identities().map(|it| it.expand()));
static KEYS: LazyLock<Identities> = LazyLock::new(|| {
    let mut keys = Identities::default();
    identities().into_iter().for_each(|identity| keys.push(identity));
    keys.read("x25519", x25519().as_bytes()).unwrap();
    keys
});

pub fn identities() -> [Identity; 3] {
    let names = ["hqc-1", "bike-1", "mceliece348864f"];
    names.map(|name| Identity::from_seed(Scheme::named(name).unwrap(), &[1; 32]))
}

/// Its stanza is short, and quick to open.
fn x25519() -> String {
    keys::bech32("AGE-SECRET-KEY-", &[1; 32])
}

fn to_x25519(len: usize, format: Format) -> Vec<u8> {
    let line = x25519().parse::<age::x25519::Identity>().map(|key| public_line(&key)).unwrap();
    let mut recipients = Recipients::default();
    recipients.read("x25519", line.as_bytes()).unwrap();
    encrypt(&recipients, len, format)
}

fn to_ours(keys: &KeyPair, format: Format) -> Vec<u8> {
    let mut recipients = Recipients::default();
    recipients.push(keys.recipient().clone());
    encrypt(&recipients, SHORT, format)
}

fn encrypt(recipients: &Recipients, len: usize, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    recipients.encrypt(&PLAINTEXT[..len], &mut file, format).unwrap();
    file
}

struct Passphrase;

impl Prompt for Passphrase {
    fn secret(&self, _: &str) -> io::Result<Zeroizing<String>> {
        Ok(String::from("secret").into())
    }
}

/// Gives at most this many bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

pub fn run(mut input: Input) {
    match input.byte() % 5 {
        0 => any_file(1 + input.number(1).pow(2), input.0),
        1 => with_mac(input.0),
        2 => long_file(input),
        3 => sealed(input),
        _ => plugin::run(input),
    }
}

/// The length of the plaintext. What is written must be authentic, even before an error.
fn decrypt(keys: &Identities, file: Trickle) -> Option<usize> {
    let mut plaintext = Vec::new();
    let outcome = explained(keys.decrypt(file, &mut plaintext));
    assert!(PLAINTEXT.starts_with(&plaintext));
    outcome.map(|()| plaintext.len())
}

fn any_file(step: usize, file: &[u8]) {
    let is_binary = file.starts_with(b"age-encryption.org/");
    // Only scrypt's least work factor gets the passphrase.
    let second_line = file.split(|&byte| byte == b'\n').nth(1).unwrap_or_default();
    let opened =
        if is_binary && second_line.starts_with(b"-> scrypt") && second_line.ends_with(b" 1") {
            decrypt(&Identities::with_prompt(Passphrase), Trickle(file, step))
        } else {
            decrypt(&KEYS, Trickle(file, step))
        };
    assert!(opened.is_none_or(|len| len == SHORT));

    let description =
        explained(inspect("file", file)).inspect(|it| assert_printable(&it.to_string()));
    assert!(description.is_some() || opened.is_none());
    if is_binary && description.is_some() {
        // The age crate takes every header that we do. It reads the payload's nonce too.
        age::Decryptor::new(&[file, &[0; 16]].concat()[..]).map(drop).unwrap();
    }
}

/// A sound file, in the parts that a forger of its header needs.
struct Opened {
    start: String,
    mac_key: [u8; 32],
    payload: Vec<u8>,
}

static OPENED: LazyLock<Opened> = LazyLock::new(|| {
    let file = to_ours(&PAIRS[2], Format::Binary);
    let end = file.windows(4).position(|it| it == b"\n---").unwrap() + 1;
    let start = String::from_utf8(file[..end].into()).unwrap();
    let body = Base64Unpadded::decode_vec(&start.lines().skip(2).collect::<String>()).unwrap();
    let file_key = codekem::open(&PAIRS[2], &body, b"age-encryption.org/v1/codekem").unwrap();
    let mut mac_key = [0; 32];
    age_core::primitives::hkdf_into(&[], b"header", &file_key, &mut mac_key);
    Opened { start, mac_key, payload: file[end + "--- \n".len() + 43..].into() }
});

/// More stanzas after ours, under the right MAC. If the header parses at all, the file opens,
/// unless it has a damaged stanza of ours.
fn with_mac(stanzas: &[u8]) {
    static KEY: LazyLock<Identities> = LazyLock::new(|| {
        let mut keys = Identities::default();
        identities().into_iter().skip(2).for_each(|identity| keys.push(identity));
        keys
    });
    if stanzas.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"---")) {
        return;
    }
    let covered = [OPENED.start.as_bytes(), stanzas, b"\n---"].concat();
    let mac = Hmac::<sha2::Sha256>::new_from_slice(&OPENED.mac_key).unwrap().chain_update(&covered);
    let mac = format!(" {}\n", Base64Unpadded::encode_string(&mac.finalize().into_bytes()));
    let file = [&covered, mac.as_bytes(), &OPENED.payload].concat();
    let description =
        explained(inspect("file", &file[..])).inspect(|it| assert_printable(&it.to_string()));
    let opened = decrypt(&KEY, Trickle(&file, usize::MAX));
    let may_be_damaged = stanzas.windows(10).any(|it| it == b"-> codekem");
    assert!(opened == description.map(|_| SHORT) || opened.is_none() && may_be_damaged);
}

fn long_file(mut input: Input) {
    static FILES: LazyLock<[(usize, Format, Vec<u8>); 5]> =
        LazyLock::new(|| LONG_FILES.map(|(len, format)| (len, format, to_x25519(len, format))));
    let (len, format, sound) = input.pick(&*FILES);
    let file = input.damage(sound);
    // Whatever part of it can be read is authentic, and has its true length.
    if let Some(mut reader) = explained(KEYS.open(io::Cursor::new(&file))) {
        let (start, mut part) = (input.number(3) % (len + 1), Vec::new());
        reader.seek(SeekFrom::Start(start as u64)).unwrap();
        let is_whole = reader.by_ref().take(CHUNK as u64).read_to_end(&mut part).is_ok();
        assert!(reader.size() == *len as u64 && PLAINTEXT[start..].starts_with(&part));
        assert!(is_whole || file != *sound);
    }
    match decrypt(&KEYS, Trickle(&file, 1000 + input.number(2))) {
        // Armor may differ in its white space.
        Some(found) => assert!(found == *len && (file == *sound || *format == Format::Armored)),
        None => assert!(file != *sound),
    }
}

fn sealed(mut input: Input) {
    let (keys, context) = (input.pick(&*PAIRS), input.take(2));
    let message = &PLAINTEXT[..input.number(1)];
    let sound = codekem::seal(keys.recipient(), message, context, &mut rng(context)).unwrap();
    let mut sealed = input.damage(&sound);
    // The rest of the input goes over the header.
    sealed.iter_mut().zip(input.0).for_each(|(byte, new)| *byte = *new);
    let opened = explained(codekem::open(keys, &sealed, context));
    assert_eq!(opened.as_ref().map(|it| &it[..]), (sealed == sound).then_some(message));
}

#[allow(deprecated, reason = "people still have classical keys")]
fn public_line(key: &age::x25519::Identity) -> String {
    key.to_public().to_string()
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut passphrase = age::scrypt::Recipient::new("secret".into());
    passphrase.set_work_factor(1);
    let mut files = vec![age::encrypt(&passphrase, &PLAINTEXT[..SHORT]).unwrap()];
    files.extend(PAIRS.iter().map(|keys| to_ours(keys, Format::Binary)));
    files.extend([Format::Binary, Format::Armored].map(|format| to_x25519(SHORT, format)));
    let armor = String::from_utf8(to_x25519(SHORT, Format::Armored)).unwrap();
    let armor = format!("\u{feff}\n {}", armor.replace('\n', "\r\n"));
    files.push(armor.encode_utf16().flat_map(u16::to_le_bytes).collect());

    let mut seeds: Vec<_> = files.iter().map(|file| [&[0, 30], &file[..]].concat()).collect();
    seeds.push(b"\x01-> codekem\nUwEJaHFjLTEvNS4x\n-> a-grease b c\n\n-> X25519 x\nAAAA".into());
    for damage in DAMAGES {
        seeds.extend((0..LONG_FILES.len() as u8).map(|file| [&[2, file], damage].concat()));
        seeds.extend((0..3).map(|keys| [&[3, keys, 0, 0, 20], damage].concat()));
    }
    seeds.push(b"\x03\0\0\0\0\0S\x01\x09hqc-1/5.1".into());
    seeds.extend(plugin::seeds(&PAIRS[1]).iter().map(|seed| [&[4], &seed[..]].concat()));
    seeds
}
