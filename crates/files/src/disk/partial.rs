//! A file that does not have its name yet.
//!
//! On Linux it has no name at all, so even a killed process leaves nothing. Elsewhere, and on file
//! systems without `O_TMPFILE`, it has a hidden one. So has a complete file, for the instant before
//! it replaces an old one. Its writer holds a lock on it, which tells it from a leftover.
//! Windows itself removes the hidden file of a process that is killed.

use super::access::{self, Readers};
use super::lock;
use super::place::folder_of;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use tempfile::TempPath;

const PREFIX: &str = ".codekem-";
const SUFFIX: &str = ".partial";

pub struct Partial {
    pub file: File,
    pub hidden: Option<TempPath>,
}

impl Partial {
    /// Starts a file in the folder of `target`.
    pub fn create(target: &Path, readers: Readers) -> io::Result<Self> {
        match unnamed::create(folder_of(target), readers) {
            Some(file) => Ok(Self { file, hidden: None }),
            None => Self::create_hidden(target, readers),
        }
    }

    fn create_hidden(target: &Path, readers: Readers) -> io::Result<Self> {
        let (file, path) = with_hidden_name(target, |it| access::create_file(it, readers))?;
        let _ = lock::exclusive(&file);
        #[cfg(windows)]
        let _ = super::rename::mark_for_deletion(&file, true);
        Ok(Self { file, hidden: Some(path) })
    }

    /// Gives the file its name, in one step.
    pub fn name(&mut self, target: &Path, may_replace: bool) -> io::Result<()> {
        let hidden = match self.hidden.take() {
            Some(hidden) => hidden,
            None if !may_replace => return unnamed::link(&self.file, target),
            // Only a rename replaces a file, and it needs a name to start from.
            None => {
                let _ = lock::exclusive(&self.file);
                with_hidden_name(target, |path| unnamed::link(&self.file, path))?.1
            }
        };
        self.rename(hidden, target, may_replace)
    }

    #[cfg(not(windows))]
    fn rename(&self, hidden: TempPath, target: &Path, may_replace: bool) -> io::Result<()> {
        Ok(if may_replace { hidden.persist(target) } else { hidden.persist_noclobber(target) }?)
    }

    #[cfg(windows)]
    fn rename(&self, mut hidden: TempPath, target: &Path, may_replace: bool) -> io::Result<()> {
        super::rename::rename(&self.file, &hidden, target, may_replace)?;
        hidden.disable_cleanup(true);
        Ok(())
    }
}

/// Whether this is the hidden name of an unfinished file.
pub fn is_partial(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    let middle = name.and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
    middle.is_some_and(|middle| middle.bytes().all(|c| c.is_ascii_alphanumeric()))
}

/// Removes the unfinished files that killed processes have left in a folder.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if is_partial(&path)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::open(&path).is_ok_and(|file| lock::shared(&file).is_ok())
        {
            let _ = fs::remove_file(path);
        }
    }
}

/// Whether names in this folder that differ only in case are one name. If no file can be made there
/// to find out, none will be lost.
pub fn ignores_case(folder: &Path) -> bool {
    let probe =
        with_hidden_name(&folder.join(PREFIX), |it| access::create_file(it, Readers::Owner));
    probe.is_ok_and(|(_file, path)| path.with_extension("PARTIAL").exists())
}

/// Runs `make` on a fresh hidden name beside `target`.
fn with_hidden_name<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let mut builder = tempfile::Builder::new();
    Ok(builder.prefix(PREFIX).suffix(SUFFIX).make_in(folder_of(target), make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use super::*;
    use crate::disk::place::link_to;
    use rustix::fs::{AtFlags, CWD, OFlags, linkat};
    use std::os::unix::fs::OpenOptionsExt;

    pub fn create(folder: &Path, readers: Readers) -> Option<File> {
        let flags = OFlags::TMPFILE.bits() as i32;
        let file = access::options(readers).custom_flags(flags).open(folder).ok()?;
        link_to(&file).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, link_to(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_: &Path, _: Readers) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[test]
fn files_appear_only_when_named_with_or_without_a_hidden_name() {
    for create in [Partial::create, Partial::create_hidden] {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("out");
        let start = |text: &str| {
            let mut partial = create(&path, Readers::Owner).unwrap();
            io::Write::write_all(&mut partial.file, text.as_bytes()).unwrap();
            partial
        };
        let files = || -> Vec<String> {
            let entries = fs::read_dir(&dir).unwrap();
            entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
        };

        drop(start("dropped"));
        assert!(files().is_empty());
        let mut loser = start("loses the race");
        start("first").name(&path, false).unwrap();
        assert_eq!(loser.name(&path, false).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        // Windows lists a deleted file until it is closed.
        #[cfg(windows)]
        drop(loser);
        assert_eq!(files(), ["first"]);

        let mut second = start("second");
        fs::write(dir.path().join(".codekem-left.partial"), "left by a kill").unwrap();
        sweep(dir.path());
        second.name(&path, true).unwrap();
        assert_eq!(files(), ["second"]);
    }
}
