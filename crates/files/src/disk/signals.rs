//! Lets a program keep its signals from dividing the short steps that make or name a file.

use std::path::PathBuf;
use std::sync::OnceLock;

/// Runs such a step, which gives the hidden name that it leaves.
pub type SignalHolder = fn(&mut dyn FnMut() -> Option<PathBuf>);

static HOLDER: OnceLock<SignalHolder> = OnceLock::new();

/// Has every step go through `holder`, which so learns what to remove on a signal.
pub fn hold_signals_with(holder: SignalHolder) {
    HOLDER.get_or_init(|| holder);
}

pub fn undivided<T>(step: impl FnOnce() -> (T, Option<PathBuf>)) -> T {
    let Some(holder) = HOLDER.get() else { return step().0 };
    let (mut step, mut result) = (Some(step), None);
    holder(&mut || {
        let (value, hidden) = step.take()?();
        result = Some(value);
        hidden
    });
    result.expect("the holder runs its step")
}
