//! `cargo xtask test`: every test and linter, in parts.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::time::Instant;
use xshell::{Shell, cmd};

pub struct Part {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it mostly builds in the release profile.
    pub release: bool,
    /// Whether it runs only by name, or in [`long`]. All the others must fit in half an hour.
    pub is_long: bool,
    run: fn(&Shell) -> Result<()>,
}

impl Part {
    const fn new(name: &'static str, about: &'static str, run: fn(&Shell) -> Result<()>) -> Self {
        Self { name, about, release: false, is_long: false, run }
    }

    const fn in_release(self) -> Self {
        Self { release: true, ..self }
    }

    const fn long(self) -> Self {
        Self { is_long: true, ..self }
    }
}

pub const PARTS: &[Part] = &[
    Part::new("lint", "rustfmt, clippy, rustdoc and ruff, with no warning allowed", lint),
    Part::new("unit", "all the tests that need no outside tool", unit),
    Part::new("manual", "the manual's links, and its charts against its tables", manual),
    Part::new("c", "the C library for hosts as installed, and the examples", crate::c::test),
    Part::new("rtl", "the FPGA cores in Verilator", rtl),
    Part::new("firmware", "the microcontrollers in their simulators", firmware),
    Part::new("python", "the Python package, its types, and the lab on Dask", crate::python::test),
    Part::new("api", "all that users program against, against its snapshots", crate::api::test),
    Part::new("tls", "the OpenSSL provider and rustls, with nginx and curl", crate::tls::test),
    Part::new("age", "files and keys exchanged with stock age, OpenSSH and sops", age),
    Part::new("crashes", "kills and a full disk at each system call", crashes),
    Part::new("qemu64", "the command on a CPU without AVX2", qemu64),
    Part::new("embedded", "the library on a 32-bit chip, no allocator", embedded),
    Part::new("constant-time", "timing leaks in the release build", constant_time).in_release(),
    Part::new("stack", "stack depth and wiping, unoptimised and in release", stack).in_release(),
    Part::new("js", "the npm package, and the page in Chromium", crate::js::test).in_release(),
    Part::new("peers", "keys exchanged with other implementations", peers).long(),
    Part::new("seeds", "the fuzz targets on their first inputs", seeds).long(),
    Part::new("avx512", "AVX-512 under Bochs", crate::avx512::test).long(),
    Part::new("openssl", "the provider's release build, in three OpenSSLs", crate::tls::long)
        .long(),
    Part::new("compilers", "the firmware's other compilers and builds", compilers).long(),
];

/// Commands that select the same packages get the same features, and so share their builds.
const EVERYTHING: [&str; 3] = ["--locked", "--workspace", "--all-features"];

/// Selects the simulators' tests. The package left out gives `serde_json` a feature, which would
/// build the libraries a second time.
const SIMULATED: [&str; 4] =
    ["--locked", "--workspace", "--all-features", "--exclude=codekem-items"];

/// Selects the workspace of the peers and the fuzzers.
pub const DEV: [&str; 2] = ["--locked", "--manifest-path=dev/Cargo.toml"];

pub fn is_part(name: &str) -> bool {
    PARTS.iter().any(|part| part.name == name)
}

/// Runs the named parts in turn, or if none is named, all but the long ones two at a time.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    if names.is_empty() {
        return crate::lanes::run(&Vec::from_iter(PARTS.iter().filter(|part| !part.is_long)));
    }
    for part in PARTS.iter().filter(|part| names.contains(&part.name)) {
        eprintln!("== {}: {}", part.name, part.about);
        let start = Instant::now();
        (part.run)(sh).with_context(|| format!("the part {} failed", part.name))?;
        eprintln!("== {} passed in {} s", part.name, start.elapsed().as_secs());
    }
    Ok(())
}

/// A part that cannot run fails, so that no run passes for more than it checked.
pub fn require(is_met: bool, need: &str) -> Result<()> {
    ensure!(is_met, "it needs {need}. On this machine, name the other parts to run");
    Ok(())
}

fn lint(sh: &Shell) -> Result<()> {
    tools::rust_component(sh, "fmt", "rustfmt")?;
    tools::rust_component(sh, "clippy", "clippy")?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    let python = crate::rtl::python(sh)?;
    cmd!(sh, "{python}/ruff check --no-cache bindings/python firmware/examples rtl").run()?;
    cmd!(sh, "{python}/ruff format --no-cache --check bindings/python firmware/examples rtl")
        .run()?;
    clippy(sh, &EVERYTHING)?;
    tools::peer_builders(sh)?;
    cmd!(sh, "cargo fmt --check --manifest-path=dev/Cargo.toml -pcodekem-bench -pcodekem-fuzz")
        .run()?;
    clippy(sh, &DEV)?;
    document(sh)
}

/// In the tests' profile, so that dependencies' C is built once for both.
fn clippy(sh: &Shell, packages: &[&str]) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy {packages...} --profile test --all-targets -- -D warnings").run()?)
}

fn document(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo doc {EVERYTHING...} --profile test --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?)
}

