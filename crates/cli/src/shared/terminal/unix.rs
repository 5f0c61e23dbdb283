//! A Unix terminal, which edits the line itself.

use super::{NO_TERMINAL, read_bytes};
use crate::shared::signals::undivided;
use codekem_files::internal::WipedBytes;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{InputModes, LocalModes, OptionalActions, QueueSelector, SpecialCodeIndex};
use rustix::termios::{tcflush, tcgetattr, tcsetattr, ttyname};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// The line that is typed, without its end.
pub fn ask(question: &str, is_secret: bool) -> io::Result<WipedBytes> {
    let mut terminal = File::options()
        .read(true)
        .write(true)
        .open("/dev/tty")
        .map_err(|_| io::Error::other(NO_TERMINAL))?;
    let _turn = wait_for_turn();
    let before = tcgetattr(&terminal)?;
    let mut asking = before.clone();
    asking.local_modes |= LocalModes::ICANON | LocalModes::ISIG;
    asking.input_modes |= InputModes::ICRNL;
    if is_secret {
        asking.local_modes -= LocalModes::ECHO | LocalModes::ECHONL;
        // After Ctrl-Z the shell would turn the echo back on, and leave it so for us.
        asking.special_codes[SpecialCodeIndex::VSUSP] = libc::_POSIX_VDISABLE;
    }
    let restore = (terminal.try_clone()?, before.clone());
    undivided(|ends| ends.terminal = Some(restore));

    let set = |settings| tcsetattr(&terminal, OptionalActions::Now, settings);
    let line = set(&asking).map_err(io::Error::from).and_then(|()| {
        (&terminal).write_all(question.as_bytes())?;
        read_line(&terminal)
    });
    let restored = set(&before);
    undivided(|ends| ends.terminal = None);
    if is_secret {
        terminal.write_all(b"\n")?;
    }
    let mut line = restored.map_err(io::Error::from).and(line)?;
    match line.strip_suffix(b"\n").map(<[u8]>::len) {
        Some(len) => line.set_len(len),
        None if line.is_empty() => return Err(io::Error::other("the input ended")),
        None => {}
    }
    Ok(line)
}

pub fn read_line(terminal: &File) -> io::Result<WipedBytes> {
    read_bytes(terminal)
}

/// Standard output, for text in UTF-8.
pub fn for_text(stdout: File) -> File {
    stdout
}

/// Two commands of a pipeline may both have a question. Were they to ask at once, the first answer
/// would turn the echo on for the second. `/dev/tty` is one file for all terminals, so the lock is
/// on the terminal's own name.
fn wait_for_turn() -> Option<File> {
    let terminal = File::open(pseudo_terminal().or_else(|| {
        let streams: [&dyn AsFd; 3] = [&io::stderr(), &io::stdout(), &io::stdin()];
        let name = streams.into_iter().find_map(|stream| ttyname(stream, Vec::new()).ok())?;
        Some(OsStr::from_bytes(name.as_bytes()).into())
    })?)
    .ok()?;
    terminal.lock().ok().map(|()| terminal)
}

/// The name of our terminal, as Linux tells it even if no stream leads there.
fn pseudo_terminal() -> Option<PathBuf> {
    const MAJOR: u32 = 136;
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    // The fifth field after the program's name is the terminal's device number.
    let device: u32 = status.rsplit_once(") ")?.1.split(' ').nth(4)?.parse().ok()?;
    let (major, minor) = (device >> 8 & 0xfff, device & 0xff | device >> 12 & !0xff);
    (major == MAJOR).then(|| format!("/dev/pts/{minor}").into())
}

/// Discards input until the terminal falls quiet.
pub fn discard_paste(terminal: &File) -> io::Result<()> {
    const QUIET: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    const MAX_ROUNDS: usize = 1000;
    for _ in 0..MAX_ROUNDS {
        let ready = poll(&mut [PollFd::new(terminal, PollFlags::IN)], Some(&QUIET));
        tcflush(terminal, QueueSelector::IFlush)?;
        if ready == Ok(0) {
            break;
        }
    }
    Ok(())
}
