//! The table of schemes, and the bare KEMs. A key travels as its scheme's name and its bytes.

use crate::boundary::{Bytes, copy, exactly, text};
use crate::cache;
use crate::error::Result;
use codekem::kem::{self, Encoding, PublicKey, SecretKey};
use codekem::{Scheme, SysRng};

export!(
    describe_schemes generate_keys keys_from_seed check_public_key check_secret_key public_key_of
    encapsulate decapsulate read_spki write_spki read_pkcs8 write_pkcs8
);

pub fn scheme(name: &[u8]) -> Result<Scheme> {
    Ok(text(name).parse()?)
}

/// The default's name, and then a line of fields for each scheme.
fn describe_schemes(_: &[Bytes]) -> Result<Vec<Bytes>> {
    let describe = |it: Scheme| {
        let words = [it.name(), it.revision(), it.trust().name(), it.reason()];
        let sizes = [it.public_key_len(), it.secret_key_len(), it.ciphertext_len(), it.seed_len()];
        let numbers = [it.category().into(), it.seal_overhead()].into_iter().chain(sizes);
        copy(
            Vec::from_iter(
                words.map(String::from).into_iter().chain(numbers.map(|it| it.to_string())),
            )
            .join("\t"),
        )
    };
    Ok([copy(Scheme::DEFAULT.name())].into_iter().chain(Scheme::all().map(describe)).collect())
}

fn pair((public, secret): (PublicKey, SecretKey)) -> Vec<Bytes> {
    vec![copy(secret.scheme().name()), copy(secret.as_bytes()), copy(public.as_bytes())]
}

fn generate_keys(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name] = exactly(arguments);
    Ok(pair(kem::generate(scheme(name)?, &mut SysRng)?))
}

fn keys_from_seed(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name, seed] = exactly(arguments);
    Ok(pair(kem::from_seed(scheme(name)?, seed)?))
}

fn public_key<'a>(name: &[u8], bytes: &'a [u8]) -> Result<PublicKey<'a>> {
    Ok(PublicKey::from_bytes(scheme(name)?, bytes)?)
}

fn secret_key<'a>(name: &[u8], bytes: &'a [u8]) -> Result<SecretKey<'a>> {
    Ok(SecretKey::from_bytes(scheme(name)?, bytes)?)
}

fn check_public_key(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name, bytes] = exactly(arguments);
    Ok(vec![copy(public_key(name, bytes)?.scheme().name()), copy(bytes)])
}

fn check_secret_key(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name, bytes] = exactly(arguments);
    Ok(vec![copy(secret_key(name, bytes)?.scheme().name()), copy(bytes)])
}

fn public_key_of(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [_, name, bytes] = exactly(arguments);
    Ok(vec![copy(secret_key(name, bytes)?.public_key()?.as_bytes())])
}

fn encapsulate(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, name, bytes] = exactly(arguments);
    let key = cache::get(id, || Ok(public_key(name, bytes)?.into_owned()))?;
    let (ciphertext, secret) = key.encapsulate(&mut SysRng)?;
    Ok(vec![Bytes(ciphertext), copy(secret.as_bytes())])
}

fn decapsulate(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, name, bytes, ciphertext] = exactly(arguments);
    let key = cache::get(id, || Ok(secret_key(name, bytes)?.prepare()))?;
    Ok(vec![copy(key.decapsulate(ciphertext)?.as_bytes())])
}

fn encoding(name: &[u8]) -> Encoding {
    if name == b"der" { Encoding::Der } else { Encoding::Pem }
}

fn read_spki(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let key = PublicKey::from_spki(exactly::<1>(arguments)[0])?;
    Ok(vec![copy(key.scheme().name()), copy(key.as_bytes())])
}

fn write_spki(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [_, name, bytes, form] = exactly(arguments);
    Ok(vec![Bytes(public_key(name, bytes)?.to_spki(encoding(form)))])
}

fn read_pkcs8(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let key = SecretKey::from_pkcs8(exactly::<1>(arguments)[0])?;
    Ok(vec![copy(key.scheme().name()), copy(key.as_bytes())])
}

fn write_pkcs8(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [_, name, bytes, form] = exactly(arguments);
    Ok(vec![copy(secret_key(name, bytes)?.to_pkcs8(encoding(form)))])
}
