//! Finds, builds or installs the programs that chores need.

use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use xshell::{Cmd, Shell, cmd};

const AGE_VERSION: &str = "1.3.1";
const BOUNCY_CASTLE_VERSION: &str = "1.87";
/// What builds for other targets, where the user's toolchain cannot.
pub const CONDA_RUST_VERSION: &str = "1.94.0";
const SOPS_VERSION: &str = "3.12.2";

pub fn target_dir(sh: &Shell) -> PathBuf {
    sh.current_dir().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds the command and the plugin for release, and gives the command's path.
pub fn codekem(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --release --locked --package codekem-cli").run()?;
    Ok(target_dir(sh).join("release/codekem"))
}

/// Builds the libraries and programs as the tests do, and gives their directory.
pub fn test_build(sh: &Shell) -> Result<PathBuf> {
    // With a test among the targets, the features are those of the part `unit`, and so is nearly
    // all of the build.
    let targets = ["--lib", "--bins", "--test=command"];
    cmd!(sh, "cargo build --locked --all-features --profile test {targets...}").run()?;
    Ok(target_dir(sh).join("debug"))
}

pub fn find(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(program)).find(|path| path.is_file())
}

fn succeeds(command: Cmd) -> bool {
    command.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// Installs a Debian package unless its program is on the `PATH`.
pub fn program(sh: &Shell, program: &str, package: &str) -> Result<()> {
    if find(program).is_some() { Ok(()) } else { apt_install(sh, package) }
}

/// Installs a Debian package that has no program to look for. Other systems must have its like.
pub fn library(sh: &Shell, package: &str) -> Result<()> {
    let status = cmd!(sh, "dpkg-query --status {package}").ignore_stderr().read();
    let installed = status.is_ok_and(|status| status.contains("install ok installed"));
    if installed || find("dpkg-query").is_none() { Ok(()) } else { apt_install(sh, package) }
}

/// Waits until no other chore holds this name. Parts of the tests run side by side, and installers
/// do not wait for each other.
pub fn lock(sh: &Shell, name: &str) -> Result<File> {
    let file = File::create(sh.create_dir(target_dir(sh))?.join(format!("{name}.lock")))?;
    file.lock()?;
    Ok(file)
}

fn apt_install(sh: &Shell, package: &str) -> Result<()> {
    static IS_UPDATED: AtomicBool = AtomicBool::new(false);
    ensure!(find("apt-get").is_some(), "install what Debian calls {package}, then try again");
    eprintln!("Installing {package} with apt-get");
    let _lock = lock(sh, "apt")?;
    let sudo = (cmd!(sh, "id -u").read()? != "0").then_some("sudo");
    let apt = |verb: &str| {
        // Standard output is for results.
        let script = format!("DEBIAN_FRONTEND=noninteractive apt-get -qq {verb} >&2");
        let done = cmd!(sh, "env {sudo...} sh -c {script}").run();
        done.with_context(|| {
            format!("cannot install {package}: have root install it, then try again")
        })
    };
    if !IS_UPDATED.swap(true, Ordering::Relaxed) {
        apt("update")?;
    }
    apt(&format!("install --no-install-recommends {package}"))
}

/// Puts the files of a Debian package into a folder, and installs nothing.
pub fn unpack(sh: &Shell, package: &str, folder: &Path) -> Result<()> {
    ensure!(find("apt-get").is_some(), "this needs Debian's or Ubuntu's package {package}");
    eprintln!("Unpacking {package} from apt into {}", folder.display());
    // With lists of its own, apt needs no root, and they are never stale.
    let scratch = tempfile::tempdir()?;
    let _dir = sh.push_dir(scratch.path());
    sh.create_dir("lists/partial")?;
    let lists = format!("Dir::State::Lists={}", scratch.path().join("lists").display());
    let apt = || cmd!(sh, "apt-get -qq -o {lists} -o Dir::Cache= -o APT::Sandbox::User=root");
    apt().arg("update").ignore_stdout().run()?;
    apt().args(["download", package]).ignore_stdout().run()?;
    let files = sh.read_dir(".")?.into_iter().filter(|path| path.is_file());
    sh.create_dir(folder)?;
    Ok(cmd!(sh, "dpkg-deb --extract {files...} {folder}").run()?)
}

/// Adds a part of the Rust toolchain, such as `clippy`, unless its subcommand runs.
pub fn rust_component(sh: &Shell, subcommand: &str, component: &str) -> Result<()> {
    if !succeeds(cmd!(sh, "cargo {subcommand} --version")) {
        eprintln!("Installing {component} with rustup");
        cmd!(sh, "rustup component add {component}").run()?;
    }
    Ok(())
}

/// Installs conda-forge's packages into `prefix`. Gives `false` if there is no conda client.
pub fn conda(sh: &Shell, prefix: &Path, packages: &[&str]) -> Result<bool> {
    let Some(client) = ["micromamba", "mamba", "conda"].into_iter().find_map(find) else {
        return Ok(false);
    };
    eprintln!("Installing {} from conda-forge into {}", packages.join(", "), prefix.display());
    let _lock = lock(sh, "conda")?;
    let channel = ["--override-channels", "--channel", "conda-forge"];
    let verb = if prefix.join("conda-meta").is_dir() { "install" } else { "create" };
    let install =
        cmd!(sh, "{client} {verb} --yes --quiet --prefix {prefix} {channel...} {packages...}");
    install.ignore_stdout().run()?;
    Ok(true)
}

/// The programs of a virtual environment that has these requirements.
pub fn environment(sh: &Shell, name: &str, requirements: &str) -> Result<PathBuf> {
    let _lock = lock(sh, name)?;
    let prefix = target_dir(sh).join("tools").join(name);
    let (wanted, installed) = (prefix.join("wanted.txt"), prefix.join("installed.txt"));
    if sh.read_file(&installed).ok().as_deref() != Some(requirements) {
        if find("python3").is_none_or(|python| python == Path::new("/usr/bin/python3")) {
            library(sh, "python3-venv")?;
            library(sh, "libpython3-dev")?;
        }
        eprintln!("Installing Python packages with pip into {}", prefix.display());
        cmd!(sh, "python3 -m venv --clear {prefix}").run()?;
        sh.write_file(&wanted, requirements)?;
        cmd!(sh, "{prefix}/bin/pip install --quiet --requirement {wanted}")
            .ignore_stdout()
            .run()?;
        sh.write_file(installed, requirements)?;
    }
    Ok(prefix.join("bin"))
}

/// The directory that holds stock `age` and `age-keygen`, 1.3 or later. Debian's are older.
pub fn age(sh: &Shell) -> Result<PathBuf> {
    // A build from source may not know its version, but post-quantum keys came with 1.3.
    let is_recent = |dir: &PathBuf| succeeds(cmd!(sh, "{dir}/age-keygen -pq"));
    let prefix = target_dir(sh).join("tools/age");
    let ours = prefix.join("bin");
    let on_path = find("age").and_then(|age| age.parent().map(PathBuf::from));
    if let Some(dir) = on_path.into_iter().chain([ours.clone()]).find(is_recent) {
        return Ok(dir);
    }

    sh.remove_path(&prefix)?;
    if !conda(sh, &prefix, &[&format!("age={AGE_VERSION}")])? {
        if find("go").is_none() {
            bail!("install age 1.3, or a conda client or Go to fetch it with, then try again");
        }
        eprintln!("Installing age {AGE_VERSION} with Go into {}", prefix.display());
        let programs =
            ["age", "age-keygen"].map(|p| format!("filippo.io/age/cmd/{p}@v{AGE_VERSION}"));
        cmd!(sh, "go install {programs...}").env("GOBIN", &ours).run()?;
    }
    ensure!(is_recent(&ours), "the age in {} does not run", ours.display());
    Ok(ours)
}

/// The program `sops`, which Debian lacks.
pub fn sops(sh: &Shell) -> Result<PathBuf> {
    let prefix = target_dir(sh).join("tools/sops");
    let program = prefix.join("bin/sops");
    let is_there = program.is_file() || conda(sh, &prefix, &[&format!("go-sops={SOPS_VERSION}")])?;
    ensure!(is_there, "install a conda client to fetch sops with, then try again");
    Ok(program)
}

/// Whether this toolchain has the libraries of a target.
pub fn has_target(sh: &Shell, target: &str) -> Result<bool> {
    Ok(Path::new(&cmd!(sh, "rustc --print target-libdir --target {target}").read()?).is_dir())
}

pub fn add_target(sh: &Shell, target: &str) -> Result<()> {
    eprintln!("Installing {target} with rustup");
    Ok(cmd!(sh, "rustup target add {target}").run()?)
}

/// The prefix of conda-forge's Rust, with its sources and the libraries of `target`. Gives `None`
/// if that needs a conda client and there is none.
pub fn conda_rust(sh: &Shell, version: &str, target: Option<&str>) -> Result<Option<PathBuf>> {
    let (prefix, _lock) = (target_dir(sh).join(format!("tools/rust-{version}")), lock(sh, "rust")?);
    let mut missing = Vec::new();
    if !prefix.join("bin/cargo").is_file() {
        missing.extend(["rust", "rust-src"].map(|name| format!("{name}={version}")));
    }
    if let Some(target) = target.filter(|name| !prefix.join("lib/rustlib").join(name).is_dir()) {
        missing.push(format!("rust-std-{target}={version}"));
    }
    let missing = Vec::from_iter(missing.iter().map(String::as_str));
    Ok((missing.is_empty() || conda(sh, &prefix, &missing)?).then_some(prefix))
}

/// Makes the shell use the toolchain that [`conda_rust`] gave.
pub fn use_rust(sh: &Shell, prefix: &Path) -> Result<()> {
    let (bin, path) = (prefix.join("bin"), env::var_os("PATH").unwrap_or_default());
    sh.set_var("RUSTC", bin.join("rustc"));
    // Cargo looks for clippy in its home first, unless that is on the path.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or(env::home_dir().map(|home| home.join(".cargo")));
    let rest = env::split_paths(&path).chain(home.map(|home| home.join("bin")));
    sh.set_var("PATH", env::join_paths([bin].into_iter().chain(rest))?);
    Ok(())
}

/// `cargo build` for a target without an operating system or an allocator.
///
/// If this toolchain lacks the target, conda-forge's builds `core` for it from source, which
/// leaves the user's toolchain alone. With no conda client, rustup adds the target.
pub fn cross_build<'a>(sh: &'a Shell, target: &str) -> Result<Cmd<'a>> {
    if !has_target(sh, target)? {
        if let Some(prefix) = conda_rust(sh, CONDA_RUST_VERSION, None)? {
            let build = cmd!(sh, "{prefix}/bin/cargo build -Zbuild-std=core --target {target}");
            return Ok(build
                .env("RUSTC", prefix.join("bin/rustc"))
                .env("RUSTC_BOOTSTRAP", "1")
                .env("CARGO_TARGET_DIR", target_dir(sh).join("cross")));
        }
        add_target(sh, target)?;
    }
    // rustup's targets come with `alloc`, so this hides it.
    Ok(cmd!(sh, "cargo build --target {target}").env("RUSTFLAGS", "--extern alloc=forbidden"))
}

