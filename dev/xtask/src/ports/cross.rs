//! A toolchain for another target.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use xshell::{Cmd, Shell, cmd};

/// Where a target's standard library comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Std {
    Installed,
    /// conda-forge has none, so Cargo builds it.
    FromSource,
}

pub struct Cross {
    /// Its settings end with this value.
    pub sh: Shell,
    pub target: &'static str,
    /// The toolchain's prefix.
    pub rust: PathBuf,
    /// Where all targets are built, so that they share their macros and build scripts.
    pub dir: PathBuf,
    std: Std,
}

impl Cross {
    pub fn new(sh: &Shell, target: &'static str, std: Std) -> Result<Self> {
        let is_usual = cfg!(all(target_os = "linux", target_arch = "x86_64"));
        ensure!(is_usual, "building for {target} needs Linux on x86-64");
        let (sh, wanted) = (sh.clone(), (std == Std::Installed).then_some(target));
        let rust = tools::conda_rust(&sh, tools::CONDA_RUST_VERSION, wanted)?;
        let rust = rust.context("install a conda client to fetch Rust with, then try again")?;
        tools::use_rust(&sh, &rust)?;
        let dir = sh.create_dir(tools::target_dir(&sh).join("ports"))?;
        sh.set_var("CARGO_TARGET_DIR", &dir);
        sh.set_var("CARGO_PROFILE_TEST_OPT_LEVEL", "1");
        // For `-Zbuild-std`. Some build scripts watch it, so it is the same for every target.
        sh.set_var("RUSTC_BOOTSTRAP", "1");
        Ok(Self { sh, target, rust, dir, std })
    }

    pub fn cargo(&self, subcommand: &str) -> Cmd<'_> {
        let Self { sh, target, rust, .. } = self;
        let std = (self.std == Std::FromSource).then_some("-Zbuild-std");
        cmd!(sh, "{rust}/bin/cargo {subcommand} {std...} --locked --target {target}")
    }

    /// Sets one of Cargo's options for the target, such as `RUNNER`.
    pub fn set(&self, option: &str, value: impl AsRef<OsStr>) {
        let target = self.target.to_uppercase().replace('-', "_");
        self.sh.set_var(format!("CARGO_TARGET_{target}_{option}"), value);
    }

    /// Compiles C, and links, with this program.
    pub fn use_compiler(&self, compiler: impl AsRef<OsStr>) {
        self.sh.set_var(format!("CC_{}", self.target.replace('-', "_")), &compiler);
        self.set("LINKER", compiler);
    }

    /// Uses Debian's compiler for this GNU triple, and its C library for this Debian architecture.
    pub fn use_gcc(&self, triple: &str, architecture: &str) -> Result<()> {
        let sh = &self.sh;
        // The package without a version would remove gcc-multilib.
        let version = cmd!(sh, "gcc -dumpversion").read()?;
        let compiler = format!("{triple}-gcc-{version}");
        tools::program(sh, &compiler, &format!("gcc-{version}-{triple}"))?;
        tools::library(sh, &format!("libc6-dev-{architecture}-cross"))?;
        self.use_compiler(compiler);
        Ok(())
    }

    /// What Cargo has built in the folder of a profile.
    pub fn built(&self, profile: &str) -> PathBuf {
        self.dir.join(self.target).join(profile)
    }
}

/// The folder of each package in the workspace's lock file that a target can use.
pub fn package_folders(sh: &Shell, target: &str) -> Result<Vec<PathBuf>> {
    let query = cmd!(sh, "cargo metadata --locked --format-version 1 --all-features");
    let metadata = query.args(["--filter-platform", target]).read()?;
    let manifests = metadata.split("\"manifest_path\":\"").skip(1);
    let folder = |rest: &str| Some(Path::new(rest.split('"').next()?).parent()?.to_owned());
    Ok(manifests.filter_map(folder).collect())
}

/// Runs `cargo test`, and gives what the tests print. Each of its programs must have run some test.
pub fn run_tests(command: Cmd) -> Result<String> {
    eprintln!("$ {command}");
    let mut child = Command::from(command).stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let mut text = String::new();
    for line in BufReader::new(child.stdout.take().context("there is no pipe")?).lines() {
        let line = line? + "\n";
        print!("{line}");
        text += &line;
    }
    ensure!(child.wait()?.success(), "the tests failed");
    let ran = text.contains("test result: ok.") && !text.contains("ok. 0 passed");
    ensure!(ran, "a program ran no test");
    Ok(text)
}
