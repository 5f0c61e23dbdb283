//! The keys, ciphertexts and secrets of a bare KEM, which have no label.

use crate::shared::flags::Usage;
use crate::shared::streams::{self, Input, cannot_write, is_standard};
use anyhow::{Context, Result, bail, ensure};
use codekem::kem::SecretKey;
use codekem::{Error, Scheme};
use std::io::Write;
use std::path::Path;
use zeroize::Zeroizing;

pub fn file_name(path: &Path) -> Result<&Path> {
    ensure!(!is_standard(path), Usage("keys and ciphertexts are written to files, not to -"));
    Ok(path)
}

pub fn write_encapsulation(ct: &Path, ciphertext: &[u8], secret: &[u8]) -> Result<()> {
    let mut output = streams::create(ct)?;
    output.write_all(ciphertext).with_context(|| cannot_write(ct))?;
    // A ciphertext whose secret was lost must not replace an old one.
    print_secret(secret)?;
    streams::commit(output, ct)
}

pub fn print_secret(secret: &[u8]) -> Result<()> {
    let mut line = Zeroizing::new(vec![b'\n'; 2 * secret.len() + 1]);
    base16ct::lower::encode(secret, &mut line).expect("the line has room");
    streams::print_secret(&line)
}

/// A kind of raw file: its name, and its length in a scheme.
pub type Kind = (&'static str, fn(Scheme) -> usize);
pub const PUBLIC_KEY: Kind = ("public key", |scheme| scheme.public_key_len());
pub const SECRET_KEY: Kind = ("secret key", |scheme| scheme.secret_key_len());
pub const CIPHERTEXT: Kind = ("ciphertext", |scheme| scheme.ciphertext_len());

/// How far to read past the expected length: enough for any older revision's secret key.
const EXCESS: usize = 16 << 10;

/// Reads a raw file of the right length, or says what it seems to be instead.
pub fn read(input: Input, scheme: Scheme, kind: Kind) -> Result<Zeroizing<Vec<u8>>> {
    let limit = kind.1(scheme) + EXCESS;
    let bytes = input.read_up_to(limit as u64)?;
    check_len(&input, &bytes, limit, scheme, kind).map(|()| bytes)
}

/// `bytes` are what was read of the input, up to a `limit`.
pub fn check_len(
    input: &Input,
    bytes: &[u8],
    limit: usize,
    scheme: Scheme,
    (kind, len): Kind,
) -> Result<()> {
    let (name, expected, count) = (&input.name, len(scheme), bytes.len());
    if count == expected {
        return Ok(());
    }
    if kind == SECRET_KEY.0
        && let Err(older @ Error::OlderKey { .. }) = SecretKey::from_bytes(scheme, bytes)
    {
        bail!("{name}: {older}")
    }
    let problem = format!("a {scheme} {kind} has {expected} bytes, but {name} has");
    let Some(size) = input.size().or((count < limit).then_some(count as u64)) else {
        bail!("{problem} more")
    };
    match [PUBLIC_KEY, SECRET_KEY, CIPHERTEXT].iter().find(|(_, len)| len(scheme) as u64 == size) {
        Some((other, _)) => bail!("{problem} {size}, like a {other}"),
        None => bail!("{problem} {size}"),
    }
}
