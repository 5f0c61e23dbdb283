//! Work on many files.

use crate::error::Failure;
use crate::files::format;
use crate::keyring::{PublicKeys, SecretKeys};
use crate::work::{Caller, interruptible};
use codekem_files::Error;
use codekem_files::archive::{self, Entry, Lockout, Progress, Report};
use codekem_files::internal::list_files;
use pyo3::prelude::*;
use std::ffi::OsString;
use std::fs::File;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// How long an interrupted call waits for its workers to remove their unfinished files.
const PATIENCE: Duration = Duration::from_secs(2);

/// Each file's path, and its result or else why it failed.
type Entries<T> = Vec<(OsString, Option<T>, Option<String>)>;
type Callback = Option<Py<PyAny>>;

#[pyfunction]
pub fn encrypt_folder(
    py: Python,
    source: PathBuf,
    destination: PathBuf,
    keys: PublicKeys,
    armor: bool,
    progress: Callback,
) -> PyResult<Entries<u64>> {
    run(py, progress, move |progress| {
        let done = archive::encrypt(&keys.load()?, &source, &destination, format(armor), progress);
        done.map_err(|error| Failure::from(error).between(&source, &destination))
    })
}

#[pyfunction]
pub fn decrypt_folder(
    py: Python,
    source: PathBuf,
    destination: PathBuf,
    keys: SecretKeys,
    progress: Callback,
) -> PyResult<Entries<u64>> {
    run(py, progress, move |progress| {
        let done = archive::decrypt(&keys.load()?, &source, &destination, progress);
        done.map_err(|error| Failure::from(error).between(&source, &destination))
    })
}

#[pyfunction]
pub fn verify(
    py: Python,
    paths: Vec<PathBuf>,
    keys: SecretKeys,
    progress: Callback,
) -> PyResult<Entries<u64>> {
    run(py, progress, move |progress| Ok(archive::verify(&keys.load()?, &paths, progress)?))
}

#[pyfunction]
pub fn rekey(
    py: Python,
    paths: Vec<PathBuf>,
    old: SecretKeys,
    new: PublicKeys,
    allow_lockout: bool,
    progress: Callback,
) -> PyResult<Entries<u64>> {
    let lockout = if allow_lockout { Lockout::Allow } else { Lockout::Refuse };
    run(py, progress, move |progress| {
        Ok(archive::rekey(&old.load()?, &new.load()?, &paths, lockout, progress)?)
    })
}

/// Each result is an object of JSON.
#[pyfunction]
pub fn inspect(
    py: Python,
    paths: Vec<PathBuf>,
    keys: Option<SecretKeys>,
) -> PyResult<Entries<String>> {
    let found = interruptible(py, move |caller| -> Result<_, Failure> {
        let identities = keys.map(SecretKeys::load).transpose()?;
        let find_keys = identities.as_ref().map(|identities| identities.key_finder());
        let describe = |path: &Path| {
            let file = File::open(path).map_err(Error::Read)?;
            let mut description = codekem_files::inspect(&path.to_string_lossy(), file)?;
            find_keys.iter().for_each(|find| find(&mut description));
            Ok(description.to_json())
        };
        let files = list_files(&paths).into_iter().take_while(|_| caller.check().is_ok());
        Ok(files
            .map(|(path, listed)| entry(&path, listed.and_then(|()| describe(&path))))
            .collect())
    });
    found?.map_err(|failure| failure.raise(py, false))
}

fn entry<T>(path: &Path, outcome: Result<T, Error>) -> (OsString, Option<T>, Option<String>) {
    let error = outcome.as_ref().err().map(Error::to_string);
    (path.into(), outcome.ok(), error)
}

fn run(
    py: Python,
    callback: Callback,
    work: impl FnOnce(&dyn Progress) -> Result<Report, Failure> + Send + 'static,
) -> PyResult<Entries<u64>> {
    let (working, ended) = channel::<()>();
    let outcome = interruptible(py, move |caller| {
        let _working = working;
        let count = Mutex::new(Count { done: 0, total: 0, due: Instant::now() });
        let watcher = Watcher { caller, callback: callback.map(Arc::new), count };
        let outcome = match work(&watcher) {
            Err(Failure::Files(Error::Incomplete(report))) => Ok(report),
            outcome => outcome,
        };
        let total = watcher.count.lock().map_or(0, |count| count.total);
        outcome.inspect(|_| _ = watcher.tell(total, total))
    });
    let outcome = outcome.inspect_err(|_| _ = py.detach(move || ended.recv_timeout(PATIENCE)))?;
    let entries = outcome.map_err(|failure| failure.raise(py, false))?.entries;
    Ok(entries.into_iter().map(|Entry { path, outcome, .. }| entry(&path, outcome)).collect())
}

struct Watcher<'a> {
    caller: &'a Caller,
    callback: Option<Arc<Py<PyAny>>>,
    count: Mutex<Count>,
}

struct Count {
    done: u64,
    total: u64,
    due: Instant,
}

impl Watcher<'_> {
    fn tell(&self, done: u64, total: u64) -> std::io::Result<()> {
        let Some(callback) = self.callback.clone() else { return Ok(()) };
        self.caller.ask(move |py| callback.call1(py, (done, total)).map(drop))
    }
}

impl Progress for Watcher<'_> {
    fn start(&self, _: usize, bytes: u64) {
        self.count.lock().unwrap_or_else(PoisonError::into_inner).total = bytes;
    }

    fn advance(&self, bytes: u64) -> ControlFlow<()> {
        let mut count = self.count.lock().unwrap_or_else(PoisonError::into_inner);
        count.done += bytes;
        let mut going = self.caller.check();
        if self.callback.is_some() && Instant::now() >= count.due {
            going = self.tell(count.done.min(count.total), count.total);
            count.due = Instant::now() + REPORT_EVERY;
        }
        if going.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
