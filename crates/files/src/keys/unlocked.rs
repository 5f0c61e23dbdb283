//! Sets, changes or removes the passphrase of a key file.

use super::file::MAX_BLOCK_MIB;
use super::locked::{Locked, Secrets, open_layers};
use crate::disk::{Access, Origin, Output};
use crate::prompt::User;
use crate::wiped::{WipedBytes, read_up_to};
use crate::{Error, Format, Prompt, Recipients, Result};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A file of secret keys, held in memory without its passphrase so that it can get another.
///
/// ```no_run
/// # fn change(prompt: impl codekem_files::Prompt) -> Result<(), codekem_files::Error> {
/// codekem_files::UnlockedKeyFile::open("alice.key", prompt)?.save(Some("a new passphrase"))
/// # }
/// ```
pub struct UnlockedKeyFile {
    path: PathBuf,
    origin: Origin,
    text: WipedBytes,
    was_protected: bool,
}

impl UnlockedKeyFile {
    /// Reads the file, and asks for its passphrase if it has one.
    pub fn open(path: impl AsRef<Path>, prompt: impl Prompt) -> Result<Self> {
        let (path, name) = (path.as_ref(), &path.as_ref().display().to_string());
        if !path.metadata().map_err(Error::Read)?.is_file() {
            return Err(Error::key(name, None, "it is not a regular file"));
        }
        let file = File::open(path).map_err(Error::Read)?;
        let origin = Origin::of(&file).map_err(Error::Read)?;
        origin.require_one_name().map_err(|error| Error::key(name, None, error))?;
        // Encrypted and armored, it must still be within the limit on a protected key.
        let limit = MAX_BLOCK_MIB / 2;
        let stored = read_up_to(&file, (limit << 20) + 1).map_err(Error::Read)?;
        if stored.len() > limit << 20 {
            return Err(Error::key(
                name,
                None,
                Error::Limit(limit, "MiB in a key file to protect"),
            ));
        }

        let (text, was_protected) = match Secrets::read(name, &*stored)? {
            Secrets::Locked(Locked::Age(file)) => {
                (open_layers(name, &file, &User::new(prompt))?.0, true)
            }
            // Only the keys of a list have lines.
            Secrets::Plain(keys) if keys[0].line.is_some() => (stored, false),
            Secrets::Plain(_) | Secrets::Locked(Locked::Ssh(_) | Locked::Unusable(_)) => {
                let cause = "SSH must be able to read its own key: use `ssh-keygen -p`";
                return Err(Error::key(name, None, cause));
            }
        };
        Ok(Self { path: path.canonicalize().map_err(Error::Read)?, origin, text, was_protected })
    }

    /// Whether the file on the disk has a passphrase.
    #[doc(hidden)]
    pub fn is_protected(&self) -> bool {
        self.was_protected
    }

    /// Replaces the file in one step, with this passphrase or with none. Only its owner may read
    /// the new one.
    pub fn save(self, passphrase: Option<&str>) -> Result<()> {
        let output = Output::in_place(self.path, Access::Owner, &self.origin);
        let mut output = output.map_err(Error::Write)?;
        match passphrase {
            None => output.write_all(&self.text).map_err(Error::Write)?,
            Some(passphrase) => {
                let mut lock = Recipients::default();
                lock.push_passphrase(passphrase);
                lock.encrypt(&*self.text, &mut output, Format::Armored)?;
            }
        }
        output.commit().map_err(Error::Write)
    }
}
