//! Long work that Ctrl-C can interrupt.
//!
//! Python handles signals only between the steps of its main thread. So the work runs on a thread
//! of its own, while the caller waits and looks for signals. If a handler raises, the caller leaves
//! at once. The work ends when it next looks for its [`Caller`], and its result is dropped.

use pyo3::prelude::*;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{io, panic, thread};

const LOOK_EVERY: Duration = Duration::from_millis(50);

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The thread that waits for the work.
pub struct Caller {
    errands: Sender<Errand>,
    waiting: Weak<()>,
}

impl Caller {
    /// Fails once the caller has left.
    pub fn check(&self) -> io::Result<()> {
        if self.waiting.strong_count() > 0 { Ok(()) } else { Err(gone()) }
    }

    /// Has the caller run `errand`, since Python objects may be tied to their thread. An
    /// exception makes the caller leave with it.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> io::Result<T> {
        let (reply, answer) = channel();
        let errand = move |py: Python| errand(py).map(|value| _ = reply.send(value));
        self.errands.send(Box::new(errand)).map_err(|_| gone())?;
        answer.recv().map_err(|_| gone())
    }
}

/// Not of the kind `Interrupted`, which readers and writers try again.
fn gone() -> io::Error {
    io::Error::other("the caller has left")
}

/// Runs `work` on its own thread.
pub fn interruptible<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Caller) -> T + Send + 'static,
) -> PyResult<T> {
    let (waiting, (errands, mut inbox)) = (Arc::new(()), channel());
    let caller = Caller { errands, waiting: Arc::downgrade(&waiting) };
    let worker = thread::Builder::new().name("codekem".into()).spawn(move || work(&caller))?;
    loop {
        let inbox = &mut inbox;
        let received = py.detach(move || inbox.recv_timeout(LOOK_EVERY));
        py.check_signals()?;
        match received {
            Ok(errand) => errand(py)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Ok(py.detach(|| worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic)))
}

/// Runs `work` without the GIL. Only long work is worth the cost of a thread.
pub fn run<T: Send + 'static>(
    py: Python,
    is_long: bool,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    if is_long { interruptible(py, |_| work())? } else { py.detach(work) }
}

/// Whether a scheme's key generation can take more than a few milliseconds.
pub fn has_long_keygen(scheme: codekem::Scheme) -> bool {
    scheme.public_key_len() > 100_000
}
