//! The provider, installed, under programs that we did not write. All traffic stays on the loopback
//! address. `cargo xtask test tls` runs these once for each release of OpenSSL.
#![cfg(unix)]

mod commands;
mod faults;
mod handshakes;
mod peers;
mod relay;

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set: run cargo xtask test tls"))
}

/// The release of OpenSSL, as its major and minor numbers.
fn release() -> (u32, u32) {
    let output = Command::new(setting("OPENSSL")).arg("version").output().unwrap().stdout;
    let text = String::from_utf8(output).unwrap();
    let mut numbers = text.split([' ', '.']).filter_map(|word| word.parse().ok());
    (numbers.next().unwrap(), numbers.next().unwrap())
}

/// Whether a program gets the configuration that `make install` printed, or none.
#[derive(Clone, Copy, PartialEq)]
enum Setup {
    Configured,
    Stock,
}

/// A directory with a certificate for `localhost`, and its key.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.ok("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc \
            -subj /CN=localhost -addext subjectAltName=DNS:localhost \
            -addext basicConstraints=critical,CA:false -keyout site.key -out site.crt");
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap()
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>, setup: Setup) -> Command {
        let mut command = Command::new(program);
        let configuration = match setup {
            Setup::Configured => setting("CONFIGURATION"),
            Setup::Stock => "/dev/null".into(),
        };
        command.current_dir(&self.0).env("OPENSSL_CONF", configuration).stdin(Stdio::null());
        command
    }

    /// Whether a script succeeded, and all that it printed.
    fn run(&self, script: &str) -> (bool, String) {
        let script = format!("exec 2>&1; openssl() {{ \"$OPENSSL\" \"$@\"; }}; {script}");
        let mut shell = self.command("bash", Setup::Configured);
        let output = shell.args(["-e", "-o", "pipefail", "-c", &script]).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stdout).into())
    }

    #[track_caller]
    fn ok(&self, script: &str) -> String {
        let (is_ok, said) = self.run(script);
        assert!(is_ok, "{script}\n{said}");
        said
    }

    #[track_caller]
    fn refuses(&self, script: &str, cause: &str) {
        let (is_ok, said) = self.run(script);
        assert!(!is_ok && said.contains(cause), "{script}\n{said}");
    }
}
