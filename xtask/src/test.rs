//! `cargo xtask test`: every test and linter, in parts.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::sync::Mutex;
use std::time::Instant;
use xshell::{Shell, cmd};

pub struct Part {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it mostly builds in the release profile.
    release: bool,
    run: fn(&Shell) -> Result<()>,
}

impl Part {
    const fn new(name: &'static str, about: &'static str, run: fn(&Shell) -> Result<()>) -> Self {
        Self { name, about, release: false, run }
    }

    const fn in_release(self) -> Self {
        Self { release: true, ..self }
    }
}

pub const PARTS: &[Part] = &[
    Part::new("lint", "rustfmt, clippy and rustdoc, with no warning allowed", lint).in_release(),
    Part::new("unit", "all the tests that need no outside tool", unit),
    Part::new("firmware", "the AVR and Cortex-M4 in their simulators", firmware),
    Part::new("age", "files exchanged with stock age, both ways", age),
    Part::new("embedded", "the library on a 32-bit chip, no allocator", embedded),
    Part::new("constant-time", "timing leaks in the release build", constant_time).in_release(),
    Part::new("peers", "keys exchanged with other implementations", peers).in_release(),
    Part::new("qemu64", "the release binary on a CPU without AVX2", qemu64).in_release(),
    Part::new("stack", "stack depth and wiping, unoptimised and in release", stack).in_release(),
];

pub fn is_part(name: &str) -> bool {
    PARTS.iter().any(|part| part.name == name)
}

/// Runs the named parts in turn, or if none is named, all of them two at a time.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    if names.is_empty() {
        return run_all();
    }
    for part in PARTS.iter().filter(|part| names.contains(&part.name)) {
        eprintln!("== {}: {}", part.name, part.about);
        let start = Instant::now();
        (part.run)(sh).with_context(|| format!("the part {} failed", part.name))?;
        eprintln!("== {} passed in {} s", part.name, start.elapsed().as_secs());
    }
    Ok(())
}

/// Downloads, links and some tests use one core, and a second part fills the other. Cargo builds
/// one thing at a time in each profile, so one lane takes the parts that build for release.
fn run_all() -> Result<()> {
    let lanes = [false, true].map(|release| PARTS.iter().filter(move |it| it.release == release));
    let (lanes, failed) = (Mutex::new(lanes), Mutex::new(Vec::new()));
    let next = |lane: usize| {
        let mut lanes = lanes.lock().ok()?;
        let part = lanes[lane].next().or_else(|| lanes[1 - lane].next_back());
        part.filter(|_| failed.lock().is_ok_and(|failed| failed.is_empty()))
    };
    let work = |lane| -> Result<()> {
        while let Some(Part { name, .. }) = next(lane) {
            if !run_apart(name)? {
                failed.lock().expect("no thread panics").push(*name);
            }
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let other = scope.spawn(|| work(1));
        work(0).and(other.join().expect("no thread panics"))
    })?;
    let failed = failed.into_inner()?;
    ensure!(failed.is_empty(), "these parts failed: {}", failed.join(", "));
    Ok(())
}

/// Runs a part in a process of its own, and says whether it passed. Each line that it prints gets
/// its name.
fn run_apart(name: &str) -> Result<bool> {
    let (reader, writer) = std::io::pipe()?;
    let mut child = Command::new(std::env::current_exe()?)
        .args(["test", name])
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    for line in BufReader::new(reader).split(b'\n') {
        eprintln!("{name:>13} | {}", String::from_utf8_lossy(&line?));
    }
    Ok(child.wait()?.success())
}

fn lint(sh: &Shell) -> Result<()> {
    tools::rust_component(sh, "fmt", "rustfmt")?;
    tools::rust_component(sh, "clippy", "clippy")?;
    tools::peer_builders(sh)?;
    // The release profile shares its builds of the peers' C with the part `peers`.
    let everything = ["--locked", "--workspace", "--all-features"];
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy {everything...} --release --all-targets -- -D warnings").run()?;
    Ok(cmd!(sh, "cargo doc {everything...} --release --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?)
}

fn unit(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked --all-features").run()?;
    Ok(cmd!(sh, "cargo test --locked --package xtask").run()?)
}

fn firmware(sh: &Shell) -> Result<()> {
    tools::firmware(sh)?;
    cmd!(sh, "cargo test --locked --package codekem-firmware-check").run()?;
    ignored_tests(sh, &["--test", "command", "simulated::"])
}

fn age(sh: &Shell) -> Result<()> {
    tools::program(sh, "ssh-keygen", "openssh-client")?;
    let _age = sh.push_env("STOCK_AGE", tools::age(sh)?);
    ignored_tests(sh, &["--test", "command", "stock_age::"])
}

fn qemu64(sh: &Shell) -> Result<()> {
    if !cfg!(target_arch = "x86_64") {
        eprintln!("NOT RUN: this machine's release binary is not for x86-64");
        return Ok(());
    }
    tools::program(sh, "qemu-x86_64", "qemu-user")?;
    let _binary = sh.push_env("RELEASE_BINARY", tools::codekem(sh)?);
    ignored_tests(sh, &["--test", "command", "without_avx2"])
}

fn peers(sh: &Shell) -> Result<()> {
    tools::peer_builders(sh)?;
    let _peer = sh.push_env("HQC_PEER_CLASS_PATH", tools::hqc_peer(sh)?);
    Ok(cmd!(sh, "cargo test --locked --release --package codekem-bench").run()?)
}

fn stack(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked --package codekem --profile dev --test stack").run()?;
    Ok(cmd!(sh, "cargo test --locked --package codekem --release --test stack --test wiping")
        .run()?)
}

fn embedded(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked --package codekem --no-default-features --test no_alloc")
        .run()?;
    let build = tools::cross_build(sh, "thumbv7em-none-eabihf")?;
    Ok(build.args(["--locked", "--package", "codekem", "--no-default-features"]).run()?)
}

fn constant_time(sh: &Shell) -> Result<()> {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        eprintln!("NOT RUN: the checks need Linux on x86-64");
        return Ok(());
    }
    tools::program(sh, "valgrind", "valgrind")?;
    for check in ["trace", "taint"] {
        cmd!(sh, "cargo run --locked --release --package codekem-constant-time -- {check}")
            .run()?;
    }
    Ok(())
}

/// Runs the tests that are ignored for want of an outside tool. There must be some.
fn ignored_tests(sh: &Shell, selection: &[&str]) -> Result<()> {
    let listed =
        cmd!(sh, "cargo test --locked --all-features {selection...} -- --ignored --list").read()?;
    ensure!(listed.contains(": test"), "{selection:?} selects no ignored test");
    Ok(cmd!(sh, "cargo test --locked --all-features {selection...} -- --ignored").run()?)
}
