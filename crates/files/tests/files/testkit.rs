//! C2SP's age test kit, through our decryption. It ships in the `age` crate's package.

use crate::Passphrase;
use codekem_files::{Error, Identities};
use sha2::{Digest, Sha256};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

const VECTORS: usize = 143;

#[test]
fn every_vector_has_its_expected_outcome() {
    let paths: Vec<_> = kit().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), VECTORS);
    let failures: Vec<_> = paths.iter().filter_map(|path| check(path).err()).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

fn kit() -> PathBuf {
    // Under Wine there is no Cargo to ask.
    if let Some(kit) = std::env::var_os("AGE_TEST_KIT") {
        return kit.into();
    }
    let cargo = |arguments: &str| {
        let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let version = cargo("-vV");
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let metadata = cargo(&format!("metadata --format-version 1 --filter-platform {host}"));
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let age = metadata["packages"].as_array().unwrap().iter().find(|p| p["name"] == "age").unwrap();
    Path::new(age["manifest_path"].as_str().unwrap()).with_file_name("tests/testdata/testkit")
}

/// A vector is lines of `name: value`, an empty line, and the file.
fn check(path: &Path) -> Result<(), String> {
    let vector = std::fs::read(path).unwrap();
    let (fields, file) = vector.split_at(vector.windows(2).position(|w| w == b"\n\n").unwrap() + 2);
    let values = |name: &'static str| {
        let lines = str::from_utf8(fields).unwrap().lines();
        lines.filter_map(move |line| line.strip_prefix(name)?.strip_prefix(": "))
    };
    let value = |name| values(name).next().unwrap_or_default();

    let mut identities = Identities::with_prompt(Passphrase(value("passphrase").into()));
    values("identity").for_each(|line| identities.read("identity", line.as_bytes()).unwrap());
    let file: Box<dyn Read + Send> = match value("compressed") {
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(file)),
        _ => Box::new(file),
    };
    let mut plaintext = Vec::new();
    let result = identities.decrypt(file, &mut plaintext);

    let outcome = match &result {
        Ok(()) => "success",
        Err(Error::NoMatch(_) | Error::WrongPassphrase) => "no match",
        Err(Error::HeaderMac) => "HMAC failure",
        Err(Error::Armor(_)) => "armor failure",
        Err(Error::NotEncrypted) if value("armored") == "yes" => "armor failure",
        Err(Error::NotEncrypted | Error::Header(_) | Error::Limit(..)) => "header failure",
        Err(Error::Truncated | Error::Damaged { .. } | Error::TrailingData) => "payload failure",
        Err(_) => "something else",
    };
    let released_the_right_bytes = match outcome {
        "success" | "payload failure" => hex::encode(Sha256::digest(plaintext)) == value("payload"),
        _ => plaintext.is_empty(),
    };
    if outcome == value("expect") && released_the_right_bytes {
        return Ok(());
    }
    Err(format!("{:?}: {result:?}, expected {}", path.file_name().unwrap(), value("expect")))
}
