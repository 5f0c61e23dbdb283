//! The `files` figures: our command against stock age and against its cipher, and its peak memory.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Instant;
use xshell::{Cmd, Shell, cmd};

pub const GIB: u64 = 1 << 30;
const ROUNDS: usize = 11;
/// Memory-backed storage, which must have room for 5 GiB.
pub const STORAGE: &str = "/dev/shm";

/// Prints the figures, and gives their tables.
pub fn measure(sh: &Shell) -> Result<String> {
    tools::program(sh, "time", "time")?;
    let (codekem, stock) = (tools::codekem(sh)?, tools::age(sh)?);
    let scratch = tempfile::tempdir_in(STORAGE)?;
    let ciphers = build_ciphers(sh)?;
    let _dir = sh.push_dir(scratch.path());
    make_keys(sh, &codekem, &stock)?;
    bash(sh, &format!("head -c {GIB} /dev/urandom > plain")).run()?;

    let encrypt = race(
        sh,
        "encrypt",
        ["ours.age", "age.age"],
        [
            cmd!(sh, "{codekem} encrypt -R ours.pub -o ours.age plain"),
            cmd!(sh, "{stock}/age -R age.pub -o age.age plain"),
        ],
    )?;
    let decrypt = race(
        sh,
        "decrypt",
        ["out", "out"],
        [
            cmd!(sh, "{codekem} decrypt -i ours.key -o out ours.age"),
            cmd!(sh, "{stock}/age -d -i age.key -o out age.age"),
        ],
    )?;
    sh.remove_path("out")?;
    bash(sh, "\"$1\" decrypt -i ours.key ours.age | cmp - plain").arg(&codekem).run()?;
    let shares = cipher_shares(sh, &codekem, &ciphers)?;
    let peaks = [peak_mib(sh, &codekem, 1)?, peak_mib(sh, &codekem, 10)?];

    let mut tables = String::from("| 1 GiB | codekem | age | Speed-up |\n|---|--:|--:|--:|\n");
    for (name, [ours, theirs]) in [("encrypt", encrypt), ("decrypt", decrypt)] {
        println!("files.{name}.speedup {:.2}", theirs / ours);
        tables += &format!("| {name} | {ours:.2} s | {theirs:.2} s | {:.2} |\n", theirs / ours);
    }
    tables += &shares;
    println!("files.peak-mib {:.1}", peaks.into_iter().flatten().fold(0.0, f64::max));
    tables += "\n| Peak resident memory | 1 GiB | 10 GiB |\n|---|--:|--:|\n";
    for (i, name) in ["encrypt", "decrypt"].iter().enumerate() {
        tables += &format!("| {name} | {:.1} MiB | {:.1} MiB |\n", peaks[0][i], peaks[1][i]);
    }
    Ok(tables)
}

/// Each program uses its own post-quantum key: `ours.key` and `age.key`, with their `.pub`.
pub fn make_keys(sh: &Shell, codekem: &Path, stock: &Path) -> Result<()> {
    let version = cmd!(sh, "{stock}/age --version").read()?;
    eprintln!("{} against age {version}", cmd!(sh, "{codekem} --version").read()?);
    cmd!(sh, "{codekem} keygen -o ours").quiet().ignore_stderr().run()?;
    cmd!(sh, "{stock}/age-keygen -pq -o age.key").quiet().ignore_stderr().run()?;
    Ok(cmd!(sh, "{stock}/age-keygen -y -o age.pub age.key").quiet().run()?)
}

/// The median seconds of our command and of age's, run in turns. Each writes a new file.
fn race(sh: &Shell, name: &str, outputs: [&str; 2], commands: [Cmd; 2]) -> Result<[f64; 2]> {
    in_turns(name, ROUNDS, commands, |side| {
        // A virtual machine gives idle memory back to its host, and is slow to get it again.
        // Use some just before each run, so that neither side is timed waiting for it.
        sh.copy_file("plain", "warm")?;
        sh.remove_path("warm")?;
        Ok(sh.remove_path(outputs[side])?)
    })
}

/// The median seconds of commands that take turns. `prepare` is told which is next.
pub fn in_turns<const N: usize>(
    name: &str,
    rounds: usize,
    commands: [Cmd; N],
    prepare: impl Fn(usize) -> Result<()>,
) -> Result<[f64; N]> {
    let (commands, mut times) = (commands.map(Cmd::quiet), [const { Vec::new() }; N]);
    for round in 0..rounds {
        for side in (round..round + N).map(|turn| turn % N) {
            prepare(side)?;
            let start = Instant::now();
            commands[side].run()?;
            times[side].push(start.elapsed().as_secs_f64());
        }
    }
    eprintln!("{name}: {:.4?} s", times[0]);
    times[1..].iter().for_each(|times| eprintln!("  against {times:.4?} s"));
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    }))
}

/// A program that seals 1 GiB with one library's ChaCha20-Poly1305.
struct Cipher {
    /// The library's, with its version.
    name: String,
    program: PathBuf,
}

