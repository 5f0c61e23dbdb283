//! The files crate, through its public interface.

mod degenerate;
mod disk;
mod frozen;
mod key_files;
mod manual;
mod reader;
mod streams;
mod testkit;

use codekem::{Identity, Scheme};
use codekem_files::{Error, Format, Identities, Prompt, Recipients};
use zeroize::Zeroizing;

/// A user who always types the same thing.
struct Passphrase(String);

impl Prompt for Passphrase {
    fn secret(&self, _: &str) -> std::io::Result<Zeroizing<String>> {
        Ok(self.0.clone().into())
    }
}

/// A key of a scheme that is quick to expand.
fn identity(seed: u8) -> Identity {
    Identity::from_seed("mceliece348864f".parse::<Scheme>().unwrap(), &[seed; 32])
}

fn pair(identity: Identity) -> (Recipients, Identities) {
    let (mut recipients, mut identities) = (Recipients::default(), Identities::default());
    recipients.push(identity.expand().recipient().clone());
    identities.push(identity);
    (recipients, identities)
}

fn encrypt(recipients: &Recipients, plaintext: &[u8], format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    recipients.encrypt(plaintext, &mut file, format).unwrap();
    file
}

fn decrypt(identities: &Identities, file: &[u8]) -> Result<Vec<u8>, Error> {
    let mut plaintext = Vec::new();
    identities.decrypt(file, &mut plaintext).map(|()| plaintext)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
}
