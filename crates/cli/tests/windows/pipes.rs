//! Pipes and devices, and the plugin, which speaks through pipes.

use crate::{Sandbox, finish, plain};
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use std::process::{Command, Stdio};

#[test]
fn every_byte_passes_through_pipes() {
    let sandbox = Sandbox::new();
    for encrypt in ["encrypt -R alice.pub", "encrypt -a -R alice.pub -o -"] {
        let file = sandbox.pipe(encrypt, &plain());
        assert!(sandbox.pipe("decrypt -i alice.key", &file) == plain());
        assert_eq!(
            sandbox.pipe("decrypt -i alice.key --range 70000:9", &file),
            plain()[70000..70009]
        );
        sandbox.pipe("verify -i alice.key -", &file);
    }
    sandbox.refuses(1, "verify -i alice.key -", "/dev/stdin");
    assert!(sandbox.pipe("decrypt -i - plain.age", &sandbox.read("alice.key")) == plain());
}

#[test]
fn the_null_device_is_empty_and_takes_anything() {
    let sandbox = Sandbox::new();
    let before = sandbox.snapshot();
    sandbox.ok("decrypt -i alice.key -o NUL plain.age");
    assert_eq!(sandbox.pipe("decrypt -i alice.key", &sandbox.ok("encrypt -R alice.pub NUL")), b"");
    let mut command = sandbox.command("encrypt -R alice.pub");
    finish(command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap(), b"", 0);
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_failed_pipe_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.refuses(1, "encrypt -R alice.pub -o plain.age", "the input is empty");

    let before = sandbox.snapshot();
    let mut reader = sandbox.command("decrypt -i alice.key plain.age").spawn().unwrap();
    let mut writer = sandbox.command("encrypt -R alice.pub -o plain.age");
    let child = writer.stdin(reader.stdout.take().unwrap()).spawn().unwrap();
    drop(writer);
    assert!(finish(child, b"", 1).1.contains("it is being read into a pipe"));
    assert!(finish(reader, b"", 1).1.contains("cannot write to standard output"));
    assert!(sandbox.snapshot() == before);
}

/// A plugin's side of a conversation whose other side is known beforehand.
fn plugin(state_machine: &str, said: &str) -> String {
    let mut plugin = Command::new(env!("CARGO_BIN_EXE_age-plugin-codekem"));
    plugin.arg(format!("--age-plugin={state_machine}"));
    std::os::windows::process::CommandExt::creation_flags(&mut plugin, crate::DETACHED_PROCESS);
    let child = plugin.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    String::from_utf8(finish(child.unwrap(), said.as_bytes(), 0).0).unwrap()
}

#[test]
fn the_plugin_wraps_a_file_key_and_unwraps_it() {
    let sandbox = Sandbox::new();
    let line = |name: &str| {
        let text = String::from_utf8(sandbox.read(name)).unwrap();
        text.lines().find(|line| !line.starts_with('#')).unwrap().to_owned()
    };
    let (key, ok) = (BASE64.encode(b"sixteen bytes!\r\n"), "-> ok\n\n");
    let asked = format!("-> add-recipient {}\n\n-> wrap-file-key\n{key}\n", line("alice.pub"));
    let wrapped =
        plugin("recipient-v1", &format!("{asked}-> extension-labels\n\n-> done\n\n{ok}{ok}"));
    let stanza = wrapped.split("-> ").find(|it| it.starts_with("recipient-stanza 0 ")).unwrap();
    let asked = format!("-> add-identity {}\n\n-> {stanza}", line("alice.key"));
    let unwrapped = plugin("identity-v1", &format!("{asked}-> done\n\n{ok}"));
    assert_eq!(unwrapped, format!("-> file-key 0\n{key}\n-> done\n\n"));
}
