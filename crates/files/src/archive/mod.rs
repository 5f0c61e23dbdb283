//! Work on many files, on all cores, with one question for each passphrase.
//!
//! ```
//! # use codekem::{Identity, Scheme, SysRng};
//! use codekem_files::archive::{self, Quiet};
//! use codekem_files::{Format, Identities, Recipients};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let (photos, vault) = (scratch.path().join("photos"), scratch.path().join("vault"));
//! # std::fs::create_dir(&photos)?;
//! # std::fs::write(photos.join("cat.jpg"), "miaow")?;
//! # let (mut identities, mut recipients) = (Identities::default(), Recipients::default());
//! # identities.push(Identity::generate(Scheme::DEFAULT, &mut SysRng)?);
//! # recipients.push_identities(&identities)?;
//! archive::encrypt(&recipients, &photos, &vault, Format::Binary, &Quiet)?;
//! let report = archive::verify(&identities, &[vault], &Quiet)?;
//! assert_eq!(report.plaintext_len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A file that fails does not stop the others. The result is then [`Error::Incomplete`], with the
//! outcome of each.
//!
//! Symbolic links inside a folder are never followed. Among encrypted files, one that leads out of
//! the folder is a failure, since what it stands for would be left out. So are devices and pipes.

mod mirror;
mod rekey;
mod report;
pub(crate) mod walk;
mod workers;

pub use mirror::{decrypt, encrypt};
pub use rekey::{Lockout, rekey};
pub use report::{Entry, Report};

use crate::disk::open_input;
use crate::format::armor::Signature;
use crate::session::Session;
use crate::{Error, Identities, Result};
use std::ops::ControlFlow;
use std::path::Path;

/// Hears how the work goes. Several threads call it.
pub trait Progress: Sync {
    /// The files have been counted, and hold so many bytes.
    fn start(&self, _files: usize, _bytes: u64) {}

    /// So many more bytes have been read. `Break` ends the work with [`Error::Stopped`], and leaves
    /// each file as it was or finished.
    fn advance(&self, _bytes: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A file has been dealt with.
    fn finish(&self, _entry: &Entry) {}
}

/// The [`Progress`] that does nothing.
pub struct Quiet;

impl Progress for Quiet {}

/// Authenticates every byte of these files, and of all files in these folders. No plaintext is
/// written.
pub fn verify(
    identities: &Identities,
    paths: &[impl AsRef<Path>],
    progress: &dyn Progress,
) -> Result<Report> {
    let (tree, session) = (walk::files(paths), Session::new(identities));
    let verify_one = |item: &walk::Item, meter: &workers::Meter| {
        let input = meter.watch(open_input(&item.path).map_err(Error::Read)?);
        let file = session.open(input, Signature::Refuse)?;
        file.cipher.verify(file.payload)
    };
    workers::run(tree, progress, verify_one, || session.dead_end())?.into_result()
}
