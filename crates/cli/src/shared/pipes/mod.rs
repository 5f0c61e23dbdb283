//! What the guards on pipelines need from the system.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;

use std::time::Duration;

/// How long the command at a pipe's other end gets to start.
const MOMENT: Duration = Duration::from_millis(100);
