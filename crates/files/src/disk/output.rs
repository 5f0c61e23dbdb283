//! Output that appears whole or not at all.

use super::direct::Direct;
use super::existing::{Consent, Existing, holds_key};
use super::pending::Pending;
use super::place::{self, Place, folder_of};
use super::signals::undivided;
use super::{Access, Origin, Status, refusal, regular};
use crate::wiped::{is_same, read_up_to};
use std::fs::{self, File};
use std::io::{self, IoSlice, Write};
use std::path::{Path, PathBuf};

/// A file that takes its name only on [`commit`](Self::commit). Until then any file of that name
/// is untouched, and may be the input. On Windows, close that first: only some file systems can
/// replace an open file. Dropping it discards what was written.
///
/// It never replaces a secret key, plain or protected: that is an error of the kind
/// `AlreadyExists`. Nor is the new file open to anyone whom the old one kept out.
///
/// Symbolic links are followed. Devices, pipes and names such as `/dev/stdout` cannot be
/// replaced, and are written directly.
pub struct Output(Way);

enum Way {
    Direct(Direct),
    Pending(Box<Pending>),
    /// A secret key, which is compared with what is written.
    Kept(File),
}

/// Decides on a file that is in the way.
type Ask<'a> = &'a dyn Fn(&Existing) -> io::Result<Consent>;

