//! How work on many files is shown and summed up.

use crate::shared::streams::{cannot_write, note, shown};
use crate::shared::terminal::{Progress, without_progress};
use anyhow::{Result, anyhow};
use codekem_files::Error;
use codekem_files::archive::{self, Entry, Report};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

type Outcome = Result<Report, Error>;

/// Runs the encryption or the decryption of a folder.
pub fn mirror(
    source: &Path,
    destination: &Path,
    work: impl FnOnce(&dyn archive::Progress) -> Outcome,
) -> Result<()> {
    match watched(true, work) {
        Err(Error::Write(error)) => Err(anyhow!(error).context(cannot_write(destination))),
        Err(error @ Error::Read(_)) => Err(anyhow!(error).context(shown(source))),
        outcome => Ok(outcome.map(|report| sum_up("wrote", &report))?),
    }
}

/// Success is silent unless a person is watching, since cron mails whatever is printed.
pub fn sum_up(verb: &str, report: &Report) {
    if io::stderr().is_terminal() {
        note(format_args!("{verb} {report}"));
    }
}

/// Runs `work` with a progress bar. With `names_failures`, each is named as it happens.
pub fn watched(
    names_failures: bool,
    work: impl FnOnce(&dyn archive::Progress) -> Outcome,
) -> Outcome {
    work(&Watcher { bar: OnceLock::new(), names_failures })
}

struct Watcher {
    bar: OnceLock<Mutex<Progress>>,
    names_failures: bool,
}

impl archive::Progress for Watcher {
    fn start(&self, _: usize, bytes: u64) {
        if io::stderr().is_terminal() {
            self.bar.get_or_init(|| Progress::bytes(Some(bytes)).into());
        }
    }

    fn advance(&self, bytes: u64) -> ControlFlow<()> {
        if let Some(bar) = self.bar.get() {
            bar.lock().unwrap_or_else(PoisonError::into_inner).advance(bytes);
        }
        ControlFlow::Continue(())
    }

    fn finish(&self, Entry { path, outcome, .. }: &Entry) {
        if let (Err(error), true) = (outcome, self.names_failures) {
            without_progress(|| note(format_args!("codekem: {}: {error}", shown(path))));
        }
    }
}
