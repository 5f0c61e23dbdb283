//! Ctrl-C, Ctrl-Break and the closing of the console, for which Windows starts a thread.
//!
//! That thread waits for the step that is under way, tidies up and ends the process. No other step
//! begins meanwhile.
#![allow(unsafe_code, reason = "the standard library has no handlers for the console")]

use codekem_files::internal::hold_signals_with;
use std::fs::{self, File};
use std::os::windows::io::AsRawHandle;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::{
    FlushConsoleInputBuffer, SetConsoleCtrlHandler, SetConsoleMode,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

static LOOSE_ENDS: Mutex<LooseEnds> = Mutex::new(LooseEnds { hidden: Vec::new(), terminal: None });
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// What must be undone before the process ends.
pub struct LooseEnds {
    /// The hidden files of unfinished outputs.
    hidden: Vec<PathBuf>,
    /// A console whose echo is off, and its mode from before.
    pub terminal: Option<(File, u32)>,
}

/// If our parent ignores Ctrl-C, Windows does not call the handler for it.
pub fn install() {
    // SAFETY: the handler may run on any thread, at any time.
    unsafe { SetConsoleCtrlHandler(Some(interrupt), 1) };
    hold_signals_with(|step| undivided(|ends| ends.hidden.extend(step())));
}

/// Runs `step` whole or not at all, short of a kill, so it must not wait for another program. It
/// notes the loose ends that it leaves.
pub fn undivided<T>(step: impl FnOnce(&mut LooseEnds) -> T) -> T {
    let mut ends = lock();
    end_if_interrupted(&ends);
    let outcome = step(&mut ends);
    ends.hidden.retain(|path| path.exists());
    end_if_interrupted(&ends);
    outcome
}

extern "system" fn interrupt(_event: u32) -> i32 {
    IS_INTERRUPTED.store(true, SeqCst);
    end_if_interrupted(&lock());
    0
}

fn lock() -> MutexGuard<'static, LooseEnds> {
    LOOSE_ENDS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn end_if_interrupted(LooseEnds { hidden, terminal }: &LooseEnds) {
    if IS_INTERRUPTED.load(SeqCst) {
        hidden.iter().for_each(|path| _ = fs::remove_file(path));
        // SAFETY: the handles are open, and no call touches our memory.
        unsafe {
            if let Some((console, mode)) = terminal {
                // Half a passphrase must not reach the shell.
                FlushConsoleInputBuffer(console.as_raw_handle());
                SetConsoleMode(console.as_raw_handle(), *mode);
            }
            TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT as u32);
        }
    }
}
