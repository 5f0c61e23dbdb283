//! The header of an age v1 file: a version line, one stanza per recipient, and a MAC.

use super::file_key::{FileKey, derive};
use super::stanza::{self, Stanza, Transcript};
use crate::error::{MAX_HEADER_MIB, MAX_KEYS};
use crate::wiped::WipedBytes;
use crate::{Error, Result};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use std::io::BufRead;

/// How every version of the format starts.
pub const MAGIC: &str = "age-encryption.org/";
const VERSION: &[u8] = b"age-encryption.org/v1";
const MAC_MARK: &[u8] = b"---";
/// What follows the mark: a space, 32 bytes in Base64, and the line's end.
const MAC_TAIL_LEN: usize = 45;

pub const PASSPHRASE_TAG: &str = "scrypt";

pub struct Header {
    pub stanzas: Vec<Stanza>,
    /// As it stands in the file.
    pub text: WipedBytes,
    mac: [u8; 32],
}

impl Header {
    pub fn new(stanzas: Vec<Stanza>, file_key: &FileKey) -> Result<Self> {
        let mut text = WipedBytes::default();
        text.extend(VERSION);
        text.extend(b"\n");
        stanzas.iter().for_each(|stanza| stanza.encode(&mut text));
        text.extend(MAC_MARK);
        let mac: [u8; 32] = mac(&text, file_key).finalize().into_bytes().into();
        text.extend(format!(" {}\n", stanza::encode(&mac)).as_bytes());
        if text.len() > MAX_HEADER_MIB << 20 {
            return Err(Error::Limit(MAX_HEADER_MIB, "MiB in a header"));
        }
        Self { stanzas, text, mac }.checked()
    }

    /// Reads up to the end of the MAC's line.
    pub fn read(input: impl BufRead) -> Result<Self> {
        let mut lines = Transcript::new(input);
        match lines.advance()?.strip_prefix(VERSION) {
            Some(b"") => {}
            Some(b"\r") => {
                return Err(Error::Header("a transfer as text changed its line endings"));
            }
            _ => return Err(Error::Header("it is not version 1 of the age format")),
        }

        let mut stanzas = Vec::new();
        while !lines.advance()?.starts_with(MAC_MARK) {
            if stanzas.len() == MAX_KEYS {
                return Err(Error::Limit(MAX_KEYS, "recipients in a file"));
            }
            stanzas.push(Stanza::read(&mut lines)?);
        }
        let mac = str::from_utf8(&lines.line()[MAC_MARK.len()..]).ok();
        let mac = mac.and_then(|mac| stanza::decode(mac.strip_prefix(' ')?).ok());
        let mac = mac.ok_or(Error::Header("its MAC line is damaged"))?;
        Self { stanzas, text: lines.text, mac }.checked()
    }

    fn checked(self) -> Result<Self> {
        match self.stanzas.len() {
            0 => Err(Error::Header("it has no recipient")),
            2.. if self.has_passphrase() => {
                Err(Error::Header("it has a passphrase beside other recipients"))
            }
            _ => Ok(self),
        }
    }

    pub fn verify(&self, file_key: &FileKey) -> Result<()> {
        let covered = &self.text[..self.text.len() - MAC_TAIL_LEN];
        mac(covered, file_key).verify_slice(&self.mac).map_err(|_| Error::HeaderMac)
    }

    pub fn has_passphrase(&self) -> bool {
        self.stanzas.iter().any(|stanza| stanza.tag == PASSPHRASE_TAG)
    }

    /// Names the file: the MAC depends on its random key.
    pub fn fingerprint(&self) -> [u8; 32] {
        Sha256::digest(&*self.text).into()
    }
}

fn mac(covered: &[u8], file_key: &FileKey) -> Hmac<Sha256> {
    let key = derive(file_key.as_bytes(), &[], "header");
    let mac = Hmac::new_from_slice(&*key).expect("HMAC takes keys of any length");
    Mac::chain_update(mac, covered)
}

/// The format allows one spelling of each header.
#[test]
fn whatever_parses_encodes_to_the_same_bytes() {
    let key = FileKey::from_bytes(&[1; 16]).unwrap();
    let stanzas = [0, 1, 2, 47, 48, 49].map(|len| Stanza::new("t", &["a"], &vec![7; len]));
    let good = Header::new(stanzas.into(), &key).unwrap().text;
    let mut accepted = 0;
    for at in 0..good.len() {
        for byte in 0..=255 {
            for removed in [0, 1] {
                let text = [&good[..at], &[byte], &good[at + removed..]].concat();
                if let Ok(Header { stanzas, mac, .. }) = Header::read(&text[..]) {
                    let again = Header::new(stanzas, &key).unwrap().text;
                    let (covered, tail) = again.split_at(again.len() - MAC_TAIL_LEN);
                    let tail = [&tail[..1], stanza::encode(&mac).as_bytes(), b"\n"].concat();
                    assert!(text.starts_with(&[covered, &tail].concat()), "{at} {byte}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > good.len());
}
