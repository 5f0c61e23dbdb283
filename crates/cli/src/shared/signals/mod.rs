//! Keeps an interruption from leaving an output's hidden file, half of a key pair, or a silent
//! terminal.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;
