//! Unix's signals.
//!
//! A signal ends the process at once, as if it had no handler, while there is nothing to leave.
//! Otherwise it is noted, and whoever next holds [`LOOSE_ENDS`] tidies up and ends the process:
//! a thread that waits for signals, or the next step. So no output takes its name after a Ctrl-C
//! that also cut its input short.

use codekem_files::internal::hold_signals_with;
use rustix::termios::{OptionalActions, QueueSelector, Termios, tcflush, tcsetattr};
use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::consts::{SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};
use std::ffi::c_int;
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::{mem, ptr, thread};

static LOOSE_ENDS: Mutex<LooseEnds> = Mutex::new(LooseEnds { hidden: Vec::new(), terminal: None });
static HANDLERS: LazyLock<Handlers> = LazyLock::new(Handlers::install);
static WATCHER: Once = Once::new();

/// What must be undone before a signal ends the process.
pub struct LooseEnds {
    /// The hidden files of unfinished outputs.
    hidden: Vec<PathBuf>,
    /// A terminal whose echo is off, and its settings from before.
    pub terminal: Option<(File, Termios)>,
}

struct Handlers {
    signals: Vec<c_int>,
    /// The last signal, or 0.
    caught: Arc<AtomicUsize>,
    nothing_to_leave: Arc<AtomicBool>,
}

pub fn install() {
    // A write past `ulimit -f` then fails as on a full disk.
    let _ = flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
    hold_signals_with(|step| undivided(|ends| ends.hidden.extend(step())));
}

/// Runs `step` whole or not at all, short of `SIGKILL`, so it must not wait for another program.
/// It notes the loose ends that it leaves.
pub fn undivided<T>(step: impl FnOnce(&mut LooseEnds) -> T) -> T {
    let mut ends = lock();
    HANDLERS.nothing_to_leave.store(false, SeqCst);
    end_if_signalled(&ends);

    let outcome = step(&mut ends);
    ends.hidden.retain(|path| path.exists());
    let is_tidy = ends.hidden.is_empty() && ends.terminal.is_none();
    if !is_tidy {
        WATCHER.call_once(watch);
    }
    HANDLERS.nothing_to_leave.store(is_tidy, SeqCst);
    end_if_signalled(&ends);
    outcome
}

fn lock() -> MutexGuard<'static, LooseEnds> {
    LOOSE_ENDS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end_if_signalled(LooseEnds { hidden, terminal }: &LooseEnds) {
    if let signal @ 1.. = HANDLERS.caught.load(SeqCst) {
        hidden.iter().for_each(|path| _ = fs::remove_file(path));
        if let Some((terminal, settings)) = terminal {
            // Half a passphrase must not reach the shell.
            let _ = tcflush(terminal, QueueSelector::IFlush);
            let _ = tcsetattr(terminal, OptionalActions::Now, settings);
        }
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
        let mut signals =
            vec![SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU];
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
