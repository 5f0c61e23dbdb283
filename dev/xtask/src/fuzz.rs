//! `cargo xtask fuzz`: libFuzzer on the targets in `dev/fuzz`, each for some seconds of CPU.

use crate::test::DEV;
use crate::tools;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};
use xshell::{Shell, cmd};

const DEFAULT_SECONDS: u64 = 600;
/// Linux counts CPU time in hundredths of a second.
const TICKS: u64 = 100;

pub fn run(sh: &Shell, arguments: &[&str]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "fuzzing needs Linux");
    let (names, seconds) = match arguments {
        [names @ .., "--seconds", seconds] => {
            (names, seconds.parse().context("--seconds takes a whole number")?)
        }
        names => (names, DEFAULT_SECONDS),
    };
    let fuzzer = build(sh)?;
    let all = cmd!(sh, "{fuzzer}").quiet().read()?;
    let all: Vec<&str> = all.lines().collect();
    if let Some(name) = names.iter().find(|name| !all.contains(name)) {
        bail!("{name} is no target; they are {}", all.join(", "));
    }
    let mut failed = Vec::new();
    for name in if names.is_empty() { &all[..] } else { names } {
        if !fuzz(sh, &fuzzer, name, seconds)? {
            failed.push(*name);
        }
    }
    ensure!(failed.is_empty(), "these targets found a fault: {}", failed.join(", "));
    Ok(())
}

/// Cargo cannot tell an instrumented build from a plain one, so this has a directory of its own.
fn build(sh: &Shell) -> Result<PathBuf> {
    tools::program(sh, "c++", "g++")?;
    if libfuzzer().is_none() {
        tools::library(sh, "libclang-rt-dev")?;
    }
    let archive = libfuzzer().context("set LIBFUZZER to LLVM's libclang_rt.fuzzer_no_main.a")?;
    let dir = sh.create_dir(tools::target_dir(sh).join("fuzz"))?;
    cmd!(sh, "cargo build {DEV...} --profile test --package codekem-fuzz --target-dir {dir}/build")
        .env("RUSTC_WRAPPER", sh.current_dir().join("dev/fuzz/instrument"))
        .env("LIBFUZZER", archive)
        .run()?;
    Ok(dir.join("build/debug/fuzzer"))
}

/// libFuzzer without its `main`, where the user says or where Debian puts it.
fn libfuzzer() -> Option<PathBuf> {
    let inside =
        |path: PathBuf| fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.path());
    let name = format!("lib/linux/libclang_rt.fuzzer_no_main-{}.a", env::consts::ARCH);
    let versions = inside("/usr/lib".into()).flat_map(|llvm| inside(llvm.join("lib/clang")));
    let debian = versions.map(|version| version.join(&name)).filter(|path| path.is_file()).max();
    env::var_os("LIBFUZZER").map(PathBuf::from).or(debian)
}

/// Prints a line of figures, or else the finding. Says whether the target passed.
fn fuzz(sh: &Shell, fuzzer: &Path, name: &str, seconds: u64) -> Result<bool> {
    let directory = tools::target_dir(sh).join("fuzz").join(name);
    let (corpus, log) = (sh.create_dir(directory.join("corpus"))?, directory.join("log"));
    eprintln!("== {name}: {seconds} s of CPU, logged in {}", log.display());
    let mut child = Command::new(fuzzer)
        .arg(name)
        .arg(corpus)
        .arg(format!("-artifact_prefix={}/", directory.display()))
        .args(["-timeout=120", "-report_slow_units=120", "-print_final_stats=1", "-print_funcs=0"])
        .args(["-len_control=0", "-entropic_scale_per_exec_time=1"])
        .stderr(File::create(&log)?)
        .spawn()?;
    let (mut used, mut is_stopped) = (0, false);
    while child.try_wait()?.is_none() {
        used = used.max(cpu_seconds(child.id()));
        // Until it has started, the signal would kill it.
        if used >= seconds && !is_stopped && sh.read_file(&log)?.contains("INITED") {
            let stop = format!("kill -USR1 {}", child.id());
            is_stopped = cmd!(sh, "sh -c {stop}").quiet().run().is_ok();
        }
        thread::sleep(Duration::from_secs(1));
    }

    let log = String::from_utf8_lossy(&fs::read(log)?).into_owned();
    let passed = child.wait()?.success();
    if !passed {
        log.lines().filter(|line| !line.starts_with('#')).for_each(|line| eprintln!("{line}"));
        eprintln!("To try an input again: {} {name} FILE", fuzzer.display());
    }
    let last = |label| log.rsplit_once(label).and_then(|it| it.1.split_whitespace().next());
    let [runs, edges, features] =
        ["number_of_executed_units:", " cov: ", " ft: "].map(|label| last(label).unwrap_or("0"));
    let outcome = if passed { "passed" } else { "FAILED" };
    println!(
        "{name} {outcome}: {used} s of CPU, {runs} inputs, {edges} edges, {features} features"
    );
    Ok(passed)
}

/// The time of a process and of its live children, which for `firmware` do the work.
fn cpu_seconds(id: u32) -> u64 {
    let ticks = |process: fs::DirEntry| {
        let stat = fs::read_to_string(process.path().join("stat")).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let is_ours = [stat.split(' ').next()?, fields[1]].contains(&&*id.to_string());
        is_ours.then_some(fields[11].parse::<u64>().ok()? + fields[12].parse::<u64>().ok()?)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(ticks).sum::<u64>() / TICKS
}
