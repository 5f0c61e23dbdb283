//! A second revision of `hqc-1`, which only this test defines, lives beside 5.1.
//!
//! It has the same sizes and other bytes, as HQC's real revisions have had.

use codekem::family::{Definition, Kem, Lengths, PreparedPublicKey, Rng, Sample, SecretBytes};
use codekem::{Error, Identity, Recipient, Scheme, SysRng, Trust, kem};
use codekem_files::{Format, Identities, Recipients, identity_line, recipient_line};
use std::sync::Once;

const OLD: Scheme = Scheme::named("hqc-1").unwrap();

/// 5.1, with each ciphertext backwards. A prepared key is the secret key itself.
struct Backwards;

impl Kem for Backwards {
    fn generate(&self, seed: &[u8], public_key: &mut [u8], secret_key: &mut [u8], _: &mut [u8]) {
        let (public, secret) = kem::from_seed(OLD, seed).unwrap();
        public_key.copy_from_slice(public.as_bytes());
        secret_key.copy_from_slice(secret.as_bytes());
    }

    fn encapsulate(
        &self,
        key: PreparedPublicKey,
        rng: &mut Rng,
        ciphertext: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error> {
        let shared =
            kem::PublicKey::from_bytes(OLD, key.bytes)?.encapsulate_into(rng, ciphertext)?;
        secret.copy_from_slice(shared.as_bytes());
        ciphertext.reverse();
        Ok(())
    }

    fn decapsulate(&self, prepared: &[u8], ciphertext: &[u8], secret: &mut SecretBytes) {
        let ciphertext = Vec::from_iter(ciphertext.iter().rev().copied());
        let key = kem::SecretKey::from_bytes(OLD, prepared).unwrap();
        secret.copy_from_slice(key.decapsulate(&ciphertext).unwrap().as_bytes());
    }

    fn check_public_key(&self, public_key: &[u8]) -> Result<(), Error> {
        kem::PublicKey::from_bytes(OLD, public_key).map(drop)
    }

    fn prepare_secret_key(&self, secret_key: &[u8], prepared: &mut [u8]) {
        prepared.copy_from_slice(secret_key)
    }
}

static ROWS: &[Definition] = &[Definition {
    name: "hqc-1/test",
    family: "hqc",
    revision: "test",
    oid: "2.999.1",
    title: "HQC-1",
    category: 1,
    trust: Trust::Research,
    reason: "a test",
    sample: Sample::Path,
    lengths: Lengths {
        seed: OLD.seed_len(),
        randomness: [16, 16],
        public_key: OLD.public_key_len(),
        prepared_public_key: 0,
        secret_key: OLD.secret_key_len(),
        older_secret_key: None,
        prepared_secret_key: OLD.secret_key_len(),
        ciphertext: OLD.ciphertext_len(),
        generation_scratch: 0,
        decapsulation_scratch: OLD.secret_key_len(),
    },
    kem: &Backwards,
}];

fn both() -> [Scheme; 2] {
    static ADD: Once = Once::new();
    ADD.call_once(|| codekem::add_schemes(&ROWS));
    ["hqc-1", "hqc-1/test"].map(|name| name.parse().unwrap())
}

#[test]
fn the_released_name_keeps_its_meaning() {
    let [old, new] = both();
    assert_eq!((old, old.revision(), new.revision()), (OLD, "5.1", "test"));
    assert_eq!("HQC-1/5.1".parse(), Ok(old));
    assert_ne!(old, new);
    assert!("hqc-1/6.0".parse::<Scheme>().is_err());
    for scheme in Scheme::all() {
        assert_eq!(scheme.to_string().parse(), Ok(scheme));
    }
}

#[test]
fn each_bare_kem_has_its_own_bytes() {
    let [old, new] = both().map(|scheme| kem::from_seed(scheme, &[1; 32]).unwrap());
    for ((public, secret), (_, other)) in [(&old, &new), (&new, &old)] {
        let mut sent = public.encapsulate_batch(2, &mut SysRng).unwrap();
        let mut stream = kem::Encapsulator::new(public.scheme(), &mut SysRng).unwrap();
        stream.update(public.as_bytes()).unwrap();
        let mut ciphertext = vec![0; OLD.ciphertext_len()];
        let shared = stream.finish(&mut ciphertext).unwrap();
        sent.push((ciphertext, shared));
        for (ciphertext, shared) in sent {
            assert_eq!(secret.decapsulate(&ciphertext).unwrap(), shared);
            assert_ne!(other.decapsulate(&ciphertext).unwrap(), shared);
        }
    }
}

#[test]
fn stored_keys_and_messages_find_their_own_revision() {
    let [old, new] = both();
    for (scheme, other) in [(old, new), (new, old)] {
        let identity = Identity::from_seed(scheme, &[1; 32]);
        let keys = Identity::from_bytes(identity.as_bytes()).unwrap().expand();
        let recipient = Recipient::from_bytes(keys.recipient().as_bytes()).unwrap();
        assert_eq!((keys.scheme(), recipient.scheme()), (scheme, scheme));

        let sealed = codekem::seal(&recipient, b"hello", b"", &mut SysRng).unwrap();
        assert_eq!(*codekem::open(&keys, &sealed, b"").unwrap(), b"hello");
        let wrong = codekem::open(&Identity::from_seed(other, &[1; 32]).expand(), &sealed, b"");
        let message = format!("the message is for {scheme}, but the key is for {other}");
        assert_eq!(wrong.unwrap_err().to_string(), message);
    }
}

#[test]
fn key_files_open_the_encrypted_files_of_their_own_revision() {
    let keys = both().map(|scheme| Identity::from_seed(scheme, &[1; 32]));
    for listed in [&[0][..], &[1], &[0, 1]] {
        let (mut recipients, mut file) = (Recipients::default(), Vec::new());
        for &i in listed {
            let line = recipient_line(keys[i].expand().recipient());
            recipients.read("list", line.as_bytes()).unwrap();
        }
        recipients.encrypt(&b"hello"[..], &mut file, Format::Binary).unwrap();

        for (i, key) in keys.iter().enumerate() {
            let (mut identities, mut plaintext) = (Identities::default(), Vec::new());
            identities.read("key", identity_line(key).as_bytes()).unwrap();
            let opened = identities.decrypt(&file[..], &mut plaintext).is_ok();
            assert_eq!((opened, plaintext == b"hello"), (listed.contains(&i), opened));
        }
    }
}
