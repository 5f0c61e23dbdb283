//! `Output` and the work on folders, as a Rust program meets them.

use crate::{encrypt, identity, pair};
use codekem_files::archive::{self, Lockout, Progress, Quiet};
use codekem_files::{Error, Format, Origin, Output};
use std::fs::{self, File};
use std::ops::ControlFlow;

/// `crates/cli/tests/windows` has the like for access lists.
#[cfg(unix)]
#[test]
fn an_output_spares_keys_and_is_private_unless_it_is_encrypted() {
    use codekem_files::identity_line;
    use std::io::{ErrorKind, Write};
    use std::os::unix::fs::MetadataExt;
    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let mut output = Output::create(dir.path().join(name))?;
        output.write_all(bytes).and_then(|()| output.commit())
    };
    let mode = |name: &str| dir.path().join(name).metadata().unwrap().mode() & 0o777;
    write("key", identity_line(&identity(1)).as_bytes()).unwrap();
    assert_eq!(write("key", b"other").unwrap_err().kind(), ErrorKind::AlreadyExists);

    write("plaintext", b"text").unwrap();
    write("ciphertext", &encrypt(&pair(identity(1)).0, b"text", Format::Binary)).unwrap();
    fs::write(dir.path().join("ordinary"), "").unwrap();
    assert_eq!(["plaintext", "ciphertext"].map(mode), [0o600, mode("ordinary")]);
}

#[test]
fn a_file_that_changes_while_it_is_read_is_not_replaced() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("log");
    fs::write(&path, "one").unwrap();
    let origin = Origin::of(&File::open(&path).unwrap()).unwrap();
    let output = Output::for_ciphertext(&path, &origin).unwrap();
    fs::write(&path, "one, two").unwrap();
    assert!(output.commit().unwrap_err().to_string().contains("changed"));
    assert_eq!(fs::read(path).unwrap(), b"one, two");
}

struct Impatient;

impl Progress for Impatient {
    fn advance(&self, _: u64) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}

#[test]
fn a_failure_of_any_file_is_an_error_and_work_can_be_stopped() {
    let (dir, (recipients, identities)) = (tempfile::tempdir().unwrap(), pair(identity(1)));
    let good = encrypt(&recipients, b"text", Format::Binary);
    fs::write(dir.path().join("bad"), &good[..good.len() - 1]).unwrap();
    fs::write(dir.path().join("good"), &good).unwrap();

    let Err(Error::Incomplete(report)) = archive::verify(&identities, &[&dir], &Quiet) else {
        panic!()
    };
    assert!(matches!(report.entries[0].outcome, Err(Error::Damaged { .. })));
    assert!(matches!(report.entries[1].outcome, Ok(4)));

    let rekey = |to, progress| archive::rekey(&identities, to, &[&dir], Lockout::Refuse, progress);
    let others = pair(identity(2)).0;
    assert!(matches!(rekey(&others, &Quiet), Err(Error::Lockout)));
    assert!(matches!(rekey(&recipients, &Impatient), Err(Error::Stopped)));
    assert_eq!(fs::read(dir.path().join("good")).unwrap(), good);
}
