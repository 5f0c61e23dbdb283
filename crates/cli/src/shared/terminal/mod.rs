//! What only a person at a terminal meets: prompts, pasted input and progress.

mod progress;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use progress::{Progress, Watched, without_progress};
pub use system::for_text;

use codekem_files::internal::{ARMOR_END, WipedBytes};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use zeroize::Zeroizing;

/// A terminal drops what is typed into a line beyond this many bytes, and says nothing.
const MAX_LINE: usize = if cfg!(any(target_os = "linux", windows)) { 4095 } else { 1023 };

const NO_TERMINAL: &str =
    "there is no terminal: a script gives a passphrase with --passphrase-file";

/// Asks on the terminal itself, since standard input may hold the data. The answer is the very
/// bytes that were typed.
pub fn ask(question: &str, is_secret: bool) -> io::Result<Zeroizing<String>> {
    let typed = without_progress(|| system::ask(&format!("{question}: "), is_secret))?;
    let text = str::from_utf8(&typed).map_err(|_| {
        io::Error::other("what was typed is not UTF-8: set the terminal to UTF-8, or keep to ASCII")
    })?;
    let mut answer = Zeroizing::new(String::with_capacity(text.len()));
    for c in text.chars() {
        // The terminal erases on DEL, but some keyboards send this instead.
        if c == '\x08' { _ = answer.pop() } else { answer.push(c) }
    }
    Ok(answer)
}

/// Reads one line, with its end. It has none if Ctrl-D ended the input.
fn read_bytes(mut terminal: &File) -> io::Result<WipedBytes> {
    let (mut line, mut byte) = (WipedBytes::default(), Zeroizing::new([0]));
    while !line.ends_with(b"\n") {
        match terminal.read(&mut *byte) {
            Ok(0) => break,
            Ok(_) => line.extend(&*byte),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    check_len(line)
}

fn check_len(line: WipedBytes) -> io::Result<WipedBytes> {
    if line.len() > MAX_LINE {
        return Err(io::Error::other("a line is too long for the terminal, which cuts it short"));
    }
    Ok(line)
}

/// Reads all that is typed, so that no prompt and no output gets in its way. With `is_armor` it
/// stops after the armor's last line, and discards what else was pasted with it.
pub fn read_typed(terminal: &File, is_armor: bool) -> io::Result<WipedBytes> {
    let mut text = WipedBytes::default();
    loop {
        let line = system::read_line(terminal)?;
        text.extend(&line);
        if is_armor && line.trim_ascii_end().ends_with(ARMOR_END.as_bytes()) {
            return system::discard_paste(terminal).map(|()| text);
        } else if !line.ends_with(b"\n") {
            return Ok(text);
        }
    }
}

/// A writer that refuses control characters, which could garble a terminal or command it.
pub struct TextOnly<W>(pub W);

impl<W: Write> Write for TextOnly<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if String::from_utf8_lossy(bytes).contains(|c: char| c.is_control() && !c.is_whitespace()) {
            let advice = "the plaintext is not text: use -o FILE, or -o - to print it anyway";
            return Err(io::Error::other(advice));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
