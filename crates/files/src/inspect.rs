//! Says what a key file or an encrypted file is.

use crate::header::Header;
use crate::identity::Identity;
use crate::keyfile::KeyFile;
use crate::recipient::Recipient;
use crate::{Error, Format, Result, armor, pipeline, stanza};
use base16ct::lower::encode_string as hex;
use sha2::{Digest, Sha256};
use std::io::Read;
use zeroize::Zeroizing;

/// Describes a key file or an encrypted file, in `name: value` lines for people to read. It
/// shows nothing secret, and reads only the header of an encrypted file. `name` is for messages.
pub fn inspect(name: &str, mut input: impl Read + Send) -> Result<String> {
    let mut start = Zeroizing::new([0; 4096]);
    let len = pipeline::fill(&mut input, &mut *start).map_err(Error::Read)?;
    let input = start[..len].chain(input);
    if !matches!(armor::read(&start[..len]), Err(Error::NotEncrypted)) {
        return encrypted(input);
    }
    match KeyFile::read(name, input)? {
        KeyFile::Encrypted(file) => encrypted(&file[..]),
        KeyFile::Pem(text) => secret(&Identity::parse_pem(name, &text)?),
        KeyFile::Keys(keys) => {
            let keys = keys.iter().map(|key| key.parse(name, any_key));
            Ok(keys.collect::<Result<Vec<_>>>()?.join("\n"))
        }
    }
}

fn encrypted(input: impl Read + Send) -> Result<String> {
    let (format, input) = armor::read(input)?;
    let header = Header::read(input)?;
    Ok(format!(
        "type: encrypted file\nformat: age v1{}\nrecipients: {}\nfingerprint: {}\n",
        if format == Format::Armored { ", armored" } else { "" },
        stanza::describe(&header.stanzas),
        hex(&header.fingerprint()),
    ))
}

fn any_key(text: &str) -> Result<String> {
    if Identity::resembles(text) {
        secret(&Identity::parse(text)?)
    } else if Recipient::resembles(text) {
        Ok(format!("type: public key\n{}", details(text)?))
    } else {
        Err(Error::other("neither a key nor an encrypted file"))
    }
}

fn secret(identity: &Identity) -> Result<String> {
    let details = match identity {
        Identity::Plugin(key) => format!("scheme: age-plugin-{}\n", key.plugin()),
        Identity::Codekem(keys) => our_details(keys.get().recipient()),
        key => details(&key.public_line()?)?,
    };
    Ok(format!("type: secret key\n{details}"))
}

/// The lines that a public key and its secret key share.
fn details(line: &str) -> Result<String> {
    let kind = match Recipient::parse(line)? {
        Recipient::Codekem(key) => return Ok(our_details(&key)),
        Recipient::Age(kind, _) => kind.into(),
        Recipient::Plugin(key) => format!("age-plugin-{}", key.plugin()),
    };
    // Case does not count in Bech32, but does in an SSH key's Base64.
    let line = if line.contains(' ') { line.into() } else { line.to_ascii_lowercase() };
    Ok(format!("scheme: {kind}\nfingerprint: {}\n", hex(&Sha256::digest(line))))
}

fn our_details(key: &codekem::Recipient) -> String {
    let (scheme, fingerprint) = (key.scheme(), hex(&key.fingerprint()));
    let (revision, trust) = (scheme.revision(), scheme.trust());
    format!("scheme: {scheme}\nrevision: {revision}\ntrust: {trust}\nfingerprint: {fingerprint}\n")
}
