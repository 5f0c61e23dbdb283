//! A signal or a full disk at each system call that writes an output. strace injects them, which
//! reaches moments that are too brief for a timer.

use super::on_both_kinds_of_file_system;
use crate::Sandbox;
use libc::{SIGINT, SIGKILL, SIGTERM};
use std::collections::HashMap;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Output;

const CALLS: &str = "/^(openat|write|writev|fsync|linkat|rename.*)$";
const LAB: &str = "lab dfr --r 587 --w 30 --t 22 --decoder D --threads 1";

/// A command, and the files that it writes in turn, each with a script that succeeds if the file
/// `$1` is complete.
struct Job<'a>(&'a str, &'a [(&'a str, &'a str)]);

/// The name of a system call, and which of the calls of that name it is.
type Moment = (String, usize);

impl Job<'_> {
    /// Runs the command under strace, and gives the calls that it made on outputs.
    fn trace(&self, sandbox: &Sandbox, options: &str) -> (Output, Vec<Moment>) {
        let log = tempfile::NamedTempFile::new().unwrap();
        let strace = format!("strace -o {:?} -e 'trace={CALLS}' {options}", log.path());
        let script = format!("exec env --default-signal {strace} codekem {}", self.0);
        // Cargo's path would have the loader try dozens of files.
        let output = sandbox.command(&script).env_remove("LD_LIBRARY_PATH").output().unwrap();

        let (log, mut counts) = (fs::read_to_string(log).unwrap(), HashMap::new());
        let calls = log.lines().filter_map(|line| line.split_once('('));
        let moments = calls.filter_map(|(call, arguments)| {
            let count = *counts.entry(call).and_modify(|count| *count += 1).or_insert(1);
            let elsewhere = arguments.contains("O_RDONLY") || arguments.starts_with("2,");
            (!elsewhere && !call.contains(' ')).then(|| (call.into(), count))
        });
        (output, moments.collect())
    }

    fn break_at_every_call(&self, setup: &str) {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        sandbox.ok(&format!("seq 1000 > plain; echo precious > old; {setup}"));
        let before = sandbox.snapshot();
        let restore = || {
            sandbox.snapshot().difference(&before).for_each(|it| fs::remove_file(&it.0).unwrap());
            before.iter().for_each(|it| fs::write(&it.0, it.1.as_ref().unwrap()).unwrap());
        };
        on_both_kinds_of_file_system(|named| {
            let (output, moments) = self.trace(&sandbox, "");
            assert!(output.status.success() && moments.len() >= 3, "{output:?} {moments:?}");
            restore();
            for (moment, gentle) in moments.iter().zip([SIGINT, SIGTERM].into_iter().cycle()) {
                for signal in [Some(SIGKILL), Some(gentle), None] {
                    self.break_at(&sandbox, moment, signal, named);
                    restore();
                }
            }
        });
    }

    /// Sends the signal, or else fails the call as a full disk would.
    fn break_at(&self, sandbox: &Sandbox, moment: &Moment, signal: Option<i32>, named: bool) {
        let (before, (call, count)) = (sandbox.snapshot(), moment);
        let fault = signal.map_or("error=ENOSPC".into(), |signal| format!("signal={signal}"));
        let options = format!("-e inject={call}:{fault}:when={count}");
        let (Output { status, stderr, .. }, reached) = self.trace(sandbox, &options);
        let stderr = String::from_utf8_lossy(&stderr);
        let context = format!("{} with {options}, named {named}: {status}\n{stderr}", self.0);
        match signal {
            // A slow machine saves the lab's checkpoint more often, so runs can differ.
            _ if !reached.contains(moment) => assert!(self.0.starts_with(LAB), "{context}"),
            Some(_) => assert_eq!(status.signal(), signal, "{context}"),
            // Failing to make a nameless file need not be the end.
            None if status.success() => assert_eq!(call, "openat", "{context}"),
            None => assert!(status.code() == Some(1) && stderr.contains("No space"), "{context}"),
        }

        let is_complete = |check: &str, name: &str| {
            sandbox.command(check).args(["check", name]).output().unwrap().status.success()
        };
        for name in sandbox.hidden() {
            assert_eq!(signal, Some(SIGKILL), "{name} is left by {context}");
            // A nameless file gets a hidden name only to replace another.
            let is_ready = || self.1.iter().any(|(_, check)| is_complete(check, &name));
            assert!(named || call.starts_with("rename") && is_ready(), "{context}");
            fs::remove_file(sandbox.0.path().join(name)).unwrap();
        }
        let after = sandbox.snapshot();
        let mut changed: Vec<_> = before.symmetric_difference(&after).map(|it| &it.0).collect();
        changed.dedup();
        assert!(changed.len() <= self.1.len(), "{changed:?} by {context}");
        for (name, check) in &self.1[..changed.len()] {
            assert!(changed.iter().any(|path| path.ends_with(name)), "{changed:?} by {context}");
            assert!(is_complete(check, name), "{name} is partial after {context}");
        }

        let is_lab = self.0.starts_with(LAB);
        if status.success() {
            assert_eq!(changed.len(), self.1.len(), "{context}");
        } else if signal.is_none() && call != "fsync" && !is_lab {
            assert!(changed.is_empty(), "{context}");
        } else if signal != Some(SIGKILL) && !is_lab {
            // The files have their names by the time that their folder is synced.
            assert!([0, self.1.len()].contains(&changed.len()), "half a pair after {context}");
        }
    }
}

