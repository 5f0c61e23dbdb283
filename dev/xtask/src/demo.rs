//! `cargo xtask demo`: the main jobs, on a real file or folder.

use crate::files::bash;
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};
use xshell::{Cmd, Shell, cmd};

/// The time of each step.
#[derive(Default)]
struct Times(String);

impl Times {
    fn run(&mut self, step: &str, command: Cmd) -> Result<()> {
        let start = Instant::now();
        command.run().with_context(|| format!("this step failed: {step}"))?;
        self.0 += &format!("{step:44}{:9.1} ms\n", start.elapsed().as_secs_f64() * 1e3);
        Ok(())
    }

    fn print(&self, sh: &Shell, codekem: &Path) -> Result<()> {
        println!("\n{}\n{}", cmd!(sh, "{codekem} --version").read()?, self.0);
        Ok(())
    }
}

/// The system's temporary directory may be too small for the data.
fn scratch(sh: &Shell) -> Result<tempfile::TempDir> {
    Ok(tempfile::tempdir_in(tools::target_dir(sh))?)
}

pub fn file(sh: &Shell, file: Option<PathBuf>) -> Result<()> {
    let codekem = tools::codekem(sh)?;
    let file = file.unwrap_or(codekem.clone());
    let size = file.metadata().with_context(|| format!("cannot open {}", file.display()))?.len();
    let (scratch, mut times) = (scratch(sh)?, Times::default());
    let _dir = sh.push_dir(scratch.path());

    times.run("keygen", cmd!(sh, "{codekem} keygen -o demo"))?;
    times.run("encrypt", cmd!(sh, "{codekem} encrypt -R demo.pub -o demo.age {file}"))?;
    times.run("decrypt", cmd!(sh, "{codekem} decrypt -i demo.key -o demo.out demo.age"))?;
    cmd!(sh, "cmp {file} demo.out").run().context("the decrypted file differs")?;

    times.print(sh, &codekem)?;
    println!("All {size} bytes of {} came back the same.", file.display());
    Ok(())
}

/// Keeps a folder, and a tarball of it, as an archive of three people, one of whom leaves.
pub fn folder(sh: &Shell, tree: &Path) -> Result<()> {
    let (codekem, stock) = (tools::codekem(sh)?, tools::age(sh)?);
    let (scratch, mut times) = (scratch(sh)?, Times::default());
    ensure!(!scratch.path().starts_with(tree), "the folder must not hold Cargo's target directory");
    let _dir = sh.push_dir(scratch.path());
    let mut path = vec![codekem.parent().context("no folder")?.to_path_buf(), stock];
    path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let _path = sh.push_env("PATH", env::join_paths(path)?);

    for name in ["alice", "bob", "recovery"] {
        cmd!(sh, "{codekem} keygen -o {name}").ignore_stderr().run()?;
    }
    cmd!(sh, "tar --create --format=gnu --file tree.tar --directory {tree} .").run()?;
    sh.create_dir("vault")?;
    let three = ["-R", "alice.pub", "-R", "bob.pub", "-R", "recovery.pub"];
    let encrypt = || cmd!(sh, "{codekem} encrypt {three...} -o");
    times.run("encrypt the tree to three keys", encrypt().arg("vault/tree").arg(tree))?;
    times.run("encrypt its tarball", encrypt().args(["vault/tree.tar.age", "tree.tar"]))?;
    times.run("verify both, as Bob", cmd!(sh, "{codekem} verify -i bob.key vault"))?;

    let rekey = cmd!(sh, "{codekem} rekey -i alice.key -R alice.pub -R recovery.pub vault");
    times.run("rekey both, without Bob", rekey)?;
    let files = count_refusals(sh, &codekem)?;
    let decrypt = cmd!(sh, "{codekem} decrypt -i recovery.key -o restored vault/tree");
    times.run("decrypt the tree with the recovery key", decrypt)?;
    cmd!(sh, "diff --recursive --no-dereference {tree} restored").run()?;

    let (member, range) = middle_member(sh, tree)?;
    let read =
        cmd!(sh, "{codekem} decrypt -i alice.key --range {range} -o member vault/tree.tar.age");
    times.run("read one member of the tarball", read)?;
    cmd!(sh, "cmp member {tree}/{member}").run()?;
    exchange(sh, tree, &mut times)?;

    times.print(sh, &codekem)?;
    let size = fs::metadata(scratch.path().join("tree.tar"))?.len();
    println!("{} files and links, and a tarball of {size} bytes, came back the same.", files - 1);
    println!("Bob's key opens none of them. The member was {member}, at {range}.");
    Ok(())
}

/// Sees that Bob's key is refused for every file, and gives their count.
fn count_refusals(sh: &Shell, codekem: &Path) -> Result<usize> {
    let files = cmd!(sh, "find vault -type f -printf .").read()?.len();
    let report = cmd!(sh, "{codekem} verify -i bob.key --json vault").ignore_status();
    let refusals = report.ignore_stderr().read()?.matches(r#""error": "wrong key"#).count();
    ensure!(refusals == files, "Bob's key was refused for {refusals} of {files} files");
    Ok(files)
}

/// The name of a file in the middle of the tarball, and the range of its bytes there.
fn middle_member(sh: &Shell, tree: &Path) -> Result<(String, String)> {
    const BLOCK: u64 = 512;
    /// A longer name takes blocks of its own.
    const MAX_NAME: usize = 99;
    let listing =
        cmd!(sh, "tar --list --verbose --block-number --file tree.tar").env("LC_ALL", "C");
    let member = |line: &str| {
        let (block, rest) = line.strip_prefix("block ")?.split_once(": -")?;
        let name = format!("./{}", rest.split_once(" ./")?.1);
        let len = fs::metadata(tree.join(&name)).ok().filter(|_| name.len() <= MAX_NAME)?.len();
        Some((name, format!("{}:{len}", (block.parse::<u64>().ok()? + 1) * BLOCK)))
    };
    let mut members: Vec<_> = listing.read()?.lines().filter_map(member).collect();
    ensure!(!members.is_empty(), "the folder has no file with a short name");
    Ok(members.swap_remove(members.len() / 2))
}

/// Stock age reads all that we wrote, and we all that it writes.
fn exchange(sh: &Shell, tree: &Path, times: &mut Times) -> Result<()> {
    let for_each_file = |body: &str| {
        let files = r#"< <(find "$1" -type f -printf '%P\0')"#;
        bash(sh, &format!("set -e; while IFS= read -r -d '' f; do {body}; done {files}")).arg(tree)
    };
    let read = r#"age -d -i alice.key "vault/tree/$f.age" | cmp - "$1/$f""#;
    times.run("stock age decrypts each file", for_each_file(read))?;
    let read = "age -d -i alice.key vault/tree.tar.age | cmp - tree.tar";
    times.run("stock age decrypts the tarball", bash(sh, read))?;

    sh.remove_path("vault")?;
    sh.remove_path("restored")?;
    let write = r#"p="theirs/$f"; mkdir -p "${p%/*}"; age -R alice.pub -o "$p.age" "$1/$f""#;
    times.run("stock age encrypts each file", for_each_file(write))?;
    times.run("we decrypt them", bash(sh, "codekem decrypt -i alice.key -o restored theirs"))?;
    for_each_file(r#"cmp "restored/$f" "$1/$f""#).run()?;
    let both = "age -R alice.pub tree.tar | codekem decrypt -i alice.key | cmp - tree.tar";
    times.run("stock age encrypts the tarball, we decrypt", bash(sh, both))
}
