//! The header of an age v1 file: a version line, one stanza per recipient, and a MAC.

use crate::error::{MAX_HEADER_MIB, MAX_KEYS};
use crate::{Error, Result};
use age::secrecy::ExposeSecret;
use age_core::format::{FileKey, Stanza, is_arbitrary_string};
use base64ct::{Base64Unpadded, Encoding};
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use std::io::BufRead;
use zeroize::Zeroizing;

/// How every version of the format starts.
pub const MAGIC: &str = "age-encryption.org/";
const VERSION: &str = "age-encryption.org/v1";
const STANZA_MARK: &str = "-> ";
const MAC_MARK: &str = "---";
/// A full line of a stanza's body, which is 64 characters of Base64.
const LINE_BYTES: usize = 48;
const MAX_ARGUMENTS: usize = 128;

pub const PASSPHRASE_TAG: &str = "scrypt";
pub const CUT_SHORT: Error = Error::Header("the file is cut short inside it");
const MALFORMED_STANZA: Error = Error::Header("a recipient's stanza is damaged");

pub struct Header {
    pub stanzas: Vec<Stanza>,
    mac: [u8; 32],
}

impl Header {
    pub fn new(stanzas: Vec<Stanza>, file_key: &FileKey) -> Self {
        let mac = mac(&stanzas, file_key).finalize().into_bytes().into();
        Self { stanzas, mac }
    }

    /// Reads up to the end of the MAC's line. Only the canonical encoding is accepted, so
    /// [`Self::encode`] gives back the bytes that were read.
    pub fn read(input: impl BufRead) -> Result<Self> {
        let mut lines = Lines { input: input.take((MAX_HEADER_MIB as u64) << 20), line: vec![] };
        match lines.next()?.strip_prefix(VERSION) {
            Some("") => {}
            Some("\r") => return Err(Error::Header("a transfer as text changed its line endings")),
            _ => return Err(Error::Header("it is not version 1 of the age format")),
        }

        let mut stanzas = Vec::new();
        let mac = loop {
            let line = lines.next()?;
            if let Some(mac) = line.strip_prefix(MAC_MARK) {
                let mac = mac.strip_prefix(' ').and_then(|m| Base64Unpadded::decode_vec(m).ok());
                break mac.and_then(|mac| mac.try_into().ok());
            }
            if stanzas.len() == MAX_KEYS {
                return Err(Error::Limit(MAX_KEYS, "recipients in a file"));
            }
            let (tag, args) = arguments(line)?;
            stanzas.push(Stanza { tag, args, body: lines.body()? });
        };

        let header = Self { stanzas, mac: mac.ok_or(Error::Header("its MAC line is damaged"))? };
        match header.stanzas.len() {
            0 => Err(Error::Header("it has no recipient")),
            2.. if header.has_passphrase() => {
                Err(Error::Header("it has a passphrase beside other recipients"))
            }
            _ => Ok(header),
        }
    }

    pub fn encode(&self) -> String {
        format!("{} {}\n", covered(&self.stanzas), Base64Unpadded::encode_string(&self.mac))
    }

    pub fn verify(&self, file_key: &FileKey) -> Result<()> {
        mac(&self.stanzas, file_key).verify_slice(&self.mac).map_err(|_| Error::HeaderMac)
    }

    pub fn has_passphrase(&self) -> bool {
        self.stanzas.iter().any(|stanza| stanza.tag == PASSPHRASE_TAG)
    }

    /// Names the file: the MAC depends on its random key.
    pub fn fingerprint(&self) -> [u8; 32] {
        Sha256::digest(self.encode()).into()
    }
}

/// The part of the header that the MAC covers.
fn covered(stanzas: &[Stanza]) -> String {
    let mut text = format!("{VERSION}\n");
    for Stanza { tag, args, body } in stanzas {
        text.extend([STANZA_MARK, tag]);
        text.extend(args.iter().flat_map(|arg| [" ", arg]));
        text.push('\n');
        // A short line ends the body, even if it must be empty.
        let lines = body.chunks_exact(LINE_BYTES);
        for line in lines.clone().chain([lines.remainder()]) {
            text.extend([&Base64Unpadded::encode_string(line), "\n"]);
        }
    }
    text + MAC_MARK
}

fn mac(stanzas: &[Stanza], file_key: &FileKey) -> Hmac<Sha256> {
    let key = derive_key(file_key, &[], b"header");
    let mac = Hmac::new_from_slice(&*key).expect("HMAC takes keys of any length");
    Mac::chain_update(mac, covered(stanzas))
}

/// HKDF-SHA-256 of the file key.
pub fn derive_key(file_key: &FileKey, salt: &[u8], label: &[u8]) -> Zeroizing<[u8; 32]> {
    let mut key = Zeroizing::new([0; 32]);
    age_core::primitives::hkdf_into(salt, label, file_key.expose_secret(), &mut key);
    key
}

/// Splits a stanza's first line into its tag and its other arguments.
fn arguments(line: &str) -> Result<(String, Vec<String>)> {
    let words = line.strip_prefix(STANZA_MARK).ok_or(MALFORMED_STANZA)?.split(' ');
    let mut words: Vec<String> = words.take(MAX_ARGUMENTS + 1).map(String::from).collect();
    if words.len() > MAX_ARGUMENTS {
        return Err(Error::Limit(MAX_ARGUMENTS, "arguments in a stanza"));
    }
    if !words.iter().all(is_arbitrary_string) {
        return Err(MALFORMED_STANZA);
    }
    Ok((words.remove(0), words))
}

struct Lines<R> {
    input: std::io::Take<R>,
    line: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    fn next(&mut self) -> Result<&str> {
        self.line.clear();
        self.input.read_until(b'\n', &mut self.line).map_err(Error::reading)?;
        match self.line.strip_suffix(b"\n") {
            Some(line) => str::from_utf8(line).map_err(|_| Error::Header("its text is damaged")),
            None if self.input.limit() == 0 => Err(Error::Limit(MAX_HEADER_MIB, "MiB in a header")),
            None => Err(CUT_SHORT),
        }
    }

    fn body(&mut self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        loop {
            let mut bytes = [0; LINE_BYTES];
            let line = Base64Unpadded::decode(self.next()?, &mut bytes);
            let line = line.map_err(|_| MALFORMED_STANZA)?;
            body.extend_from_slice(line);
            if line.len() < LINE_BYTES {
                return Ok(body);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The MAC is checked over the encoding, so a second spelling of a header would pass it.
    #[test]
    fn whatever_parses_encodes_to_the_same_bytes() {
        let stanza = |len| Stanza { tag: "t".into(), args: vec!["a".into()], body: vec![7; len] };
        let stanzas = [0, 1, 2, 47, 48, 49].map(stanza).into();
        let good = Header::new(stanzas, &FileKey::new(Box::new([1; 16]))).encode().into_bytes();
        let mut accepted = 0;
        for at in 0..good.len() {
            for byte in 0..=255 {
                for removed in [0, 1] {
                    let text = [&good[..at], &[byte], &good[at + removed..]].concat();
                    if let Ok(header) = Header::read(&text[..]) {
                        assert!(text.starts_with(header.encode().as_bytes()), "{at} {byte}");
                        accepted += 1;
                    }
                }
            }
        }
        assert!(accepted > good.len());
    }
}
