//! Signals and full disks: nothing that existed is lost, and nothing partial looks complete.

mod durable;
mod every_call;

use crate::Sandbox;
use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

/// Runs `test` as it is, then as on a file system without `O_TMPFILE`, such as NFS. It is told
/// whether unfinished files have names.
fn on_both_kinds_of_file_system(test: impl Fn(bool) + Sync) {
    test(false);
    let flag = libc::O_TMPFILE as u64;
    let asks =
        SeccompCondition::new(2, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag);
    let rules = [(libc::SYS_openat, vec![SeccompRule::new(vec![asks.unwrap()]).unwrap()])].into();
    let (refusal, arch) = (SeccompAction::Errno(libc::EOPNOTSUPP as u32), env::consts::ARCH);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, arch.try_into().unwrap());
    let filter: BpfProgram = filter.unwrap().try_into().unwrap();
    // The filter binds one thread, and the programs that it starts.
    thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&filter).unwrap();
            test(true);
        });
    });
}

impl Sandbox {
    /// The names of the outputs' hidden files.
    fn hidden(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.starts_with(".codekem-") && name.ends_with(".partial")).collect()
    }

    /// Starts the command, with these signals ignored and no others, and feeds it all of a file
    /// but the end. A pipe holds little, so once this returns, output has been written.
    fn under_way(&self, ignored: &str, arguments: &str, input: &str) -> Child {
        let script =
            format!("exec env --default-signal --ignore-signal={ignored} codekem {arguments}");
        let mut child = self.command(&script).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(&self.read(input)).unwrap();
        child
    }

    fn signal(&self, child: &Child, signal: i32) {
        self.ok(&format!("kill -{signal} {}", child.id()));
    }
}

#[test]
fn a_signal_in_mid_stream_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("old", "precious");
    let before = sandbox.snapshot();
    let runs =
        [("encrypt -R alice.pub -o new", "plain"), ("decrypt -i alice.key -o old", "plain.age")];
    on_both_kinds_of_file_system(|named| {
        for (arguments, input) in runs {
            for signal in [SIGHUP, SIGINT, SIGTERM, SIGKILL] {
                let mut child = sandbox.under_way("", arguments, input);
                assert_eq!(sandbox.hidden().len(), usize::from(named));
                // The input stays open, so only the signal can end the command.
                let _input = child.stdin.take();
                sandbox.signal(&child, signal);
                assert_eq!(child.wait().unwrap().signal(), Some(signal));
                if named && signal == SIGKILL {
                    sandbox.ok("rm .codekem-*.partial");
                }
                assert!(sandbox.snapshot() == before, "{arguments}, signal {signal}");
            }
        }
    });
}

#[test]
fn a_signal_leaves_no_hidden_file_in_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkdir tree; truncate -s 64G tree/a tree/b");
    let script = "exec env --default-signal codekem encrypt -R alice.pub -o . tree";
    on_both_kinds_of_file_system(|named| {
        let mut child = sandbox.command(&format!("ulimit -f 4000000; {script}")).spawn().unwrap();
        while named && sandbox.hidden().is_empty() {
            assert!(child.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(1));
        }
        sandbox.signal(&child, SIGTERM);
        assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
        assert!(sandbox.hidden().is_empty());
    });
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let sandbox = Sandbox::new();
    on_both_kinds_of_file_system(|_| {
        let mut child = sandbox.under_way("HUP,INT", "decrypt -i alice.key -o new", "plain.age");
        sandbox.signal(&child, SIGHUP);
        sandbox.signal(&child, SIGINT);
        assert!(child.wait().unwrap().success());
        sandbox.ok("cmp new plain; rm new");
    });
}

#[test]
fn a_signal_ends_the_wait_for_a_pipes_reader() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkfifo pipe");
    // By then the secret key's file is open.
    let script = "exec env --default-signal codekem kem keygen hqc-1 pipe secret";
    on_both_kinds_of_file_system(|named| {
        let before = sandbox.snapshot();
        let mut child = sandbox.command(script).spawn().unwrap();
        let state = format!("/proc/{}/stat", child.id());
        while !fs::read_to_string(&state).unwrap().contains("(codekem) S")
            || sandbox.hidden().len() < usize::from(named)
        {
            assert!(child.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(5));
        }
        sandbox.signal(&child, SIGINT);
        assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
        assert!(sandbox.snapshot() == before);
    });
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_that_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.ok("codekem kem keygen hqc-1 pk sk; echo precious > old
        codekem research keygen -s qcmdpc-niederreiter-4801 -o study
        codekem research encrypt -R study.pub -o study.bin plain");
    on_both_kinds_of_file_system(|_| {
        for arguments in [
            "keygen -o bob",
            "encrypt -R alice.pub -o old plain",
            "decrypt -i alice.key -o old plain.age",
            "kem keygen hqc-1 bob.pk bob.sk",
            "kem encap hqc-1 pk old",
            "research keygen -s qcmdpc-mceliece-9856 -o bob",
            "research encrypt -R study.pub -o old plain",
            "research decrypt -i study.key -o old study.bin",
        ] {
            sandbox.refuses(1, &format!("ulimit -f 1; codekem {arguments}"), "File too large");
        }
    });
}
