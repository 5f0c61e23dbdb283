//! The progress bar.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, WeakProgressBar};
use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The newest bar.
static CURRENT: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Takes the bar away, if there is one, while `work` uses the terminal.
pub fn without_progress<T>(work: impl FnOnce() -> T) -> T {
    let bar =
        CURRENT.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(|it| it.upgrade());
    match bar.flatten() {
        Some(bar) => bar.suspend(work),
        None => work(),
    }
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
        *CURRENT.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.downgrade());
        Self { bar, due: Some(Instant::now() + Self::DELAY), least: 0 }
    }

    /// Keeps the bar away if the terminal is busy with data.
    pub fn unless(mut self, busy: bool) -> Self {
        self.due = self.due.filter(|_| !busy);
        self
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
