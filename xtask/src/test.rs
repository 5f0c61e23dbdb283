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
    let everything = ["--locked", "--workspace", "--all-features"];
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy {everything...} --all-targets -- -D warnings").run()?;
    Ok(cmd!(sh, "cargo doc {everything...} --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?)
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

/// Runs the tests that are ignored for want of an outside tool. There must be some.
fn ignored_tests(sh: &Shell, selection: &[&str]) -> Result<()> {
    let listed =
        cmd!(sh, "cargo test --locked --all-features {selection...} -- --ignored --list").read()?;
    ensure!(listed.contains(": test"), "{selection:?} selects no ignored test");
    Ok(cmd!(sh, "cargo test --locked --all-features {selection...} -- --ignored").run()?)
}
