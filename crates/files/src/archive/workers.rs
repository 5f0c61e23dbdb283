//! Shares files out among the cores.

use super::walk::{Item, Tree};
use super::{Entry, Progress, Report};
use crate::disk::sync_folder;
use crate::{Error, Result};
use std::cmp::Reverse;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

/// Counts what is read, and fails it once the job has been stopped.
pub struct Meter<'a> {
    progress: &'a dyn Progress,
    /// Why the job ends early.
    end: OnceLock<Error>,
}

impl Meter<'_> {
    pub fn watch<R: Read + Send>(&self, reader: R) -> impl Read + Send {
        Metered(reader, self)
    }
}

struct Metered<'a, R>(R, &'a Meter<'a>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, Meter { progress, end }) = (self.0.read(buffer)?, self.1);
        if progress.advance(count as u64).is_break() {
            end.get_or_init(|| Error::Stopped);
        }
        if end.get().is_some() { Err(Error::Stopped.into_io()) } else { Ok(count) }
    }
}

/// Runs `work` on each file. After a failure, `dead_end` says whether all the others would fail in
/// the same way. That ends the job.
pub fn run(
    Tree { mut files, failures, .. }: Tree,
    progress: &dyn Progress,
    work: impl Fn(&Item, &Meter) -> Result<u64> + Sync,
    dead_end: impl Fn() -> Option<Error> + Sync,
) -> Result<Report> {
    progress.start(files.len(), files.iter().map(|item| item.len).sum());
    failures.iter().for_each(|entry| progress.finish(entry));
    // Large files go first, so that none is left to run alone. The rest keep their order on the disk.
    files.sort_by_key(|item| Reverse(item.len >> 20));

    let (next, meter) = (AtomicUsize::new(0), Meter { progress, end: OnceLock::new() });
    let worker = || {
        let mut entries = Vec::new();
        while let (None, Some(item)) = (meter.end.get(), files.get(next.fetch_add(1, Relaxed))) {
            let entry = Entry { path: item.path.clone(), outcome: work(item, &meter) };
            if entry.outcome.is_err() && (meter.end.get().is_some() || meter.ends(dead_end())) {
                break;
            }
            progress.finish(&entry);
            entries.push(entry);
        }
        entries
    };
    let cores = thread::available_parallelism().map_or(1, |cores| cores.get());
    let mut entries = failures;
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..cores.min(files.len())).filter_map(spawn).collect();
        entries.extend(worker());
        for other in others {
            entries.extend(other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
        }
    });
    meter.end.into_inner().map_or(Ok(Report { entries }), Err)
}

impl Meter<'_> {
    fn ends(&self, cause: Option<Error>) -> bool {
        cause.map(|cause| self.end.get_or_init(|| cause)).is_some()
    }
}

/// Waits until the new names in these folders are on the disk.
pub fn sync_folders<'a>(
    folders: impl IntoIterator<Item = &'a PathBuf>,
    report: &mut Report,
    progress: &dyn Progress,
) {
    for folder in folders {
        if let Err(error) = sync_folder(folder) {
            let entry = Entry::failure(folder, Error::Write(error));
            progress.finish(&entry);
            report.entries.push(entry);
        }
    }
}
