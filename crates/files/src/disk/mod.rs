//! Writing files so that nothing is lost, half-written, or shown to more people than before.

mod access;
mod direct;
mod existing;
mod origin;
mod output;
pub mod partial;
mod pending;
mod place;
mod signals;
mod tally;

pub use access::{Access, create_folder};
pub use existing::{Consent, Existing, Holds};
pub use origin::Origin;
pub use output::Output;
pub use place::{descriptor, folder_of, sync_folder, sync_name};
pub use signals::hold_signals_with;

use std::fs::Metadata;
use std::io;
use std::time::SystemTime;

/// Why a file that exists stays as it is.
fn refusal(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, cause)
}

/// Tells files apart, and a file from what it was before a change.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    /// The device and the inode, where the system shows them.
    pub id: (u64, u64),
    len: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let id = {
            use std::os::unix::fs::MetadataExt;
            (metadata.dev(), metadata.ino())
        };
        #[cfg(not(unix))]
        let id = {
            let age = metadata
                .created()
                .ok()
                .and_then(|it| it.duration_since(std::time::UNIX_EPOCH).ok());
            age.map_or((0, 0), |age| (age.as_secs(), age.subsec_nanos().into()))
        };
        Self { id, len: metadata.len(), modified: metadata.modified().ok() }
    }
}

/// How many hard links a file has.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn count_names(metadata: &Metadata) -> u64 {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::nlink(metadata);
    #[cfg(not(unix))]
    1
}
