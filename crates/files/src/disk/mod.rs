//! Writing files so that nothing is lost, half-written, or shown to more people than before.

mod access;
mod direct;
mod existing;
mod lock;
mod origin;
mod output;
pub mod partial;
mod pending;
mod place;
#[cfg(windows)]
mod rename;
mod signals;
mod status;
mod tally;
#[cfg(windows)]
mod win32;

pub use access::{Access, create_folder};
pub use existing::{Consent, Existing, Holds};
pub use origin::Origin;
pub use output::Output;
pub use place::{
    descriptor, folder_of, is_device, open_folder, open_input, sync_folder, sync_name,
};
pub use signals::hold_signals_with;
pub use status::{Stamp, Status, regular};

use std::io;

/// Why a file that exists stays as it is.
fn refusal(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, cause)
}
