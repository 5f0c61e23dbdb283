//! What kind of file something is, and which one.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::time::SystemTime;

/// Tells files apart, and a file from what it was before a change.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    /// The device and the inode, or the volume and the file's index.
    pub id: (u64, u64),
    pub(super) len: u64,
    modified: Option<SystemTime>,
}

pub struct Status {
    pub stamp: Stamp,
    /// How many hard links the file has.
    pub names: u64,
}

/// The metadata of a regular file. Windows calls a pipe a file too, and has none for a console.
pub fn regular(file: &File) -> io::Result<Option<Metadata>> {
    #[cfg(windows)]
    if !winapi_util::file::typ(file)?.is_disk() {
        return Ok(None);
    }
    Ok(Some(file.metadata()?).filter(Metadata::is_file))
}

#[cfg(any(unix, windows))]
impl Status {
    fn new(metadata: &Metadata, id: (u64, u64), names: u64) -> Self {
        Self { stamp: Stamp { id, len: metadata.len(), modified: metadata.modified().ok() }, names }
    }
}

#[cfg(unix)]
impl Status {
    pub fn of(file: &File) -> io::Result<Self> {
        Ok(Self::from_metadata(&file.metadata()?))
    }

    /// That of the file at `path`, which has this metadata.
    pub fn at(_: &Path, metadata: &Metadata) -> io::Result<Self> {
        Ok(Self::from_metadata(metadata))
    }

    fn from_metadata(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self::new(metadata, (metadata.dev(), metadata.ino()), metadata.nlink())
    }
}

#[cfg(windows)]
impl Status {
    pub fn of(file: &File) -> io::Result<Self> {
        let known = winapi_util::file::information(file)?;
        let id = (known.volume_serial_number(), known.file_index());
        Ok(Self::new(&file.metadata()?, id, known.number_of_links()))
    }

    /// That of the file at `path`, which has this metadata.
    pub fn at(path: &Path, metadata: &Metadata) -> io::Result<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_sys::Win32::Storage::FileSystem::{
            FILE_FLAG_BACKUP_SEMANTICS as FOLDER, FILE_FLAG_OPEN_REPARSE_POINT as LINK,
        };
        let flags = if metadata.is_symlink() { FOLDER | LINK } else { FOLDER };
        // Asking for no rights succeeds even if another program has the file to itself.
        Self::of(&File::options().access_mode(0).custom_flags(flags).open(path)?)
    }
}

/// Elsewhere, nothing tells one file from another.
#[cfg(not(any(unix, windows)))]
impl Status {
    pub fn of(_: &File) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn at(_: &Path, _: &Metadata) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
