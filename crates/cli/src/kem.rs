//! `kem`: a scheme's three operations on raw bytes, and its known answers.

use crate::args::{Kem, Usage};
use crate::streams::{self, Input, cannot_write, is_standard, print, write_key_pair};
use crate::terminal::Progress;
use anyhow::{Context, Result, bail, ensure};
use codekem::kem::{self, PublicKey, SecretKey};
use codekem::{Error, Scheme, SysRng};
use codekem_kat::Drbg;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use zeroize::Zeroizing;

pub fn run(command: Kem) -> Result<()> {
    match command {
        Kem::Keygen { of, pk, sk } => {
            let paths = (file_name(&sk)?, file_name(&pk)?);
            let (public, secret) = kem::generate(of.scheme, &mut SysRng)?;
            write_key_pair((paths.0, secret.as_bytes()), (paths.1, public.as_bytes()))
        }
        Kem::Encap { of, pk, ct } => encap(of.scheme, &pk, file_name(&ct)?),
        Kem::Decap { of, sk, ct } => {
            streams::check_stdin([&sk, &ct])?;
            let key = read(Input::open(&sk)?, of.scheme, SECRET_KEY)?;
            let ciphertext = read(Input::open(&ct)?, of.scheme, CIPHERTEXT)?;
            let secret = SecretKey::from_bytes(of.scheme, &key)?.decapsulate(&ciphertext)?;
            print_secret(secret.as_bytes())
        }
        Kem::Kat { of, count } => kat(of.scheme, count),
    }
}

pub fn file_name(path: &Path) -> Result<&Path> {
    ensure!(!is_standard(path), Usage("keys and ciphertexts are written to files, not to -"));
    Ok(path)
}

fn encap(scheme: Scheme, pk: &Path, ct: &Path) -> Result<()> {
    let key = read(Input::open_key(pk, Some(ct))?, scheme, PUBLIC_KEY)?;
    let (ciphertext, secret) = PublicKey::from_bytes(scheme, &key)?.encapsulate(&mut SysRng)?;
    write_encapsulation(ct, &ciphertext, secret.as_bytes())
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
    print(&*line)
}

/// A kind of raw file: its name, and its length in a scheme.
type Kind = (&'static str, fn(Scheme) -> usize);
pub const PUBLIC_KEY: Kind = ("public key", |scheme| scheme.public_key_len());
pub const SECRET_KEY: Kind = ("secret key", |scheme| scheme.secret_key_len());
pub const CIPHERTEXT: Kind = ("ciphertext", |scheme| scheme.ciphertext_len());

/// How far to read past the expected length: enough for any older revision's secret key.
const EXCESS: usize = 16 << 10;

/// Reads a raw file of the right length, or says what it seems to be instead.
pub fn read(input: Input, scheme: Scheme, (kind, len): Kind) -> Result<Zeroizing<Vec<u8>>> {
    let (name, expected) = (&input.name, len(scheme));
    let limit = expected + EXCESS;
    let bytes = input.read_up_to(limit as u64)?;
    let count = bytes.len();
    if count == expected {
        return Ok(bytes);
    }
    if kind == SECRET_KEY.0
        && let Err(older @ Error::OlderKey { .. }) = SecretKey::from_bytes(scheme, &bytes)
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

fn kat(scheme: Scheme, count: usize) -> Result<()> {
    let mut progress = Progress::steps(count).unless(io::stdout().is_terminal());
    print(format!("# {}\n\n", kat_title(scheme)))?;
    for (index, seed) in codekem_kat::seeds().take(count).enumerate() {
        let mut drbg = Drbg::new(&seed);
        let (public, secret) = kem::generate(scheme, &mut drbg)?;
        let (ciphertext, shared) = public.encapsulate(&mut drbg)?;
        let agreed = secret.decapsulate(&ciphertext)?.as_bytes() == shared.as_bytes();
        ensure!(agreed, "record {index} decapsulates to another secret");

        let fields: [(&str, &[u8]); 5] = [
            ("seed", &seed),
            ("pk", public.as_bytes()),
            ("sk", secret.as_bytes()),
            ("ct", &ciphertext),
            ("ss", shared.as_bytes()),
        ];
        let line = |(name, bytes)| format!("{name} = {}\n", base16ct::upper::encode_string(bytes));
        print(format!("count = {index}\n{}\n", fields.map(line).concat()))?;
        progress.advance(1);
    }
    Ok(())
}

/// What the first line of the official file calls the scheme.
fn kat_title(scheme: Scheme) -> String {
    match scheme.name().split_once('-') {
        Some(("bike", _)) => "BIKE".into(),
        Some(("hqc", level)) => format!("HQC-{level}"),
        _ => scheme.name().into(),
    }
}
