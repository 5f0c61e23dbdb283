//! A file that is to take a name, and perhaps another file's place.

use super::access::{self, Access, Readers};
use super::existing::{Existing, Holds};
use super::partial::Partial;
use super::signals::undivided;
use super::{Origin, Status, place, refusal};
use std::fs;
use std::io::{self, ErrorKind, IoSlice, Write};
use std::path::{Path, PathBuf};

pub struct Pending {
    pub partial: Partial,
    pub target: PathBuf,
    old: Option<Existing>,
    pub may_replace: bool,
    /// Whether there was an old file when it was last looked for.
    replaces: bool,
    access: Access,
    origin: Option<Origin>,
    /// Whether the old file's lock has been looked at since the origin began to flow.
    was_probed: bool,
}

impl Pending {
    /// `target` is no symbolic link, and `old` is the file that has that name.
    pub fn new(
        target: PathBuf,
        old: Option<Existing>,
        access: Access,
        origin: Option<&Origin>,
    ) -> io::Result<Self> {
        if let (Some(origin), Some(old)) = (origin, &old) {
            origin.require_unread(old)?;
        }
        // Nobody else may open the new file before it has its final permissions.
        let is_ordinary = access == Access::Public && old.is_none();
        let readers = if is_ordinary { Readers::Ordinary } else { Readers::Owner };
        let (partial, origin) = (create_partial(&target, readers)?, origin.cloned());
        Ok(Self {
            partial,
            target,
            old,
            may_replace: true,
            replaces: false,
            access,
            origin,
            was_probed: false,
        })
    }

    pub fn write(&mut self, pieces: &[IoSlice]) -> io::Result<usize> {
        self.probe()?;
        self.partial.file.write_vectored(pieces)
    }

    /// Gives the file its name, once it is prepared.
    pub fn name(&mut self) -> io::Result<()> {
        self.partial.name(&self.target, self.replaces)
    }

    /// The origin, if it is the file that is being replaced.
    fn replaced_origin(&self) -> Option<&Origin> {
        self.origin.as_ref().filter(|it| self.old.as_ref().is_some_and(|old| old.is(it)))
    }

    fn probe(&mut self) -> io::Result<()> {
        if let (Some(origin), Some(old), false) = (&self.origin, &self.old, self.was_probed)
            && origin.is_flowing()
        {
            origin.require_unread(old)?;
            self.was_probed = true;
        }
        Ok(())
    }

    /// Makes the last checks, and waits until the contents are on the disk.
    pub fn prepare(&mut self) -> io::Result<()> {
        self.look_again()?;
        self.probe()?;
        if let (Some(origin), Some(old)) = (&self.origin, &self.old) {
            origin.require_complete(old)?;
        }
        self.set_permissions()?;
        place::sync(&self.partial.file)?;
        self.look_again()?;
        if cfg!(windows) {
            self.replaced_origin().inspect(|origin| origin.close());
        }
        self.replaces = self.old.take().is_some();
        Ok(())
    }

    /// Another program may have changed, made or removed the old file meanwhile.
    fn look_again(&mut self) -> io::Result<()> {
        let now = match fs::symlink_metadata(&self.target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            metadata => Some(Status::at(&self.target, &metadata?)?.stamp),
        };
        if self.replaced_origin().is_some_and(|origin| origin.stamp() != now) {
            return Err(refusal("it was changed while we read it"));
        }
        if self.may_replace && now != self.old.as_ref().map(|old| old.stamp) {
            self.old = Existing::open(&self.target)?;
            self.old.as_ref().map(Existing::give_way).transpose()?;
        }
        Ok(())
    }

    fn set_permissions(&self) -> io::Result<()> {
        let file = &self.partial.file;
        let is_encrypted = |holds: &Holds| matches!(holds, Holds::Encrypted | Holds::Passphrase(_));
        let Some(old) = &self.old else {
            if self.access == Access::ByContents && is_encrypted(&Holds::read(file)?) {
                // Only a new file shows what the umask and the folder give to one.
                let model = create_partial(&self.target, Readers::Ordinary)?;
                access::inherit_permissions(file, &model.file);
            }
            return Ok(());
        };
        let inherits = match self.access {
            Access::Public => true,
            Access::Owner => false,
            Access::Private | Access::ByContents => match Holds::read(file)? {
                Holds::SecretKey(_) => false,
                new => is_encrypted(&new) || !is_encrypted(&old.holds()?),
            },
        };
        if inherits {
            access::inherit_permissions(file, &old.file);
        }
        access::inherit_owner(file, &old.file);
        Ok(())
    }
}

fn create_partial(target: &Path, readers: Readers) -> io::Result<Partial> {
    undivided(|| {
        let partial = Partial::create(target, readers);
        let hidden = partial.as_ref().ok().and_then(|it| it.hidden.as_deref()).map(PathBuf::from);
        (partial, hidden)
    })
}
