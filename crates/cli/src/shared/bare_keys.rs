//! The keys of a bare KEM, as raw bytes or in a standard key file.

use crate::shared::raw_files::{self, PUBLIC_KEY, SECRET_KEY};
use crate::shared::streams::Input;
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use codekem::Scheme;
use codekem::kem::{Encoding, Key, MAX_KEY_FILE_LEN, PublicKey, SecretKey};
use codekem_files::internal::WipedBytes;
use std::io::{self, Read};
use std::path::Path;
use zeroize::Zeroizing;

/// The specification's bytes, or a SubjectPublicKeyInfo or PKCS #8 file in either encoding.
#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Raw,
    Der,
    Pem,
}

impl Format {
    /// The one that was asked for, or else the one that the file's name promises.
    pub fn choose(asked: Option<Self>, path: &Path) -> Self {
        let named = || Self::from_str(path.extension()?.to_str()?, true).ok();
        asked.or_else(named).unwrap_or(Self::Raw)
    }

    pub fn encode(self, key: &Key) -> Zeroizing<Vec<u8>> {
        let encoding = match self {
            Self::Raw => None,
            Self::Der => Some(Encoding::Der),
            Self::Pem => Some(Encoding::Pem),
        };
        match (key, encoding) {
            (Key::Public(key), None) => key.as_bytes().to_vec().into(),
            (Key::Secret(key), None) => key.as_bytes().to_vec().into(),
            (Key::Public(key), Some(encoding)) => key.to_spki(encoding).into(),
            (Key::Secret(key), Some(encoding)) => key.to_pkcs8(encoding),
        }
    }
}

pub fn read_public(input: Input, scheme: Scheme) -> Result<PublicKey<'static>> {
    let bytes = whole(&input)?;
    if is_key_file(&bytes, scheme) {
        let key = PublicKey::from_spki(&bytes).context(input.name.clone())?;
        return require_scheme(&input, key.scheme(), scheme).map(|()| key);
    }
    raw_files::check_len(&input, &bytes, LIMIT, scheme, PUBLIC_KEY)?;
    Ok(PublicKey::from_bytes(scheme, &bytes)?.into_owned())
}

pub fn read_secret(input: Input, scheme: Scheme) -> Result<SecretKey<'static>> {
    secret_in(&whole(&input)?, &input, scheme)
}

fn secret_in(bytes: &[u8], input: &Input, scheme: Scheme) -> Result<SecretKey<'static>> {
    if is_key_file(bytes, scheme) {
        let key = SecretKey::from_pkcs8(bytes).context(input.name.clone())?;
        return require_scheme(input, key.scheme(), scheme).map(|()| key);
    }
    raw_files::check_len(input, bytes, LIMIT, scheme, SECRET_KEY)?;
    Ok(SecretKey::from_bytes(scheme, bytes)?.into_owned())
}

/// A key of either kind. A raw one is known by its length.
pub fn read_either(input: Input, scheme: Scheme) -> Result<Key> {
    let bytes = whole(&input)?;
    if is_key_file(&bytes, scheme) {
        let key = Key::read(&bytes).context(input.name.clone())?;
        return require_scheme(&input, key.scheme(), scheme).map(|()| key);
    }
    Ok(match bytes.len() == scheme.public_key_len() {
        true => Key::Public(PublicKey::from_bytes(scheme, &bytes)?.into_owned()),
        false => Key::Secret(secret_in(&bytes, &input, scheme)?),
    })
}

const LIMIT: usize = MAX_KEY_FILE_LEN + 1;

fn whole(input: &Input) -> Result<WipedBytes> {
    let mut bytes = WipedBytes::default();
    let read = io::copy(&mut input.reader().take(LIMIT as u64), &mut bytes);
    read.map(|_| bytes).with_context(|| format!("cannot read {}", input.name))
}

/// A raw key may start like DER by chance. It is never a whole key file.
fn is_key_file(bytes: &[u8], scheme: Scheme) -> bool {
    match [scheme.public_key_len(), scheme.secret_key_len()].contains(&bytes.len()) {
        true => Key::recognise(bytes).is_some(),
        false => Key::resembles(bytes),
    }
}

fn require_scheme(input: &Input, found: Scheme, scheme: Scheme) -> Result<()> {
    ensure!(found == scheme, "{} is a key of {found}, not of {scheme}", input.name);
    Ok(())
}
