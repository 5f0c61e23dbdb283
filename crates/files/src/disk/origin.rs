//! Where an output's contents come from, and what that means for the file that it replaces.
//!
//! A pipe ends in the same way whether its writer finished or failed. In
//! `decrypt f.age | encrypt -o f.age`, a failure would thus replace the file with a part of itself.
//! Three rules keep it:
//!
//! 1. We hold a shared lock on a file that we read into a pipe, and a pipe never replaces a file
//!    that is locked so.
//! 2. An empty pipe never replaces a file that has content, nor does its compressed form.
//! 3. Any age client stops after a whole number of chunks when it meets damage. A pipe that ends
//!    there never replaces an age file that holds more.

use super::existing::{Existing, Holds};
use super::tally::Tally;
use super::{Stamp, Status, lock, refusal, regular};
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const USE_REKEY: &str = "To change a file's keys, use `codekem rekey`";

/// The source of an [`Output`](super::Output)'s contents. Copies stand for the same source.
#[derive(Clone)]
pub struct Origin(Arc<Kind>);

enum Kind {
    File {
        /// Until it has to be closed.
        file: Mutex<Option<File>>,
        stamp: Stamp,
        names: u64,
        is_held: AtomicBool,
    },
    /// It may be the rest of a file, which has this id.
    Stream(Mutex<Tally>, Option<(u64, u64)>),
    Whole,
}

impl Origin {
    /// An open file, pipe or device, before anything is read from it.
    pub fn of(mut file: &File) -> io::Result<Self> {
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_block_device(&file.metadata()?.file_type()) {
            return Ok(Self::whole());
        }
        if regular(file)?.is_none() {
            return Ok(Self::stream());
        }
        let Status { stamp, names } = Status::of(file)?;
        // A part of a file does not stand for that file.
        if file.stream_position()? != 0 {
            return Ok(Self(Kind::Stream(Mutex::default(), Some(stamp.id)).into()));
        }
        let file = Some(file.try_clone()?).into();
        Ok(Self(Kind::File { file, stamp, names, is_held: false.into() }.into()))
    }

    /// A source that may end early without an error, as a pipe does.
    pub fn stream() -> Self {
        Self(Kind::Stream(Mutex::default(), None).into())
    }

    /// A source that is known to be complete, such as bytes in memory.
    pub fn whole() -> Self {
        Self(Kind::Whole.into())
    }

    /// A reader through which the source must be read, so that it is known how it ended.
    pub fn track<R: Read>(&self, reader: R) -> impl Read + use<R> {
        Tracked(reader, self.clone())
    }

    /// Marks a file as being read into a pipe, until the last copy of this is dropped.
    #[doc(hidden)]
    pub fn hold(&self) {
        if let Kind::File { file, is_held, .. } = &*self.0
            && let Some(file) = &*enter(file)
            // Windows would count a second lock.
            && !is_held.load(Relaxed)
        {
            is_held.store(lock::shared(file).is_ok(), Relaxed);
        }
    }

    /// Lets go of the file, which Windows may not replace while it is open.
    pub(super) fn close(&self) {
        self.0.close();
    }

    pub(crate) fn stamp(&self) -> Option<Stamp> {
        match &*self.0 {
            Kind::File { stamp, .. } => Some(*stamp),
            _ => None,
        }
    }

    /// Whether it is a short file under a passphrase. If that is a key, stock age could not use it
    /// under a second one.
    #[doc(hidden)]
    pub fn may_be_protected_key(&self) -> io::Result<bool> {
        Ok(matches!(self.holds()?, Holds::Passphrase(_)))
    }

    pub(crate) fn holds(&self) -> io::Result<Holds> {
        match &*self.0 {
            Kind::File { file, .. } => enter(file).as_ref().map_or(Ok(Holds::Other), Holds::read),
            _ => Ok(Holds::Other),
        }
    }

    /// Protecting a file in place is in vain if it has another name.
    pub(crate) fn require_one_name(&self) -> io::Result<()> {
        match &*self.0 {
            Kind::File { names: 2.., .. } => {
                Err(refusal("it has another hard link, which would keep the old contents"))
            }
            _ => Ok(()),
        }
    }

    fn tally(&self) -> Option<MutexGuard<'_, Tally>> {
        let Kind::Stream(tally, _) = &*self.0 else { return None };
        Some(enter(tally))
    }

    /// Whether it is a stream whose writer has by now started, or ended.
    pub(super) fn is_flowing(&self) -> bool {
        self.tally().is_some_and(|tally| tally.was_read)
    }

    /// Fails if this is a pipe, and the file at `path` is being read into one. An output checks that
    /// too, but a program that first waits for a person must ask before the reader has gone.
    #[doc(hidden)]
    pub fn check_destination(&self, path: impl AsRef<Path>) -> io::Result<()> {
        match path.as_ref().is_file().then(|| File::open(path)) {
            Some(Ok(file)) => self.require_unread(&Existing::of(file)?),
            _ => Ok(()),
        }
    }

    /// Rule 1. A lock that excludes others, as `flock` takes for a script, is not a reader's.
    pub(super) fn require_unread(&self, old: &Existing) -> io::Result<()> {
        let Kind::Stream(_, part_of) = &*self.0 else { return Ok(()) };
        if *part_of == Some(old.stamp.id) {
            return Err(refusal("the input is this file without its start, which would be lost"));
        }
        let is_shared = matches!(lock::exclusive(&old.file), Err(TryLockError::WouldBlock))
            && lock::shared(&old.file).is_ok();
        let _ = lock::release(&old.file);
        let cause = format!("it is being read into a pipe, perhaps into this one. {USE_REKEY}");
        if is_shared { Err(refusal(&cause)) } else { Ok(()) }
    }

    /// Rules 2 and 3, once the source has ended.
    pub(super) fn require_complete(&self, old: &Existing) -> io::Result<()> {
        let Some(tally) = self.tally() else { return Ok(()) };
        let holds_more = || old.plaintext_len().is_some_and(|len| tally.len < len);
        let cause = if tally.is_empty() && !old.is_empty() {
            "the input is empty, as when the command before a pipe fails"
        } else if tally.ends_with_chunk() && holds_more() {
            "the input is shorter than what the file holds, and ends as a failed decryption does"
        } else {
            return Ok(());
        };
        Err(refusal(&format!("{cause}. {USE_REKEY}; to replace it anyway, remove it first")))
    }
}

impl Kind {
    /// The shell may share the descriptor, and the lock with it.
    fn close(&self) {
        if let Self::File { file, is_held, .. } = self
            && let Some(file) = enter(file).take()
            && is_held.load(Relaxed)
        {
            let _ = lock::release(&file);
        }
    }
}

impl Drop for Kind {
    fn drop(&mut self) {
        self.close();
    }
}

fn enter<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Tracked<R>(R, Origin);

impl<R: Read> Read for Tracked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if let Some(mut tally) = self.1.tally() {
            tally.add(&buffer[..count]);
        }
        Ok(count)
    }
}