#[test]
#[ignore = "needs strace: cargo xtask test crashes"]
fn key_generation() {
    let public = "codekem pubkey a.key | cmp - $1";
    Job("keygen -o a", &[("a.key", "codekem pubkey $1"), ("a.pub", public)])
        .break_at_every_call("");
    let sizes = [("sk", "test $(wc -c < $1) = 32"), ("pk", "test $(wc -c < $1) = 2241")];
    Job("kem keygen hqc-1 pk sk", &sizes).break_at_every_call("");
    let whole = "test $(wc -c < $1) = $(wc -c < b.${1#*.})";
    let keygen = "research keygen -s qcmdpc-mceliece-4800 -o";
    Job(&format!("{keygen} a"), &[("a.key", whole), ("a.pub", whole)])
        .break_at_every_call(&format!("codekem {keygen} b"));
}

#[test]
#[ignore = "needs strace: cargo xtask test crashes"]
fn encryption_and_decryption() {
    for (prefix, scheme) in [("", "hqc-1"), ("research", "qcmdpc-niederreiter-4801")] {
        let setup = format!(
            "codekem {prefix} keygen -s {scheme} -o a; codekem {prefix} encrypt -R a.pub -o c plain"
        );
        let opens = format!("codekem {prefix} decrypt -i a.key $1 | cmp - plain");
        Job(&format!("{prefix} encrypt -R a.pub -o new plain"), &[("new", &opens)])
            .break_at_every_call(&setup);
        Job(&format!("{prefix} decrypt -i a.key -o c c"), &[("c", "cmp $1 plain")])
            .break_at_every_call(&setup);
    }
    let opens = "codekem decrypt -i b.key $1 | cmp - plain";
    Job("rekey -i a.key -i b.key -R b.pub c", &[("c", opens)]).break_at_every_call(
        "codekem keygen -o a; codekem keygen -o b; codekem encrypt -R a.pub -o c plain",
    );
    Job("kem encap hqc-1 pk old", &[("old", "codekem kem decap hqc-1 sk $1")])
        .break_at_every_call("codekem kem keygen hqc-1 pk sk");
}

#[test]
#[ignore = "needs strace: cargo xtask test crashes"]
fn the_lab() {
    let setup = format!(
        "codekem {LAB} --trials 20 --checkpoint state; codekem {LAB} --trials 40 -o expected"
    );
    let resumes = format!("codekem {LAB} --trials 40 --checkpoint $1 --json | cmp - expected");
    let outputs = [("state", &*resumes), ("old", "cmp $1 expected")];
    Job(&format!("{LAB} --trials 40 --checkpoint state -o old"), &outputs)
        .break_at_every_call(&setup);
}