fn unit(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked --all-features").run()?;
    Ok(cmd!(sh, "cargo test --locked --package xtask").run()?)
}

fn manual(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo test --locked --package codekem-manual --profile dev").run()?)
}

fn firmware(sh: &Shell) -> Result<()> {
    tools::firmware(sh)?;
    cmd!(sh, "cargo test {SIMULATED...} --test firmware").run()?;
    ignored_tests(sh, &["--test", "command", "simulated::"])?;
    crate::firmware::sensor(sh, "m33")
}

fn compilers(sh: &Shell) -> Result<()> {
    tools::firmware(sh)?;
    Ok(cmd!(sh, "cargo test {SIMULATED...} --test firmware -- --ignored").run()?)
}

fn rtl(sh: &Shell) -> Result<()> {
    let _tools = crate::rtl::simulator(sh)?;
    Ok(cmd!(sh, "cargo test {SIMULATED...} --test rtl").run()?)
}

/// The long parts, and the long forms of what the others sample: the timing checks, the simulations
/// at full size, and the release build without AVX2. That of AVX-512 has a command of its own.
pub fn long(sh: &Shell) -> Result<()> {
    run(sh, &Vec::from_iter(PARTS.iter().filter(|part| part.is_long).map(|part| part.name)))?;
    timing_checks(sh, &["--long"])?;
    tools::avr(sh)?;
    let _tools = crate::rtl::simulator(sh)?;
    cmd!(sh, "cargo test {SIMULATED...} --test rtl -- --ignored --skip proofs::").run()?;
    ignored_tests(sh, &["--test", "command", "coprocessor::"])?;
    ignored_tests(sh, &["--test", "command", "simulated_fpga::"])?;
    without_avx2(sh, &tools::codekem(sh)?)
}

fn age(sh: &Shell) -> Result<()> {
    tools::program(sh, "ssh-keygen", "openssh-client")?;
    tools::program(sh, "openssl", "openssl")?;
    let _age = sh.push_env("STOCK_AGE", tools::age(sh)?);
    let _sops = sh.push_env("SOPS", tools::sops(sh)?);
    ignored_tests(sh, &["--test", "command", "stock_age::"])
}

fn crashes(sh: &Shell) -> Result<()> {
    tools::program(sh, "strace", "strace")?;
    ignored_tests(sh, &["--test", "command", "crashes::"])
}

/// A release build of the command takes minutes, so that one is left to [`long`].
fn qemu64(sh: &Shell) -> Result<()> {
    without_avx2(sh, &tools::test_build(sh)?.join("codekem"))
}

fn without_avx2(sh: &Shell, codekem: &Path) -> Result<()> {
    require(cfg!(target_arch = "x86_64"), "an x86-64 processor")?;
    tools::program(sh, "qemu-x86_64", "qemu-user")?;
    let _binary = sh.push_env("EMULATED_BINARY", codekem);
    ignored_tests(sh, &["--test", "command", "without_avx2"])
}

fn peers(sh: &Shell) -> Result<()> {
    tools::peer_builders(sh)?;
    let _peer = sh.push_env("BOUNCY_CASTLE_CLASS_PATH", tools::bouncy_castle(sh)?);
    let tests = ["--test=bike", "--test=hqc", "--test=key_files", "--test=mceliece"];
    Ok(cmd!(sh, "cargo test {DEV...} {tests...} --bin=codekem-bench").run()?)
}

fn seeds(sh: &Shell) -> Result<()> {
    tools::peer_builders(sh)?;
    Ok(cmd!(sh, "cargo test {DEV...} --test seeds").run()?)
}

fn stack(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked --package codekem --profile dev --test stack").run()?;
    Ok(cmd!(sh, "cargo test --locked --package codekem --release --test stack --test wiping")
        .run()?)
}

fn embedded(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test --locked --package codekem --no-default-features --test no_alloc")
        .env("CARGO_TARGET_DIR", crate::c::without_alloc(sh))
        .run()?;
    let build = || -> Result<_> {
        let build = tools::cross_build(sh, "thumbv7em-none-eabihf")?;
        Ok(build.args(["--locked", "--no-default-features", "--package", "codekem"]))
    };
    build()?.args(["--package", "codekem-device"]).run()?;
    // The control: what does allocate must fail to build, and for that reason.
    let control = build()?.args(["--features", "alloc"]).ignore_status().read_stderr()?;
    ensure!(control.contains("extern crate alloc"), "`alloc` was not refused:\n{control}");
    Ok(())
}

fn constant_time(sh: &Shell) -> Result<()> {
    timing_checks(sh, &[])
}

fn timing_checks(sh: &Shell, form: &[&str]) -> Result<()> {
    require(cfg!(all(target_os = "linux", target_arch = "x86_64")), "Linux on x86-64")?;
    tools::program(sh, "valgrind", "valgrind")?;
    for check in ["trace", "taint"] {
        cmd!(
            sh,
            "cargo run --locked --release --package codekem-constant-time -- {check} {form...}"
        )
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