/// Builds one for the library that we use, and for the two that may be faster.
fn build_ciphers(sh: &Shell) -> Result<[Cipher; 3]> {
    tools::library(sh, "libgcrypt20-dev")?;
    tools::library(sh, "libssl-dev")?;
    let build = |name: &str, flags: &[&str]| -> Result<(Cipher, String)> {
        let program = tools::target_dir(sh).join(format!("release/cipher-{name}"));
        let choice = format!("-DWITH_{}", name.to_uppercase().replace('-', "_"));
        cmd!(
            sh,
            "cc -O2 -Wall -Werror {choice} -o {program} dev/xtask/src/files_cipher.c {flags...}"
        )
        .run()?;
        let printed = cmd!(sh, "{program}").read()?;
        let (version, tag) = printed.rsplit_once(' ').context("the program printed no tag")?;
        Ok((Cipher { name: format!("{name} {version}"), program }, tag.into()))
    };
    let [headers, library] = our_aws_lc(sh)?;
    let built = [
        build("AWS-LC", &["-I", &headers, &library, "-pthread"])?,
        build("libgcrypt", &["-lgcrypt"])?,
        build("OpenSSL", &["-lcrypto"])?,
    ];
    ensure!(built.iter().all(|(_, tag)| *tag == built[0].1), "the libraries' tags differ");
    Ok(built.map(|(cipher, _)| cipher))
}

/// The headers and the library of the AWS-LC in our command, as its build script told Cargo.
fn our_aws_lc(sh: &Shell) -> Result<[String; 2]> {
    let build = cmd!(sh, "cargo build --quiet --release --locked --package codekem-cli");
    let messages = build.arg("--message-format=json").read()?;
    let ours = messages.lines().filter(|message| message.contains("aws-lc-sys"));
    let folder = ours.filter_map(|it| it.split_once(r#""out_dir":""#)?.1.split('"').next()).next();
    let told =
        sh.read_file(Path::new(folder.context("AWS-LC was not built")?).join("../output"))?;
    let value = |key: &str| {
        let value = told.lines().find_map(|line| line.strip_prefix(key));
        value.map(String::from).with_context(|| format!("AWS-LC's build gave no {key}"))
    };
    Ok([value("cargo:include=")?, value("cargo:libcrypto_path=")?])
}

/// Prints how near our command comes on two cores to twice the fastest cipher's rate on one, and
/// gives the tables.
fn cipher_shares(sh: &Shell, codekem: &Path, ciphers: &[Cipher; 3]) -> Result<String> {
    let [first, second, third] = ciphers.each_ref().map(|cipher| sh.cmd(&cipher.program));
    let commands = [
        cmd!(sh, "taskset -c 0,1 {codekem} encrypt -R ours.pub plain"),
        cmd!(sh, "taskset -c 0,1 {codekem} decrypt -i ours.key ours.age"),
        cmd!(sh, "dd if=plain bs=64K status=none"),
        first,
        second,
        third,
    ];
    let [encrypt, decrypt, read, sealing @ ..] =
        in_turns("to /dev/null", ROUNDS, commands.map(Cmd::ignore_stdout), |_| Ok(()))?;
    let fastest = sealing.into_iter().fold(f64::INFINITY, f64::min);

    let mut tables = String::from("\n| 1 GiB to `/dev/null` | Two cores | Cipher share |\n");
    tables += "|---|--:|--:|\n";
    for (name, seconds) in [("encrypt", encrypt), ("decrypt", decrypt)] {
        let share = fastest / (2.0 * seconds);
        println!("files.{name}.cipher-share {share:.2}");
        tables += &format!("| {name} | {seconds:.3} s | {share:.2} |\n");
    }
    tables += "\n| 1 GiB | One core |\n|---|--:|\n";
    for (Cipher { name, .. }, seconds) in ciphers.iter().zip(sealing) {
        tables += &format!("| ChaCha20-Poly1305 of {name} | {seconds:.3} s |\n");
    }
    Ok(tables + &format!("| Reading the file | {read:.3} s |\n"))
}

/// The peak resident memory of `encrypt` and of `decrypt`, with one piped into the other.
fn peak_mib(sh: &Shell, codekem: &Path, gib: u64) -> Result<[f64; 2]> {
    let size = (gib * GIB).to_string();
    let script = r#"head -c "$2" /dev/zero |
        env time -f %M -o encrypt.kib "$1" encrypt -R ours.pub |
        env time -f %M -o decrypt.kib "$1" decrypt -i ours.key | wc -c"#;
    ensure!(bash(sh, script).arg(codekem).arg(&size).read()? == size, "the stream changed size");
    let mib = |file| -> Result<f64> {
        Ok(sh.read_file(file)?.trim().parse::<f64>().context("GNU time is needed")? / 1024.0)
    };
    let peaks = [mib("encrypt.kib")?, mib("decrypt.kib")?];
    eprintln!("peak at {gib} GiB: encrypt {:.1} MiB, decrypt {:.1} MiB", peaks[0], peaks[1]);
    Ok(peaks)
}

pub fn bash<'a>(sh: &'a Shell, script: &str) -> Cmd<'a> {
    cmd!(sh, "bash -o pipefail -c {script} bash").quiet()
}
