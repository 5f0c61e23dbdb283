//! `cargo xtask packages`: each way to install codekem, from the last commit and outside the
//! checkout. Whatever is installed must then encrypt and decrypt.

use crate::c::{self, prints};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Each takes a clone of the repository, and starts in an empty directory.
type Install = fn(&Shell, &Path) -> Result<()>;

const WAYS: &[(&str, Install)] =
    &[("git", git), ("c", c_library), ("crates", crates), ("python", crate::python::packages)];

pub fn is_way(name: &str) -> bool {
    WAYS.iter().any(|(way, _)| *way == name)
}

/// Tries the named ways, or if none is named, all of them.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    if !cmd!(sh, "git status --porcelain").read()?.is_empty() {
        eprintln!("Changes that are not committed are left out");
    }
    let scratch = tempfile::tempdir()?;
    let clone = scratch.path().join("codekem");
    cmd!(sh, "git clone --quiet . {clone}").run()?;
    // The builds share one directory, so that dependencies compile once.
    let target = sh.var_os("CARGO_TARGET_DIR").map(|dir| sh.current_dir().join(dir));
    let _target = sh.push_env("CARGO_TARGET_DIR", target.unwrap_or(scratch.path().join("target")));

    for (name, install) in WAYS.iter().filter(|(name, _)| names.is_empty() || names.contains(name))
    {
        eprintln!("== {name}");
        let _dir = sh.push_dir(sh.create_dir(scratch.path().join(name))?);
        install(sh, &clone).with_context(|| format!("the way {name} failed"))?;
        println!("{name}: installs, encrypts and decrypts");
    }
    Ok(())
}

fn git(sh: &Shell, clone: &Path) -> Result<()> {
    cmd!(sh, "cargo install --locked --root . --git file://{clone} codekem-cli").run()?;
    try_command(sh)
}

fn c_library(sh: &Shell, clone: &Path) -> Result<()> {
    let prefix = sh.current_dir();
    let _dir = sh.push_dir(clone);
    c::install_tools(sh)?;
    cmd!(sh, "make -C bindings/c").run()?;
    // As under sudo, where there may be no Cargo.
    cmd!(sh, "make --silent -C bindings/c install PREFIX={prefix} CARGO=false").run()?;
    c::check(sh, &prefix)
}

/// The `.crate` files, unpacked, stand in for a registry: each is built against the others.
fn crates(sh: &Shell, clone: &Path) -> Result<()> {
    let mut patches = String::from("[patch.crates-io]\n");
    for (name, file) in package(sh, clone)? {
        cmd!(sh, "tar -xzf {file}").run()?;
        let dir = format!("{name}-{VERSION}");
        for needed in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            let packaged = sh.read_file(Path::new(&dir).join(needed))?;
            ensure!(packaged == sh.read_file(clone.join(needed))?, "{dir} has another {needed}");
        }
        patches += &format!("{name} = {{ path = \"{dir}\" }}\n");
    }
    // A package has no profiles. With the workspace's, the other ways' dependencies serve here too.
    let workspace = sh.read_file(clone.join("Cargo.toml"))?;
    let profile = workspace.split("\n\n").find(|table| table.starts_with("[profile.release]"));
    sh.write_file(".cargo/config.toml", patches + profile.unwrap_or_default())?;

    // The patches change the lock file, but only for our own crates. `--locked` keeps the rest.
    let command = format!("codekem-cli-{VERSION}");
    cmd!(sh, "cargo update --workspace --manifest-path {command}/Cargo.toml").run()?;
    cmd!(sh, "cargo install --locked --root . --path {command}").run()?;
    try_command(sh)?;

    // A new program that depends on the library, with the newest versions of the rest.
    cmd!(sh, "cargo new --vcs none program").run()?;
    sh.copy_file(format!("codekem-{VERSION}/examples/seal.rs"), "program/src/main.rs")?;
    let _dir = sh.push_dir("program");
    sh.write_file(
        "Cargo.toml",
        sh.read_file("Cargo.toml")? + &format!("codekem = \"{VERSION}\"\n"),
    )?;
    prints(cmd!(sh, "cargo run"), "attack at dawn")
}

/// Packages every crate that may be published, and gives each one's name and file.
fn package(sh: &Shell, clone: &Path) -> Result<Vec<(String, PathBuf)>> {
    let out = sh.current_dir();
    let _dir = sh.push_dir(clone);
    let mut names = Vec::new();
    for dir in sh.read_dir("crates")?.into_iter().chain(["bindings/rustls".into()]) {
        let manifest = sh.read_file(dir.join("Cargo.toml"))?;
        let name = manifest.lines().find_map(|line| line.strip_prefix("name = "));
        names.push(name.context("a crate has no name")?.trim_matches('"').to_string());
    }
    let packages = names.iter().map(|name| format!("--package={name}"));
    cmd!(sh, "cargo package --quiet --locked --no-verify --target-dir {out} {packages...}")
        .run()?;
    let file = |name: &str| out.join(format!("package/{name}-{VERSION}.crate"));
    Ok(names.iter().map(|name| (name.clone(), file(name))).collect())
}

/// The README's first steps, with the command that was installed into `bin`.
fn try_command(sh: &Shell) -> Result<()> {
    let bin = sh.current_dir().join("bin");
    ensure!(bin.join("age-plugin-codekem").is_file(), "the age plugin was not installed");
    main_job(sh, || cmd!(sh, "{bin}/codekem"))
}

/// Makes a key, encrypts and decrypts in the shell's directory, with whatever starts the command.
pub fn main_job<'a>(sh: &Shell, codekem: impl Fn() -> Cmd<'a>) -> Result<()> {
    sh.write_file("notes.txt", "attack at dawn")?;
    prints(codekem().args(["keygen", "-o", "alice"]), "")?;
    prints(codekem().args(["encrypt", "-R", "alice.pub", "-o", "notes.age", "notes.txt"]), "")?;
    prints(codekem().args(["decrypt", "-i", "alice.key", "notes.age"]), "attack at dawn")
}
