//! The research schemes: their names, labels, keys and ciphertexts, at any small parameters.

use crate::input::{DAMAGES, Input, piece};
use crate::{explained, noise, rng};
use codekem::research::{self, Kind, Label, Mode, Options, PublicKey, Scheme, SecretKey};
use std::sync::LazyLock;

const MESSAGE: &[u8] = b"attack at dawn";
const SMALL: [&str; 5] = [
    "qcmdpc-mceliece:r=587,w=30,t=8",
    "qcmdpc-niederreiter:n0=3,r=499,w=33,t=6",
    "goppa-mceliece:n=100,t=5",
    "goppa-mceliece:n=60,t=4,key=textbook",
    "goppa-niederreiter:n=123,t=6",
];

static KEYS: LazyLock<[(PublicKey, SecretKey); 5]> = LazyLock::new(|| {
    SMALL.map(|name| {
        research::generate(name.parse().unwrap(), Options::new(), &mut rng(&[])).unwrap()
    })
});

pub fn run(mut input: Input) {
    match input.byte() % 3 {
        0 => any_file(input.0),
        1 => {
            let Some(scheme) = explained(String::from_utf8_lossy(input.0).parse::<Scheme>()) else {
                return;
            };
            assert_eq!(scheme.to_string().parse(), Ok(scheme));
            let label = Label::new(Kind::Ciphertext(scheme.modes()[0]), scheme);
            assert_eq!(Label::split(&label.join(&[])), Ok((label, &[][..])));
            assert!(scheme.public_key_len() > 0 && scheme.secret_key_len() > 0);
        }
        _ => any_parameters(input),
    }
}

fn any_file(bytes: &[u8]) {
    let Some((label, body)) = explained(Label::split(bytes)) else { return };
    assert_eq!(label.join(body), bytes);
    use_public_key(bytes);
    use_secret_key(bytes, label.scheme().modes()[0], &[]);
    let Kind::Ciphertext(mode) = label.kind() else { return };
    for (_, key) in &*KEYS {
        let message = explained(key.decrypt(bytes, Options::new().mode(mode)));
        assert!(mode == Mode::Textbook || message.is_none_or(|it| *it == MESSAGE));
    }
}

/// A key that is accepted has one spelling, and encrypts.
fn use_public_key(bytes: &[u8]) {
    let Some(key) = explained(PublicKey::from_bytes(bytes)) else { return };
    assert_eq!(key.to_bytes(), bytes);
    for &mode in key.scheme().modes() {
        key.encrypt(b"hi", Options::new().mode(mode), &mut rng(&[])).unwrap();
    }
}

fn use_secret_key(bytes: &[u8], mode: Mode, ciphertext: &[u8]) {
    let Some(key) = explained(SecretKey::from_bytes(bytes)) else { return };
    assert_eq!(*key.to_bytes(), bytes);
    explained(key.decrypt(ciphertext, Options::new().mode(mode)));
}

/// The name of a scheme that is small enough to be quick, if it exists at all.
fn name(input: &mut Input) -> String {
    let (family, size, shape, t) =
        (input.byte() % 5, input.number(2), input.number(1), input.number(1));
    let (n0, d) = (2 + shape % 3, (shape / 3 % 32) | 1);
    let mdpc = format!("n0={n0},r={},w={},t={}", size % 1100, n0 * d, t % 64);
    let goppa = format!("m={},n={},t={}", shape % 14, size % 600, t % 40);
    match family {
        0 => format!("qcmdpc-mceliece:{mdpc}"),
        1 => format!("qcmdpc-niederreiter:{mdpc}"),
        2 => format!("goppa-mceliece:{goppa}"),
        3 => format!("goppa-mceliece:{goppa},key=textbook"),
        _ => format!("goppa-niederreiter:{goppa}"),
    }
}

fn any_parameters(mut input: Input) {
    let Some(scheme) = explained(name(&mut input).parse::<Scheme>()) else { return };
    let (mode, decoder) = (*input.pick(scheme.modes()), *input.pick(&scheme.decoders()));
    let options = || Options::new().mode(mode).decoder(decoder);
    let (message, random) = (noise(&[], input.number(1) % 100), &mut rng(input.piece()));
    let Some((public, secret)) = explained(research::generate(scheme, options(), random)) else {
        return;
    };
    let Some(sound) = explained(public.encrypt(&message, options(), random)) else { return };
    let secret = SecretKey::from_bytes(&secret.to_bytes()).unwrap();
    let decrypt = |ciphertext: &[u8]| explained(secret.decrypt(ciphertext, options()));

    // A small QC-MDPC code may fail to decode, or find another error.
    let (is_goppa, found) = (scheme.family().starts_with("goppa"), decrypt(&sound));
    if is_goppa || (mode != Mode::Textbook && found.is_some()) {
        assert_eq!(found.as_deref(), Some(&message));
    }
    let ciphertext = damage_body(&mut input, &sound);
    if ciphertext != sound {
        let found = decrypt(&ciphertext);
        assert!(found.is_none() || mode == Mode::Textbook);
        if is_goppa {
            assert_eq!(found, secret.decrypt(&ciphertext, Options::new().mode(mode)).ok());
        }
    }

    use_public_key(&damage_body(&mut input, &public.to_bytes()));
    let mut key = damage_body(&mut input, &secret.to_bytes());
    if scheme.parameters().ends_with("textbook") {
        repair_checksum(&mut key);
    }
    use_secret_key(&key, mode, &ciphertext);
}

fn damage_body(input: &mut Input, file: &[u8]) -> Vec<u8> {
    let (label, body) = Label::split(file).unwrap();
    label.join(&input.damage(body))
}

/// A textbook secret key ends with SHAKE256(66 ‖ the rest).
fn repair_checksum(key: &mut [u8]) {
    let start = key.len() - Label::split(key).unwrap().1.len();
    if let Some((body, checksum)) = key[start..].split_last_chunk_mut::<32>() {
        checksum.copy_from_slice(&noise(&[&[66], &*body].concat(), 32));
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for (public, secret) in &*KEYS {
        files.extend([public.to_bytes(), secret.to_bytes().to_vec()]);
        let encrypt = |&mode| public.encrypt(MESSAGE, Options::new().mode(mode), &mut rng(&[1]));
        files.extend(public.scheme().modes().iter().map(|mode| encrypt(mode).unwrap()));
    }
    let mut seeds: Vec<_> = files.iter().map(|file| [&[0], &file[..]].concat()).collect();
    let names = SMALL.into_iter().chain(["goppa-mceliece-2048-51:t=50"]);
    seeds.extend(names.map(|name| [&[1], name.as_bytes()].concat()));
    for family in 0..5 {
        // r = 587 with n0 = 2 and w = 30, or n = 203 with m = 8.
        let code = if family < 2 { [75, 2, 45, 8] } else { [203, 0, 8, 7] };
        for (i, damage) in (0..).zip(DAMAGES) {
            let choices = [&[2, family][..], &code, &[i, i, 30], &piece(&[i; 4])].concat();
            seeds.push([choices, damage.repeat(3)].concat());
        }
    }
    seeds
}
