//! The command and the plugin, run as a user runs them.
#![cfg(target_os = "linux")]

mod archive;
mod bad_input;
mod coprocessor;
mod crashes;
mod device;
mod everyday;
mod kem;
mod key_files;
mod key_safety;
mod lab;
mod layers;
mod output;
mod passphrases;
mod pipes;
mod plugin;
mod range;
mod research;
mod stock_age;
mod terminal;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

const CODEKEM: &str = env!("CARGO_BIN_EXE_codekem");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../files/tests/fixtures");
/// A scheme whose keys are quick to make, yet large enough to test every limit on size.
const SCHEME: &str = "mceliece348864f";

/// A directory in which shell commands run, with our programs on the `PATH`.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// It starts with Alice's keys, a file `plain` of ten chunks, and its encryption `plain.age`.
    fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("plain", (0..10 << 16).map(|i| (i % 251) as u8).collect::<Vec<_>>());
        sandbox.ok("codekem keygen -s $SCHEME -o alice");
        sandbox.ok("codekem encrypt -R alice.pub -o plain.age plain");
        sandbox
    }

    /// The same, with the quicker default scheme for Bob and Carol.
    fn with_team() -> Self {
        let sandbox = Self::new();
        sandbox.ok("codekem keygen -o bob; codekem keygen -o carol");
        sandbox
    }

    fn command(&self, script: &str) -> Command {
        let mut path = vec![Path::new(CODEKEM).parent().unwrap().to_path_buf()];
        path.extend(env::var_os("STOCK_AGE").map(Into::into));
        path.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        let mut command = Command::new("bash");
        command.args(["-e", "-o", "pipefail", "-c", script]).current_dir(&self.0);
        command.env("PATH", env::join_paths(path).unwrap()).env("SCHEME", SCHEME);
        command.env("FIXTURES", FIXTURES);
        command
    }

    fn run(&self, script: &str, status: i32) -> (String, String) {
        let Output { status: actual, stdout, stderr } =
            self.command(script).stdin(Stdio::null()).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|s| String::from_utf8_lossy(&s).into_owned());
        assert_eq!(actual.code(), Some(status), "{script}\n{stderr}");
        (stdout, stderr)
    }

    /// The standard output of a script that must succeed.
    fn ok(&self, script: &str) -> String {
        self.run(script, 0).0
    }

    /// The script must end with this status and message, and leave every file as it was.
    fn refuses(&self, status: i32, script: &str, message: &str) {
        let before = self.snapshot();
        let (_, stderr) = self.run(script, status);
        assert!(stderr.contains(message), "{script}\n{stderr}");
        assert!(self.snapshot() == before, "{script} changed the directory");
    }

    fn snapshot(&self) -> BTreeSet<(std::path::PathBuf, Option<Vec<u8>>)> {
        let entries = walkdir::WalkDir::new(&self.0).min_depth(1).into_iter().map(Result::unwrap);
        let bytes = |it: &walkdir::DirEntry| it.file_type().is_file().then(|| fs::read(it.path()));
        entries.map(|it| (it.path().into(), bytes(&it).map(Result::unwrap))).collect()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Flips a bit, this far from a file's end.
    fn damage(&self, name: &str, from_end: usize) {
        let mut bytes = self.read(name);
        let at = bytes.len() - from_end;
        bytes[at] ^= 1;
        self.write(name, bytes);
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

/// The value in the first line of the form `name<separator>value`.
fn field<'a>(text: &'a str, name_and_separator: &str) -> &'a str {
    let value = text.lines().find_map(|line| line.strip_prefix(name_and_separator));
    value.unwrap_or_else(|| panic!("no {name_and_separator:?} in {text:.999}"))
}
