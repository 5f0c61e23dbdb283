//! The npm package and the page: their build, their tests and their figures.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const SOURCE: &str = "bindings/js";
pub const TARGET: &str = "wasm32-unknown-unknown";
/// The package supplies the randomness.
const FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "--cfg=getrandom_backend=\"custom\""];
pub const PAGE: &str = "codekem.html";
pub const TARBALL: &str = concat!("codekem-", env!("CARGO_PKG_VERSION"), ".tgz");

/// Makes the tarball and the page, and gives their folder.
pub fn build(sh: &Shell) -> Result<PathBuf> {
    assemble(sh, &modules(sh)?, None)
}

/// The same from the two modules, perhaps with a file of other people's licences.
pub fn assemble(sh: &Shell, modules: &[PathBuf], licences: Option<&Path>) -> Result<PathBuf> {
    let js = npm(sh)?;
    cmd!(js, "node scripts/build.js {modules...} {licences...}").run()?;
    let packed = cmd!(js, "npm pack --silent --pack-destination build").read()?;
    ensure!(packed == TARBALL, "package.json and Cargo.toml have different versions");
    Ok(js.current_dir().join("build"))
}

/// The part `js`.
pub fn test(sh: &Shell) -> Result<()> {
    let built = build(sh)?;
    let rust = toolchain(sh)?;
    for features in ["", "files"] {
        let module = ["--package=codekem-js", "--features", features, "--target", TARGET];
        cmd!(rust, "cargo clippy --locked --profile wasm {module...} -- -D warnings").run()?;
    }
    let js = npm(sh)?;
    cmd!(js, "npx prettier --check .").run()?;
    cmd!(js, "npx eslint --max-warnings 0").run()?;
    cmd!(js, "npx tsc").run()?;
    run_tests(sh, &built, &tests_in(sh, "test")?)
}

/// Takes a gibibyte through the page.
pub fn long(sh: &Shell) -> Result<()> {
    run_tests(sh, &build(sh)?, &tests_in(sh, "test/long")?)
}

/// Runs the tests of what a user installs, on the tarball and the page in this folder.
pub fn try_installed(sh: &Shell, folder: &Path) -> Result<()> {
    run_tests(sh, folder, &["test/installed.test.js", "test/page.test.js"].map(PathBuf::from))
}

/// Prints the figures, and gives their tables.
pub fn measure(sh: &Shell) -> Result<String> {
    let (tables, codekem) = (build(sh)?.join("tables.md"), tools::codekem(sh)?);
    let js = npm(sh)?;
    cmd!(js, "node scripts/measure.js {codekem} {tables}").run()?;
    Ok(sh.read_file(tables)?)
}

/// A shell whose Rust builds for WebAssembly.
fn toolchain(sh: &Shell) -> Result<Shell> {
    let rust = sh.clone();
    rust.set_var("CARGO_TARGET_DIR", tools::target_dir(sh).join("wasm"));
    let others = sh.var("CARGO_ENCODED_RUSTFLAGS").ok();
    let flags = Vec::from_iter(FLAGS.into_iter().chain(others.as_deref()));
    rust.set_var("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    if !tools::has_target(sh, TARGET)? {
        match tools::conda_rust(sh, tools::CONDA_RUST_VERSION, Some(TARGET))? {
            Some(prefix) => tools::use_rust(&rust, &prefix)?,
            None => tools::add_target(sh, TARGET)?,
        }
    }
    Ok(rust)
}

/// Builds the module for keys and messages, and the one for files.
pub fn modules(sh: &Shell) -> Result<[PathBuf; 2]> {
    let (rust, folder) = (toolchain(sh)?, tools::target_dir(sh).join("wasm"));
    let build = |name: &str, features: &str| -> Result<PathBuf> {
        let module = ["--package=codekem-js", "--features", features, "--target", TARGET];
        cmd!(rust, "cargo build --locked --profile wasm {module...}").run()?;
        let copy = folder.join(name);
        sh.copy_file(folder.join(TARGET).join("wasm/codekem_js.wasm"), &copy)?;
        Ok(copy)
    };
    Ok([build("core.wasm", "")?, build("files.wasm", "files")?])
}

/// A shell in the package's folder, with the tools that its lock file names.
pub fn npm(sh: &Shell) -> Result<Shell> {
    let _lock = tools::lock(sh, "npm")?;
    let version = cmd!(sh, "node --version").read().unwrap_or_default();
    let major = version.trim_start_matches('v').split('.').next().and_then(|it| it.parse().ok());
    let js = sh.clone();
    if major.is_none_or(|major: u32| major < 20) || tools::find("npm").is_none() {
        let prefix = tools::target_dir(sh).join("tools/node");
        let is_there =
            prefix.join("bin/npm").exists() || tools::conda(sh, &prefix, &["nodejs=22"])?;
        ensure!(is_there, "install Node 20 or later and npm, then try again");
        js.set_var("PATH", format!("{}/bin:{}", prefix.display(), sh.var("PATH")?));
    }
    js.change_dir(SOURCE);
    let (wanted, installed) = (js.read_file("package-lock.json")?, "node_modules/.installed");
    if js.read_file(installed).ok().as_ref() != Some(&wanted) {
        eprintln!("Installing JavaScript's tools with npm into {SOURCE}/node_modules");
        cmd!(js, "npm ci --no-audit --no-fund --loglevel error").ignore_stdout().run()?;
        js.write_file(installed, wanted)?;
    }
    Ok(js)
}

fn tests_in(sh: &Shell, folder: &str) -> Result<Vec<PathBuf>> {
    let mut tests = sh.read_dir(Path::new(SOURCE).join(folder))?;
    tests.retain(|path| path.to_string_lossy().ends_with(".test.js"));
    ensure!(!tests.is_empty(), "{folder} has no test");
    Ok(tests)
}

/// Runs tests on the tarball and the page in `built`.
fn run_tests(sh: &Shell, built: &Path, tests: &[PathBuf]) -> Result<()> {
    tools::program(sh, "chromium", "chromium")?;
    tools::program(sh, "wat2wasm", "wabt")?;
    tools::program(sh, "ssh-keygen", "openssh-client")?;
    let js = npm(sh)?;
    js.set_var("CHROMIUM", tools::find("chromium").context("chromium is not on the PATH")?);
    js.set_var("STOCK_AGE", tools::age(sh)?);
    js.set_var("CODEKEM_PROGRAMS", tools::test_build(sh)?);
    js.set_var("CODEKEM_TARBALL", built.join(TARBALL));
    js.set_var("CODEKEM_PAGE", built.join(PAGE));
    Ok(cmd!(js, "node --test --test-reporter=spec {tests...}").run()?)
}
