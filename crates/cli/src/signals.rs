//! Keeps signals from leaving an output's hidden file, or half of a key pair.
//!
//! A signal ends the process at once, as if it had no handler, while there is nothing to leave.
//! Otherwise it is noted, and whoever next holds [`HIDDEN`] removes the files and ends the process:
//! a thread that waits for signals, or the next step. So no output takes its name after a Ctrl-C
//! that also cut its input short.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};
use std::ffi::c_int;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::{fs, mem, ptr, thread};

/// The hidden files of unfinished outputs.
static HIDDEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static HANDLERS: LazyLock<Handlers> = LazyLock::new(Handlers::install);
static WATCHER: Once = Once::new();

struct Handlers {
    signals: Vec<c_int>,
    /// The last signal, or 0.
    caught: Arc<AtomicUsize>,
    nothing_to_leave: Arc<AtomicBool>,
}

/// Has a write past `ulimit -f` fail as on a full disk. By default it would dump core, keys and all.
pub fn survive_size_limit() {
    let _ = flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
}

/// Runs `step` whole or not at all, short of `SIGKILL`, so it must not wait for another program.
/// It adds the hidden files that it makes to the list.
pub fn undivided<T>(step: impl FnOnce(&mut Vec<PathBuf>) -> T) -> T {
    let mut hidden = lock();
    HANDLERS.nothing_to_leave.store(false, SeqCst);
    end_if_signalled(&hidden);

    let outcome = step(&mut hidden);
    hidden.retain(|path| path.exists());
    if !hidden.is_empty() {
        WATCHER.call_once(watch);
    }
    HANDLERS.nothing_to_leave.store(hidden.is_empty(), SeqCst);
    end_if_signalled(&hidden);
    outcome
}

fn lock() -> MutexGuard<'static, Vec<PathBuf>> {
    HIDDEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end_if_signalled(hidden: &[PathBuf]) {
    if let signal @ 1.. = HANDLERS.caught.load(SeqCst) {
        hidden.iter().for_each(|path| _ = fs::remove_file(path));
        let _ = low_level::emulate_default_handler(signal as c_int);
    }
}

/// If the system refuses the thread, a signal takes effect at the next step.
fn watch() {
    let Ok(mut signals) = Signals::new(&HANDLERS.signals) else { return };
    let wait = move || signals.forever().for_each(|_| end_if_signalled(&lock()));
    let _ = thread::Builder::new().spawn(wait);
}

impl Handlers {
    fn install() -> Self {
        let mut signals = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM];
        signals.retain(|&signal| !is_ignored(signal));
        let (caught, nothing_to_leave) = (Arc::default(), Arc::new(AtomicBool::new(true)));
        for &signal in &signals {
            // In this order, no step begins unaware of a signal that is ending the process.
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)
                .and_then(|_| flag::register_conditional_default(signal, nothing_to_leave.clone()))
                .expect("these signals can be caught");
        }
        Self { signals, caught, nothing_to_leave }
    }
}

/// Whether our parent asked for that, as `nohup` does, and a script for its background jobs.
#[allow(unsafe_code, reason = "no safe interface reads a signal's action")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid action, and given no new one, the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
