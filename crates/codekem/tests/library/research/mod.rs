//! The papers' own schemes.

mod bad_input;
mod frozen;
mod mended;

use crate::rng;
use codekem::research::{self, Encryptor, Label, Mode, Options, PublicKey, Scheme, SecretKey};
use codekem_kat::FromFn;
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// Small codes of every family, whose sizes end inside bytes.
const TOYS: [&str; 7] = [
    "qcmdpc-mceliece:n0=3,r=1019,w=33,t=9",
    "qcmdpc-niederreiter:r=1019,w=30,t=12",
    "goppa-mceliece:m=7,n=123,t=6",
    "goppa-mceliece:m=7,n=123,t=6,key=textbook",
    "goppa-niederreiter:m=7,n=123,t=6",
    "goppa-mceliece:m=4,n=15,t=2",
    "goppa-niederreiter:m=4,t=2",
];

fn keys(scheme: &str) -> (PublicKey, SecretKey) {
    // Not from `rng`, or errors would fall on the key's own positions and fail to decode.
    research::generate(scheme.parse().unwrap(), Options::new(), &mut stream()).unwrap()
}

fn text(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

fn in_mode(mode: Mode) -> Options<'static> {
    Options::new().mode(mode)
}

/// A generator whose bytes do not depend on how they are requested.
fn stream() -> FromFn<impl FnMut(&mut [u8])> {
    let mut reader = Shake256::default().chain(b"research").finalize_xof();
    FromFn(move |bytes: &mut [u8]| reader.read(bytes))
}

#[test]
fn every_named_set_works_from_stored_keys_in_every_mode() {
    assert_eq!(Scheme::all().len(), 23);
    for scheme in Scheme::all() {
        let (public, secret) = keys(&scheme.to_string());
        let (public, secret) = (public.to_bytes(), secret.to_bytes());
        assert_eq!(Label::split(&public).unwrap().1.len(), scheme.public_key_len());
        assert_eq!(Label::split(&secret).unwrap().1.len(), scheme.secret_key_len());
        let public = PublicKey::from_bytes(&public).unwrap();
        let secret = SecretKey::from_bytes(&secret).unwrap();
        for &mode in scheme.modes() {
            let ciphertext = public.encrypt(&text(700), in_mode(mode), &mut rng()).unwrap();
            assert_eq!(*secret.decrypt(&ciphertext, in_mode(mode)).unwrap(), text(700), "{scheme}");
        }
    }
}

#[test]
fn every_decoder_decrypts() {
    let sets = ["qcmdpc-mceliece-4800", "qcmdpc-niederreiter-4801", "goppa-mceliece-2048-31"];
    for (public, secret) in sets.map(keys) {
        let ciphertext = public.encrypt(b"message", Options::new(), &mut rng()).unwrap();
        for decoder in secret.scheme().decoders() {
            assert_eq!(decoder.name().to_lowercase().parse(), Ok(decoder));
            let message = secret.decrypt(&ciphertext, Options::new().decoder(decoder));
            assert_eq!(*message.unwrap(), b"message", "{decoder:?}");
        }
    }
}

#[test]
fn messages_of_every_length_come_back() {
    for (public, secret) in TOYS.map(keys) {
        for (len, &mode) in (0..40).chain(180..300).zip(public.scheme().modes().iter().cycle()) {
            // Zeros at the end look like padding.
            let message = [text(len / 2), vec![0; len - len / 2]].concat();
            let ciphertext = public.encrypt(&message, in_mode(mode), &mut rng()).unwrap();
            assert_eq!(*secret.decrypt(&ciphertext, in_mode(mode)).unwrap(), message);
        }
    }
}

#[test]
fn a_message_in_pieces_gives_the_same_ciphertext() {
    for (public, _) in TOYS.map(keys) {
        let whole = public.encrypt(&text(900), in_mode(Mode::Textbook), &mut stream()).unwrap();
        for size in [1, 7, 255, 4096] {
            let (mut encryptor, mut rng) = (Encryptor::new(&public, Options::new()), stream());
            let mut ciphertext = encryptor.update(&[], &mut rng).unwrap();
            for piece in text(900).chunks(size) {
                ciphertext.extend(encryptor.update(piece, &mut rng).unwrap());
            }
            ciphertext.extend(encryptor.finish(&mut rng).unwrap());
            assert_eq!(ciphertext, whole);
        }
    }
}

#[test]
fn qc_mdpc_mceliece_encrypts_each_byte_as_it_arrives() {
    let (public, _) = keys("qcmdpc-mceliece-4800");
    let (mut encryptor, mut rng) = (Encryptor::new(&public, Options::new()), rng());
    encryptor.update(&[], &mut rng).unwrap();
    for count in 1..=1200 {
        let checks = if count % 600 == 0 { 600 } else { 0 };
        assert_eq!(encryptor.update(b"x", &mut rng).unwrap().len(), 1 + checks);
    }
}

/// The digests are those of a separate model in Python, written from the documented formats.
#[test]
fn quasi_cyclic_bytes_are_as_documented() {
    for (scheme, expected) in [
        ("qcmdpc-mceliece:n0=2,r=4800,w=90,t=84", "53b3765ad9cab89e20b83a524ec28519"),
        ("qcmdpc-mceliece:n0=4,r=20480,w=644,t=137", "d0954e8b779282f9361411bbd87ae4cb"),
        ("qcmdpc-mceliece:n0=3,r=1019,w=33,t=9", "6c2a69f657db077667a16b6c12b0131f"),
        ("qcmdpc-niederreiter:n0=2,r=4801,w=90,t=84", "f8d5c9034500b29a6283530260ab07c4"),
        ("qcmdpc-niederreiter:n0=2,r=32771,w=274,t=264", "4dd18a2dcd7b846a3cb1dde1f602e529"),
    ] {
        let (scheme, mut rng): (Scheme, _) = (scheme.parse().unwrap(), stream());
        let (public, secret) = research::generate(scheme, Options::new(), &mut rng).unwrap();
        let mut all = [public.to_bytes(), secret.to_bytes().to_vec()].concat();
        for len in [0, 33, 1500] {
            for &mode in scheme.modes() {
                all.extend(public.encrypt(&text(len), in_mode(mode), &mut rng).unwrap());
            }
        }
        assert_eq!(hex::encode(&Sha256::digest(all)[..16]), expected, "{scheme}");
    }
}

#[test]
fn the_steps_of_pattersons_algorithm_are_reported_in_order() {
    let (public, secret) = keys("goppa-mceliece-2048-31");
    let ciphertext = public.encrypt(b"", Options::new(), &mut rng()).unwrap();
    let mut steps = Vec::new();
    secret.decrypt(&ciphertext, Options::new().on_step(&mut |step| steps.push(step))).unwrap();
    let at = |word| steps.iter().position(|step| step.to_lowercase().contains(word)).expect(word);
    assert!(
        ["syndrome", "inverse", "square root", "root finding", "conversion"].map(at).is_sorted()
    );
}
