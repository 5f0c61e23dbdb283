//! What only a person at a terminal sees: prompts and progress.

use crate::streams::note;
use anyhow::{Context, Result, ensure};
use codekem_files::Prompt;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::io::{self, BufRead, Read, Write};
use std::time::{Duration, Instant};
use zeroize::Zeroizing;

const DEVICE: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

/// Asks on the terminal itself, since standard input may hold the data.
pub struct Terminal;

impl Prompt for Terminal {
    fn secret(&self, question: &str) -> io::Result<Zeroizing<String>> {
        std::fs::File::open(DEVICE).map_err(|_| io::Error::other("there is no terminal"))?;
        rpassword::prompt_password(format!("{question}: ")).map(Zeroizing::new)
    }

    fn ask(&self, question: &str) -> Option<String> {
        let terminal = io::BufReader::new(std::fs::File::open(DEVICE).ok()?);
        note(question);
        terminal.lines().next()?.ok()
    }

    fn show(&self, message: &str) {
        note(message);
    }
}

pub fn new_passphrase() -> Result<Zeroizing<String>> {
    let ask = |question| Terminal.secret(question).context("cannot ask for a passphrase");
    let passphrase = ask("New passphrase")?;
    ensure!(!passphrase.is_empty(), "the passphrase is empty");
    ensure!(passphrase == ask("The same again")?, "the passphrases differ");
    Ok(passphrase)
}

/// A bar on standard error, if that is a terminal. It appears once the work has proved long.
pub struct Progress {
    bar: ProgressBar,
    /// When the bar is due, until it is shown.
    due: Option<Instant>,
    /// Until this much is done, the time went on something else, such as a passphrase.
    least: u64,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(500);

    pub fn bytes(total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta}",
            None => "{spinner} {bytes} {bytes_per_sec}",
        };
        Self { least: 1 << 20, ..Self::new(total, template) }
    }

    pub fn steps(total: usize) -> Self {
        Self::new(Some(total as u64), "{wide_bar} {pos}/{len} {eta}")
    }

    fn new(total: Option<u64>, template: &str) -> Self {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).expect("the templates are sound"))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, due: Some(Instant::now() + Self::DELAY), least: 0 }
    }

    /// Keeps the bar away if the terminal is busy with data.
    pub fn unless(mut self, busy: bool) -> Self {
        self.due = self.due.filter(|_| !busy);
        self
    }

    /// Takes the bar away while `print` writes to the terminal.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub fn advance(&mut self, count: u64) {
        if self
            .due
            .take_if(|due| self.bar.position() >= self.least && Instant::now() > *due)
            .is_some()
        {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(count);
    }
}

/// A reader that shows how much of it was read.
pub struct Watched<R>(pub R, pub Progress);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.advance(count as u64))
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