/// What the peers in `codekem-bench` need to compile.
pub fn peer_builders(sh: &Shell) -> Result<()> {
    cmake(sh)?;
    library(sh, "libclang-dev")
}

/// Compiles the benchmark's worker for Botan, beside the others.
pub fn botan_worker(sh: &Shell) -> Result<()> {
    program(sh, "c++", "g++")?;
    program(sh, "pkg-config", "pkg-config")?;
    library(sh, "libbotan-2-dev")?;
    let ask = |variable| cmd!(sh, "pkg-config --variable={variable} botan-2").read();
    let (headers, libraries) = (ask("includedir")?, ask("libdir")?);
    let dir = sh.create_dir(target_dir(sh).join("release"))?;
    let compile = cmd!(sh, "c++ -std=c++17 -O2 -Wall -Wextra -Werror -pthread -isystem {headers}");
    let inputs = ["dev/bench/cpp/worker-botan.cpp".into(), format!("{libraries}/libbotan-2.a")];
    Ok(compile.args(inputs).arg("-o").arg(dir.join("worker-botan")).run()?)
}

/// Fetches Bouncy Castle and compiles our programs against it. Gives their class path.
pub fn bouncy_castle(sh: &Shell) -> Result<OsString> {
    program(sh, "javac", "default-jdk-headless")?;
    let dir = target_dir(sh).join("tools/java");
    let jar = dir.join(format!("bcprov-jdk18on-{BOUNCY_CASTLE_VERSION}.jar"));
    if !jar.is_file() {
        program(sh, "mvn", "maven")?;
        eprintln!("Fetching Bouncy Castle with Maven into {}", dir.display());
        let artifact = format!("org.bouncycastle:bcprov-jdk18on:{BOUNCY_CASTLE_VERSION}");
        let copy = cmd!(sh, "mvn dependency:copy -Dartifact={artifact} -DoutputDirectory={dir}");
        copy.args(["--batch-mode", "--quiet", "--strict-checksums"]).run()?;
    }
    let sources = sh.read_dir("dev/bench/java")?;
    cmd!(sh, "javac -Xlint:all -Werror -cp {jar} -d {dir} {sources...}").run()?;
    Ok(env::join_paths([dir, jar])?)
}

