//! Making, replacing and sparing files.

use crate::{Sandbox, finish, plain};
use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_READ, FILE_SHARE_WRITE};

#[test]
fn a_file_is_replaced_in_place() {
    let sandbox = Sandbox::new();
    let names = sandbox.snapshot().len();
    sandbox.ok("encrypt -R alice.pub -o plain plain");
    assert!(sandbox.read("plain").starts_with(b"age-encryption.org/v1\n"));
    sandbox.ok("decrypt -i alice.key -o PLAIN plain");
    assert!(sandbox.read("plain") == plain());
    assert_eq!(sandbox.snapshot().len(), names);
}

#[test]
fn a_failure_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    let file = sandbox.read("plain.age");
    sandbox.write("cut.age", &file[..file.len() - 1]);
    sandbox.refuses(1, "decrypt -i alice.key -o plain cut.age", "cut.age");

    // As an editor holds it.
    let share = FILE_SHARE_READ | FILE_SHARE_WRITE;
    let _open = File::options().read(true).share_mode(share).open(sandbox.path("plain")).unwrap();
    sandbox.refuses(1, "encrypt -R alice.pub -o plain plain.age", "a program has it open");
}

#[test]
fn a_killed_command_leaves_nothing() {
    let sandbox = Sandbox::new();
    let before = sandbox.snapshot();
    let mut child = sandbox.command("encrypt -R alice.pub -o plain.age").spawn().unwrap();
    // It reads only after it has started its output.
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), &plain()).unwrap();
    let partial = sandbox.wait_for_partial();
    child.kill().and_then(|()| child.wait()).unwrap();
    crate::wait_for("the file to go", || {
        (!sandbox.snapshot().contains_key(&partial)).then_some(())
    });
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_read_only_file_is_rekeyed_with_its_mark() {
    let sandbox = Sandbox::new();
    let (path, before) = (sandbox.path("plain.age"), sandbox.read("plain.age"));
    let writable = path.metadata().unwrap().permissions();
    let mut marked = writable.clone();
    marked.set_readonly(true);
    fs::set_permissions(&path, marked).unwrap();
    sandbox.ok("rekey -i alice.key -R alice.pub plain.age");
    assert!(
        sandbox.read("plain.age") != before && path.metadata().unwrap().permissions().readonly()
    );
    fs::set_permissions(&path, writable).unwrap();
}

#[test]
fn keys_are_spared_under_any_name() {
    let sandbox = Sandbox::new();
    fs::hard_link(sandbox.path("alice.pub"), sandbox.path("link.pub")).unwrap();
    sandbox.refuses(1, "keygen -o ALICE", "already exists");
    sandbox.refuses(1, "encrypt -R alice.pub -o ALICE.KEY. plain", "holds a secret key");
    sandbox.refuses(1, "encrypt -R alice.pub -o link.pub plain", "would overwrite the key");
    sandbox.refuses(2, "keygen -o NUL", "-o takes the name");
    sandbox.refuses(1, "kem keygen hqc-1 pk nul", "would be lost");
}

#[test]
fn files_are_told_apart_by_more_than_their_times() {
    let sandbox = Sandbox::new();
    fs::hard_link(sandbox.path("plain"), sandbox.path("twin")).unwrap();
    fs::hard_link(sandbox.path("plain.age"), sandbox.path("twin.age")).unwrap();
    sandbox.refuses(1, "encrypt -R alice.pub -o twin plain", "another hard link");
    sandbox.refuses(1, "rekey -i alice.key -R alice.pub plain.age", "a hard link elsewhere");
    sandbox.ok("rekey -i alice.key -R alice.pub plain.age twin.age");

    let end = File::options().append(true).open(sandbox.path("twin")).unwrap();
    let child = sandbox.command("encrypt -R alice.pub plain").stdout(end).spawn().unwrap();
    assert!(finish(child, b"", 1).1.contains("standard output is the input file"));
}

#[test]
fn names_may_be_long_and_beyond_ascii() {
    let sandbox = Sandbox::new();
    // Together they pass the old limit of 260 characters.
    let (folder, long) = ("каталог-目录-".repeat(11), "-long".repeat(30));
    let [input, key, file] = ["résumé-🔑", "Zoë", "秘密"].map(|it| format!("{folder}\\{it}{long}"));
    sandbox.write(&input, "text");
    sandbox.ok(&format!("keygen -o {key}"));
    for _new_then_replaced in 0..2 {
        sandbox.ok(&format!("encrypt -R {key}.pub -o {file} {input}"));
    }
    assert_eq!(sandbox.ok(&format!("decrypt -i {key}.key {file}")), b"text");
    sandbox.refuses(1, "decrypt -i alice.key 無い.age", "cannot open 無い.age");
}

#[test]
fn a_key_gets_a_passphrase_and_loses_it() {
    let sandbox = Sandbox::new();
    let key = sandbox.read("alice.key");
    sandbox.write("words", "as Notepad saves it\r\n");
    sandbox.ok("passwd --new-passphrase-file words alice.key");
    sandbox.refuses(1, "decrypt -i alice.key plain.age", "there is no terminal");
    sandbox.ok("passwd --remove --passphrase-file words alice.key");
    assert_eq!(sandbox.read("alice.key"), key);
}

#[test]
fn the_other_commands_write_their_files() {
    let sandbox = Sandbox::new();
    sandbox.ok("man pages\\man1");
    assert!(sandbox.read("pages/man1/codekem-encrypt.1").starts_with(b"."));
    sandbox.ok("kem keygen bike-1 pk.pem sk.pem");
    assert_eq!(sandbox.ok("kem encap bike-1 pk.pem ct"), sandbox.ok("kem decap bike-1 sk.pem ct"));
}
