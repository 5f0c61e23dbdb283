//! Success means that each file and its name are on the disk. strace shows the order of the calls.

use crate::Sandbox;
use std::collections::BTreeSet;

/// Runs the command, and sees that nothing it wrote or named was left without an `fsync`.
fn assert_durable(sandbox: &Sandbox, arguments: &str) {
    let calls = "/^(write|writev|fsync|linkat|rename.*|mkdir.*|symlink.*|prctl)$";
    // The command keeps its memory from debuggers that lack privileges, so strace could not name
    // its files. That call is made to do nothing.
    let options = format!("-ff -ttt -y -e 'trace={calls}' -e inject=prctl:retval=0");
    let log = sandbox.ok(&format!(
        "t=$(mktemp -d); strace -o $t/log {options} codekem {arguments}; sort $t/*; rm -r $t"
    ));
    let root = sandbox.0.path().canonicalize().unwrap().display().to_string();

    let (mut unsynced, mut syncs) = (BTreeSet::new(), 0);
    for line in log.lines().filter(|line| !line.contains(" = -1 ")) {
        let Some((call, rest)) = line.split_once(' ').and_then(|it| it.1.split_once('(')) else {
            continue;
        };
        // strace shows a descriptor as its number and <its path>.
        let file = || rest.split(['<', '>']).nth(1).unwrap().to_string();
        match call {
            "write" | "writev" if file().starts_with(&root) => _ = unsynced.insert(file()),
            "fsync" => syncs += usize::from(unsynced.remove(&file())),
            "write" | "writev" | "prctl" => {}
            _ => {
                let name = sandbox.0.path().join(rest.rsplit('"').nth(1).unwrap());
                let folder = name.parent().unwrap().canonicalize().unwrap();
                unsynced.insert(folder.display().to_string());
            }
        }
    }
    assert!(unsynced.is_empty() && syncs > 0, "{arguments}: {unsynced:?}\n{log}");
}

#[test]
#[ignore = "needs strace: cargo xtask test crashes"]
fn every_file_and_folder_is_synced() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "mkdir -p tree/a/b tree/empty out; cp plain tree/a/b; cp plain tree; ln -s plain tree/link",
    );
    for arguments in [
        "keygen -o out/bob",
        "encrypt -R alice.pub -o out/new plain",
        "decrypt -i alice.key -o out/new out/new",
        "encrypt -R alice.pub plain > out/redirected",
        "encrypt -R alice.pub -o /dev/fd/3 plain 3> out/passed",
        "encrypt -R alice.pub -o out/vault tree",
        "rekey -i alice.key -R alice.pub out/vault",
        "decrypt -i alice.key -o restored out/vault",
        "passwd --passphrase-file <(echo sesame) out/bob.key",
        "kem keygen hqc-1 out/pk sk",
        "kem encap hqc-1 out/pk ct > secret",
        "lab dfr --r 587 --w 30 --t 22 --decoder D --trials 9 -o out/results > /dev/null",
        "man out/new-folder/man1",
    ] {
        assert_durable(&sandbox, arguments);
    }
}
