//! Frames, and the host against mock devices on pseudo-terminals.

mod frames;
#[cfg(target_os = "linux")]
mod mocks;
