//! `cargo xtask test`: every test and linter, in parts.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::time::Instant;
use xshell::{Shell, cmd};

pub struct Part {
    pub name: &'static str,
    pub about: &'static str,
    run: fn(&Shell) -> Result<()>,
}

pub const PARTS: &[Part] = &[
    Part { name: "lint", about: "rustfmt, clippy and rustdoc, with no warning allowed", run: lint },
    Part { name: "unit", about: "all the tests that need no outside tool", run: unit },
    Part { name: "age", about: "files exchanged with stock age, both ways", run: age },
    Part { name: "qemu64", about: "the release binary on a CPU without AVX2", run: qemu64 },
    Part { name: "peers", about: "keys exchanged with other implementations", run: peers },
    Part { name: "stack", about: "stack depth and wiping, unoptimised and in release", run: stack },
    Part { name: "embedded", about: "the library on a 32-bit chip, no allocator", run: embedded },
    Part { name: "constant-time", about: "timing leaks in the release build", run: constant_time },
];

pub fn is_part(name: &str) -> bool {
    PARTS.iter().any(|part| part.name == name)
}

/// Runs the named parts, or all if none is named.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    for part in PARTS.iter().filter(|part| names.is_empty() || names.contains(&part.name)) {
        eprintln!("== {}: {}", part.name, part.about);
        let start = Instant::now();
        (part.run)(sh).with_context(|| format!("the part {} failed", part.name))?;
        eprintln!("== {} passed in {} s", part.name, start.elapsed().as_secs());
    }
    Ok(())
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
