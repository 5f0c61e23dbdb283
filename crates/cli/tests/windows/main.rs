//! The command and the plugin on Windows. On Linux, `cargo xtask ports windows` runs this under Wine.
#![cfg(windows)]
#![allow(unsafe_code, reason = "the tests look at access lists, and stand at the console")]

mod access;
mod console;
mod files;
mod folders;
mod pipes;
mod typing;

use std::collections::BTreeMap;
use std::io::Write;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};
use windows_sys::Win32::System::Threading::DETACHED_PROCESS;

const CODEKEM: &str = env!("CARGO_BIN_EXE_codekem");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../files/tests/fixtures");

/// A folder in which the command runs. Anyone may read the files that are made in it.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// It starts with Alice's keys, a file `plain`, and its encryption `plain.age`.
    fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        access::open_to_all(sandbox.0.path());
        sandbox.write("plain", plain());
        sandbox.ok("keygen -o alice");
        sandbox.ok("encrypt -R alice.pub -o plain.age plain");
        sandbox
    }

    /// The command, without a console. Spaces separate its arguments.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(CODEKEM);
        command.args(arguments.split(' ')).current_dir(&self.0).creation_flags(DETACHED_PROCESS);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The standard output of a command that must succeed.
    fn ok(&self, arguments: &str) -> Vec<u8> {
        self.pipe(arguments, b"")
    }

    fn pipe(&self, arguments: &str, input: &[u8]) -> Vec<u8> {
        finish(self.command(arguments).spawn().unwrap(), input, 0).0
    }

    /// The command must end with this status and message, and leave every file as it was.
    fn refuses(&self, status: u32, arguments: &str, message: &str) {
        let before = self.snapshot();
        let (_, stderr) = finish(self.command(arguments).spawn().unwrap(), b"", status);
        assert!(stderr.contains(message), "{arguments}\n{stderr}");
        assert!(self.snapshot() == before, "{arguments} changed the folder");
    }

    fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let entries = walkdir::WalkDir::new(&self.0).min_depth(1).into_iter().map(Result::unwrap);
        entries.map(|entry| (entry.path().into(), fs::read(entry.path()).ok())).collect()
    }

    /// The hidden file of an unfinished output, once there is one.
    fn wait_for_partial(&self) -> PathBuf {
        wait_for("a hidden file", || {
            let mut paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
            paths.find(|path| path.extension().is_some_and(|extension| extension == "partial"))
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn copy_fixture(&self, name: &str) {
        self.write(name, fs::read(Path::new(FIXTURES).join(name)).unwrap());
    }
}

/// Over three chunks of every byte, among them those that a stream in text mode would change.
fn plain() -> Vec<u8> {
    (0..=255).chain(*b"\r\n\x1a\n").cycle().take(200_000).collect()
}

/// Gives a process its input, and waits for it to end with this status.
fn finish(mut child: Child, input: &[u8], status: u32) -> (Vec<u8>, String) {
    let stdin = child.stdin.take();
    let output = thread::scope(|scope| {
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status as i32), "{stderr}");
    (output.stdout, stderr)
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
