//! The console of Windows, which edits the line itself.
//!
//! It is read and written in UTF-16. As bytes, text would be in the machine's own code page, and a
//! passphrase beyond ASCII would open nothing anywhere else.
#![allow(
    unsafe_code,
    reason = "the standard library has no console modes, and keeps what it reads"
)]

use super::{MAX_LINE, NO_TERMINAL, check_len, read_bytes};
use crate::shared::signals::undivided;
use codekem_files::internal::WipedBytes;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr::null;
use std::thread::sleep;
use std::time::Duration;
use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
use windows_sys::Win32::System::Console::{
    ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT, ENABLE_VIRTUAL_TERMINAL_INPUT,
    FlushConsoleInputBuffer, GetConsoleMode, GetConsoleWindow, ReadConsoleW, SetConsoleMode,
    WriteConsoleW,
};
use windows_sys::Win32::System::Threading::{
    CreateMutexW, INFINITE, ReleaseMutex, WaitForSingleObject,
};
use zeroize::Zeroizing;

/// At the start of a line, it ends the input.
const CTRL_Z: u16 = 0x1a;

/// The line that is typed, without its end.
pub fn ask(question: &str, is_secret: bool) -> io::Result<WipedBytes> {
    let open = |name| File::options().read(true).write(true).open(name);
    let (Ok(keys), Ok(screen)) = (open("CONIN$"), open("CONOUT$")) else {
        return Err(io::Error::other(NO_TERMINAL));
    };
    let _turn = Turn::wait();
    let before = mode(&keys)?;
    let mut asking = before | ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT | ENABLE_ECHO_INPUT;
    asking &= !(ENABLE_VIRTUAL_TERMINAL_INPUT | if is_secret { ENABLE_ECHO_INPUT } else { 0 });
    let restore = (keys.try_clone()?, before);
    undivided(|ends| {
        ends.terminal = Some(restore);
        set_mode(&keys, asking)
    })?;

    let line = show(&screen, question).and_then(|()| read_line(&keys));
    let restored = set_mode(&keys, before);
    undivided(|ends| ends.terminal = None);
    if is_secret {
        show(&screen, "\r\n")?;
    }
    let mut line = restored.and(line)?;
    let typed = line.strip_suffix(b"\n").ok_or_else(|| io::Error::other("the input ended"))?;
    let len = typed.strip_suffix(b"\r").unwrap_or(typed).len();
    line.set_len(len);
    Ok(line)
}

/// Reads one line, with its end, as UTF-8. It is empty if Ctrl-Z ended the input.
pub fn read_line(terminal: &File) -> io::Result<WipedBytes> {
    if mode(terminal).is_err() {
        // The terminals of MSYS and Cygwin are pipes.
        return read_bytes(terminal);
    }
    // The console lets a line grow only as long as the buffer, which this makes too long.
    let (mut units, mut len) = (Zeroizing::new(vec![0_u16; 2 * MAX_LINE]), 0);
    while len < units.len() && !units[..len].ends_with(&[b'\n'.into()]) {
        len += read_units(terminal, &mut units[len..])?;
    }
    let mut line = WipedBytes::default();
    if units[0] != CTRL_Z {
        for letter in char::decode_utf16(units[..len].iter().copied()) {
            let letter = letter.map_err(|_| io::Error::other("what was typed is not Unicode"))?;
            line.extend(letter.encode_utf8(&mut *Zeroizing::new([0; 4])).as_bytes());
        }
    }
    check_len(line)
}

fn read_units(console: &File, units: &mut [u16]) -> io::Result<usize> {
    let (handle, room, mut count) = (console.as_raw_handle(), units.len() as u32, 0);
    // SAFETY: the handle is open, and the buffer has that much room.
    let status =
        unsafe { ReadConsoleW(handle, units.as_mut_ptr().cast(), room, &mut count, null()) };
    let outcome = check(status);
    if count == 0 {
        // Ctrl-C ends the read before its handler starts, and must not pass for the input's end.
        sleep(Duration::from_secs(1));
        return outcome.and(Err(io::Error::other("the typing was interrupted")));
    }
    outcome.map(|()| count as usize)
}

/// Discards input until the console falls quiet.
pub fn discard_paste(console: &File) -> io::Result<()> {
    const QUIET_MS: u32 = 100;
    const MAX_ROUNDS: usize = 1000;
    let handle = console.as_raw_handle();
    if mode(console).is_err() {
        return Ok(());
    }
    for _ in 0..MAX_ROUNDS {
        // SAFETY: the handle is open.
        if unsafe { WaitForSingleObject(handle, QUIET_MS) } != WAIT_OBJECT_0 {
            break;
        }
        // SAFETY: the handle is open.
        check(unsafe { FlushConsoleInputBuffer(handle) })?;
    }
    Ok(())
}

/// Standard output, for text in UTF-8.
pub fn for_text(stdout: File) -> Box<dyn Write + Send> {
    if stdout.is_terminal() { Box::new(Screen) } else { Box::new(stdout) }
}

/// The standard library's stream, which converts text for a console.
struct Screen;

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(bytes).and_then(|()| self.flush()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

fn show(screen: &File, text: &str) -> io::Result<()> {
    let (handle, text) = (screen.as_raw_handle(), Vec::from_iter(text.encode_utf16()));
    // SAFETY: the handle is open, and the text has that length.
    check(unsafe { WriteConsoleW(handle, text.as_ptr(), text.len() as u32, &mut 0, null()) })
}

fn mode(console: &File) -> io::Result<u32> {
    let mut mode = 0;
    // SAFETY: the handle is open.
    check(unsafe { GetConsoleMode(console.as_raw_handle(), &mut mode) }).map(|()| mode)
}

fn set_mode(console: &File, mode: u32) -> io::Result<()> {
    // SAFETY: the handle is open.
    check(unsafe { SetConsoleMode(console.as_raw_handle(), mode) })
}

fn check(status: i32) -> io::Result<()> {
    if status == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Two commands of a pipeline may both have a question. Were they to ask at once, the first answer
/// would turn the echo on for the second. So each holds a mutex that is named after the console.
struct Turn(OwnedHandle);

impl Turn {
    fn wait() -> Option<Self> {
        // SAFETY: the name ends in a zero, and the handle is new or null.
        unsafe {
            let name = format!("Local\\codekem-prompt-{:p}\0", GetConsoleWindow());
            let mutex = CreateMutexW(null(), 0, Vec::from_iter(name.encode_utf16()).as_ptr());
            let mutex = OwnedHandle::try_from(HandleOrNull::from_raw_handle(mutex)).ok()?;
            WaitForSingleObject(mutex.as_raw_handle(), INFINITE);
            Some(Self(mutex))
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { ReleaseMutex(self.0.as_raw_handle()) };
    }
}