impl Output {
    /// Starts a file that will replace any at `path`. A new one is its owner's alone, unless what
    /// is written is an encrypted file.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::start(path.as_ref(), Access::ByContents, None, &Existing::give_way)
    }

    /// The same for what is no secret, and gets ordinary permissions.
    pub fn create_public(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::start(path.as_ref(), Access::Public, None, &Existing::give_way)
    }

    /// Starts a file that replaces none. With `private`, only its owner may read it.
    pub fn create_new(path: impl AsRef<Path>, private: bool) -> io::Result<Self> {
        let access = if private { Access::Owner } else { Access::Public };
        let exists = |_: &Existing| Err(refusal("it already exists"));
        let mut output = Self::start(path.as_ref(), access, None, &exists)?;
        if let Way::Pending(pending) = &mut output.0 {
            pending.may_replace = false;
        }
        Ok(output)
    }

    /// Starts the encryption of what comes from `origin`. It will not replace a file if that is a
    /// pipe which shows signs of having failed.
    #[doc(hidden)]
    pub fn for_ciphertext(path: impl AsRef<Path>, origin: &Origin) -> io::Result<Self> {
        let ask = |old: &Existing| old.give_way_to_ciphertext(&old.holds()?, origin);
        Self::start(path.as_ref(), Access::Public, Some(origin), &ask)
    }

    /// Starts the decryption of what comes from `origin`, for its owner alone unless it replaces
    /// other plaintext. A protected key may be decrypted in place.
    pub fn for_plaintext(path: impl AsRef<Path>, origin: &Origin) -> io::Result<Self> {
        let ask = |old: &Existing| old.give_way_to_plaintext(origin);
        // Decryption itself notices a stream that ends early.
        let origin = origin.stamp().is_some().then_some(origin);
        Self::start(path.as_ref(), Access::Private, origin, &ask)
    }

    /// Writes to what is already open, such as standard output. If that is a file,
    /// [`commit`](Self::commit) waits for the disk. With `private`, a file that is new or gets a
    /// secret key becomes its owner's alone.
    #[doc(hidden)]
    pub fn direct(file: File, private: bool) -> io::Result<Self> {
        let access = if private { Access::Private } else { Access::Public };
        Ok(Self(Way::Direct(Direct::new(file, access)?)))
    }

    pub(crate) fn start(
        path: &Path,
        access: Access,
        origin: Option<&Origin>,
        ask: Ask,
    ) -> io::Result<Self> {
        let file = match place::resolve(path)? {
            Place::Named(target) => return Self::start_named(target, access, origin, ask),
            Place::Descriptor(file) => file,
            // To a pipe of Windows, the right to append is that of serving it.
            Place::Special => File::options().write(true).append(cfg!(unix)).open(path)?,
        };
        // Appending to the input would go on until the disk is full.
        if let Some(input) = origin.and_then(Origin::stamp)
            && regular(&file)?.is_some()
            && Status::of(&file)?.stamp.id == input.id
        {
            return Err(refusal("it leads to the input file: give that file's name to replace it"));
        }
        origin.inspect(|origin| origin.hold());
        Ok(Self(Way::Direct(Direct::new(file, access)?)))
    }

    fn start_named(
        target: PathBuf,
        access: Access,
        origin: Option<&Origin>,
        ask: Ask,
    ) -> io::Result<Self> {
        let old = Existing::open(&target)?;
        Ok(Self(match (old.as_ref().map(ask).transpose()?, old) {
            (Some(Consent::SameBytes), Some(old)) => Way::Kept(old.file),
            (_, old) => Way::Pending(Pending::new(target, old, access, origin)?.into()),
        }))
    }

    /// Starts another form of the file `origin`, whose name without links is `target`. Its contents
    /// stay the same, so its write protection is no obstacle.
    pub(crate) fn in_place(target: PathBuf, access: Access, origin: &Origin) -> io::Result<Self> {
        let old = Existing::of(File::open(&target)?)?;
        if !old.is(origin) {
            return Err(refusal("it was replaced while we read it"));
        }
        Ok(Self(Way::Pending(Pending::new(target, Some(old), access, Some(origin))?.into())))
    }

    /// The hidden name, if the file needs one. A program that dies of a signal should remove it.
    #[doc(hidden)]
    pub fn partial_path(&self) -> Option<&Path> {
        match &self.0 {
            Way::Pending(pending) => pending.partial.hidden.as_deref(),
            Way::Direct(_) | Way::Kept(_) => None,
        }
    }

    /// Gives the file its name, and waits until both are on the disk.
    pub fn commit(mut self) -> io::Result<()> {
        self.complete()?;
        self.sync_name()
    }

    /// Commits two new files, such as a secret key and its public key: both or neither. An error
    /// comes with the index of the file that failed.
    #[doc(hidden)]
    pub fn commit_pair(mut pair: [Self; 2]) -> Result<(), (usize, io::Error)> {
        let at = |index: usize| move |error| (index, error);
        (0..2).try_for_each(|index| pair[index].prepare().map_err(at(index)))?;
        let [first, second] = &mut pair;
        undivided(|| {
            let named = first
                .name()
                .map_err(at(0))
                .and_then(|()| second.name().map_err(at(1)).inspect_err(|_| first.withdraw()));
            (named, None)
        })?;
        (0..2).try_for_each(|index| pair[index].sync_name().map_err(at(index)))
    }

    /// All of [`commit`](Self::commit) but the wait for the folder, which many files can share.
    pub(crate) fn complete(&mut self) -> io::Result<()> {
        self.prepare()?;
        undivided(|| (self.name(), None))
    }

    /// All that comes before the name. The disk may take long, and signals must work meanwhile.
    fn prepare(&mut self) -> io::Result<()> {
        match &mut self.0 {
            Way::Direct(direct) => place::sync_direct(&direct.file),
            Way::Kept(file) if read_up_to(&*file, 1)?.is_empty() => place::sync_direct(file),
            Way::Kept(_) => Err(holds_key()),
            Way::Pending(pending) => pending.prepare(),
        }
    }

    fn name(&mut self) -> io::Result<()> {
        let Way::Pending(pending) = &mut self.0 else { return Ok(()) };
        pending.name()
    }

    fn withdraw(&self) {
        if let Way::Pending(pending) = &self.0 {
            let _ = fs::remove_file(&pending.target);
        }
    }

    fn sync_name(&self) -> io::Result<()> {
        let Way::Pending(pending) = &self.0 else { return Ok(()) };
        place::sync_name(&pending.partial.file, folder_of(&pending.target))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[IoSlice::new(bytes)])
    }

    fn write_vectored(&mut self, pieces: &[IoSlice]) -> io::Result<usize> {
        match &mut self.0 {
            Way::Direct(direct) => direct.write(pieces),
            Way::Pending(pending) => pending.write(pieces),
            Way::Kept(file) => pieces.iter().try_fold(0, |count, piece| {
                let old = read_up_to(&*file, piece.len())?;
                if is_same(&old, piece) { Ok(count + piece.len()) } else { Err(holds_key()) }
            }),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