/// What builds the firmware for AVR, and runs it.
pub fn avr(sh: &Shell) -> Result<()> {
    cmake(sh)?;
    program(sh, "avr-gcc", "gcc-avr")?;
    library(sh, "avr-libc")?;
    library(sh, "libsimavr-dev")
}

/// What builds the firmware for Cortex-M4, and runs its demo.
pub fn cortex_m4(sh: &Shell) -> Result<()> {
    cmake(sh)?;
    program(sh, "arm-none-eabi-gcc", "gcc-arm-none-eabi")?;
    library(sh, "libnewlib-arm-none-eabi")?;
    program(sh, "qemu-system-arm", "qemu-system-arm")
}

/// What builds programs for the boards of `codekem_support`, and runs them.
pub fn boards(sh: &Shell) -> Result<()> {
    cortex_m4(sh)?;
    library(sh, "picolibc-arm-none-eabi")?;
    program(sh, "riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf")?;
    library(sh, "picolibc-riscv64-unknown-elf")?;
    program(sh, "qemu-system-riscv32", "qemu-system-misc")?;
    crate::firmware::libraries(sh)
}

/// All that the firmware's checks need.
pub fn firmware(sh: &Shell) -> Result<()> {
    avr(sh)?;
    boards(sh)?;
    program(sh, "clang", "clang")?;
    program(sh, "ld.lld", "lld")?;
    program(sh, "valgrind", "valgrind")?;
    library(sh, "libssl-dev")?;
    library(sh, "libunicorn-dev")?;
    library(sh, "libcapstone-dev")
}

pub fn cmake(sh: &Shell) -> Result<()> {
    program(sh, "make", "make")?;
    program(sh, "cmake", "cmake")
}
