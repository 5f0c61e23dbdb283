//! Finds, starts and ends someone else's plugin.

use crate::keys::mentions_secret;
use crate::text::printable;
use crate::{Error, Result};
use std::env::{self, consts::EXE_SUFFIX};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

/// How long a plugin may take to end once its pipes are closed.
const PATIENCE: Duration = Duration::from_secs(1);
/// How much of its standard error is kept.
const MAX_COMPLAINT: u64 = 2 << 10;

/// A running plugin. Dropping it waits for its end.
pub struct Process {
    child: Child,
    complaint: Receiver<Vec<u8>>,
}

impl Process {
    pub fn start(program: &str, state_machine: &str) -> Result<(Self, ChildStdout, ChildStdin)> {
        let path = find(program).ok_or_else(|| {
            Error::other(format_args!(
                "cannot find '{program}' on the PATH, where folders count \
                                       only if they are absolute"
            ))
        })?;
        let cannot_start = |error| Error::other(format_args!("cannot start {program}: {error}"));
        // A link is not resolved, since one program may serve under several names.
        let mut command = Command::new(path);
        command.arg(format!("--age-plugin={state_machine}"));
        // The specification lets a plugin assume nothing of its working directory.
        command.current_dir(if env::temp_dir().is_dir() { env::temp_dir() } else { "/".into() });
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(cannot_start)?;

        let pipes = (child.stdout.take(), child.stdin.take(), child.stderr.take());
        let (Some(output), Some(input), Some(mut errors)) = pipes else {
            unreachable!("all three were piped")
        };
        let (sender, complaint) = channel();
        let process = Self { child, complaint };
        let listen = move || {
            let mut text = Vec::new();
            let _ = (&mut errors).take(MAX_COMPLAINT).read_to_end(&mut text);
            let _ = sender.send(text);
            io::copy(&mut errors, &mut io::sink())
        };
        thread::Builder::new().spawn(listen).map_err(cannot_start)?;
        Ok((process, output, input))
    }

    /// Ends the plugin, and gives what it wrote to standard error.
    pub fn complaint(mut self) -> Option<String> {
        self.end();
        // A program that the plugin started may hold the pipe open.
        let text = self.complaint.recv_timeout(PATIENCE).ok()?;
        Some(shown(&text)).filter(|text| !text.is_empty())
    }

    fn end(&mut self) {
        let (start, mut pause) = (Instant::now(), Duration::from_micros(100));
        while matches!(self.child.try_wait(), Ok(None)) {
            if start.elapsed() > PATIENCE {
                let _ = self.child.kill().and_then(|()| self.child.wait());
                return;
            }
            thread::sleep(pause);
            pause += pause / 4;
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// A plugin's text, fit for a terminal or a log.
pub fn shown(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let show = |line| if mentions_secret(line) { "(a secret key)".into() } else { printable(line) };
    text.trim().lines().map(show).collect::<Vec<_>>().join("\n")
}

/// The first program of this name in an absolute folder of the `PATH`. Any other folder depends on
/// the working directory, where a stranger may have left a file.
fn find(program: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    let mut folders = env::split_paths(&folders).filter(|folder| folder.is_absolute());
    folders.find_map(|folder| which::which(folder.join(format!("{program}{EXE_SUFFIX}"))).ok())
}
