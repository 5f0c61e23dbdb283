//! Running Bochs on a snapshot.

use crate::machine::{self, END, EXITED, IMAGE, RAM, ROM, START};
use crate::snapshot::Snapshot;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

/// Prints what the program prints, and gives its exit status.
pub fn run(model: &str, snapshot: &Snapshot) -> Result<u8> {
    let dir = tempfile::tempdir()?;
    let file = |name| dir.path().join(name);
    fs::write(file("rom"), ROM)?;
    fs::write(file("image"), machine::image(snapshot)?)?;
    fs::write(file("settings"), settings(model))?;
    // Debian's Bochs starts in its debugger.
    fs::write(file("commands"), "continue\nquit\n")?;
    let mut bochs = Command::new("bochs")
        .args(["-f", "settings", "-rc", "commands"])
        .current_dir(&dir)
        .env("TERM", "dumb")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(File::create(file("log"))?)
        .spawn()
        .context("cannot run bochs; `cargo xtask test avx512` installs it")?;
    let ending = relay(BufReader::new(bochs.stdout.take().context("no pipe")?));
    bochs.kill()?;
    bochs.wait()?;
    match ending {
        Ok([EXITED, status]) => Ok(status as u8),
        Ok([exception, address]) => {
            bail!("exception {exception} at {}", snapshot.describe(address))
        }
        Err(error) => bail!("Bochs stopped early: {error}\n{}", fs::read_to_string(file("log"))?),
    }
}

/// Of the displays that Debian builds, only the terminal needs neither a desktop nor a network port.
fn settings(model: &str) -> String {
    let megabytes = RAM >> 20;
    format!(
        "cpu: model={model}, ips=1000000000, reset_on_triple_fault=0
        memory: guest={megabytes}, host={megabytes}
        romimage: file=rom
        optramimage1: file=image, address={IMAGE:#x}
        port_e9_hack: enabled=1
        display_library: term
        sound: driver=dummy
        panic: action=fatal
        "
    )
}

/// Copies the program's output from among Bochs's own. Gives the two words that follow it.
fn relay(mut console: impl BufRead) -> io::Result<[u64; 2]> {
    console.skip_until(START)?;
    let mut stdout = io::stdout().lock();
    for byte in console.by_ref().bytes() {
        match byte? {
            END => break,
            byte => stdout.write_all(&[byte])?,
        }
    }
    let mut words = [[0; 8]; 2];
    console.read_exact(words.as_flattened_mut())?;
    Ok(words.map(u64::from_le_bytes))
}
