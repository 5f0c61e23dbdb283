//! age's X25519 recipients: <https://c2sp.org/age#the-x25519-recipient-type>.

use super::degenerate;
use crate::Result;
use crate::format::file_key::{FileKey, Key, derive, random};
use crate::format::stanza::{self, MALFORMED, Stanza};
use codekem::degenerate::has_low_order;
use x25519_dalek::{PublicKey, SharedSecret, StaticSecret};

pub const TAG: &str = "X25519";
const LABEL: &str = "age-encryption.org/v1/X25519";

pub fn public_key(point: [u8; 32]) -> Result<PublicKey> {
    if has_low_order(&point) {
        Err(degenerate("its point has low order"))
    } else {
        Ok(point.into())
    }
}

pub fn wrap(recipient: &PublicKey, file_key: &FileKey) -> Result<Stanza> {
    let (share, secret) = agree_as_sender(recipient)?;
    let body = file_key.wrap(&wrapping_key(&secret, &share, recipient, LABEL));
    Ok(Stanza::new(TAG, &[&stanza::encode(share.as_bytes())], &body))
}

pub struct SecretKey {
    secret: StaticSecret,
    pub public: PublicKey,
}

impl SecretKey {
    pub fn new(bytes: &[u8; 32]) -> Self {
        let secret = StaticSecret::from(*bytes);
        Self { public: PublicKey::from(&secret), secret }
    }

    pub fn unwrap(&self, stanza: &Stanza) -> Result<Option<FileKey>> {
        let ([share], FileKey::WRAPPED_LEN) = (&stanza.args[..], stanza.body.len()) else {
            return Err(MALFORMED);
        };
        let (share, secret) = self.agree(share)?;
        Ok(FileKey::unwrap(&wrapping_key(&secret, &share, &self.public, LABEL), &stanza.body))
    }

    /// The sender's share, from its argument in a stanza, and the secret that it leads to.
    pub fn agree(&self, share: &str) -> Result<(PublicKey, SharedSecret)> {
        let share = PublicKey::from(stanza::decode::<32>(share)?);
        let secret = self.secret.diffie_hellman(&share);
        if secret.was_contributory() { Ok((share, secret)) } else { Err(MALFORMED) }
    }
}

/// A fresh share, and the secret that it leads the recipient to.
pub fn agree_as_sender(recipient: &PublicKey) -> Result<(PublicKey, SharedSecret)> {
    let mut bytes = Key::default();
    random(&mut *bytes)?;
    let ephemeral = SecretKey::new(&bytes);
    Ok((ephemeral.public, ephemeral.secret.diffie_hellman(recipient)))
}

pub fn wrapping_key(
    secret: &SharedSecret,
    share: &PublicKey,
    recipient: &PublicKey,
    label: &str,
) -> Key {
    derive(secret.as_bytes(), &[share.to_bytes(), recipient.to_bytes()].concat(), label)
}
