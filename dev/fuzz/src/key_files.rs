//! SubjectPublicKeyInfo and PKCS #8, as any bytes and as sound files that were damaged.

use crate::input::{DAMAGES, Input};
use crate::{explained, has_quick_keygen, rng};
use codekem::Scheme;
use codekem::kem::{self, Encoding, Key, PublicKey, SecretKey};
use std::sync::LazyLock;

static SOUND: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let files = |scheme| {
        let (public, secret) = kem::generate(scheme, &mut rng(&[])).unwrap();
        [Encoding::Der, Encoding::Pem].map(|it| [public.to_spki(it), secret.to_pkcs8(it).to_vec()])
    };
    Scheme::all().filter(|&it| has_quick_keygen(it)).flat_map(files).flatten().collect()
});

pub fn run(mut input: Input) {
    let file = match input.byte() % 2 {
        0 => input.0.to_vec(),
        _ => {
            let sound = input.pick(&SOUND);
            input.damage(sound)
        }
    };
    let (public, secret) =
        (explained(PublicKey::from_spki(&file)), explained(SecretKey::from_pkcs8(&file)));
    let is_der = Key::starts_der(&file);
    if let Some(key) = &public {
        assert!(!is_der || (key.to_spki(Encoding::Der) == file && secret.is_none()));
        assert_eq!(PublicKey::from_spki(&key.to_spki(Encoding::Pem)).as_ref(), Ok(key));
    }
    if let Some(key) = &secret {
        let again = SecretKey::from_pkcs8(&key.to_pkcs8(Encoding::Pem)).unwrap();
        assert_eq!((again.scheme(), again.as_bytes()), (key.scheme(), key.as_bytes()));
        assert!(!is_der || Key::label(&file) == Some((key.scheme(), true)));
    }
    match explained(Key::read(&file)) {
        Some(Key::Public(key)) => assert_eq!(Some(key), public),
        Some(Key::Secret(key)) => assert_eq!(key.as_bytes(), secret.unwrap().as_bytes()),
        None => assert!(secret.is_none()),
    }
    explained(codekem_files::inspect("file", &file[..]));

    let mut buffer = vec![0; file.len()];
    drop(SecretKey::from_pkcs8_in(&file, &mut buffer));
    assert!(buffer.iter().all(|&byte| byte == 0));
}

pub fn seeds() -> Vec<Vec<u8>> {
    let short = SOUND.iter().filter(|file| file.len() < 200).map(|file| [&[0], &file[..]].concat());
    let damaged = (0..SOUND.len() as u8).flat_map(|i| DAMAGES.map(|it| [&[1, i], it].concat()));
    short.chain(damaged).collect()
}
