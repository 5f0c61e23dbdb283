//! What a path leads to, and getting a folder onto the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub enum Place {
    /// The name of a regular file, which need not exist yet.
    Named(PathBuf),
    /// One of this process's descriptors.
    Descriptor(File),
    /// Anything else: a device, a pipe, a folder.
    Special,
}

/// Follows symbolic links.
pub fn resolve(path: &Path) -> io::Result<Place> {
    let is_special = match fs::metadata(path) {
        Ok(metadata) => !metadata.is_file(),
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        // The links go round in a circle, for one.
        Err(error) => return Err(error),
    };
    let mut path = path.to_path_buf();
    loop {
        let folder = folder_of(&path).canonicalize()?;
        if is_descriptor_folder(&folder) {
            return duplicate(&path).map(Place::Descriptor);
        }
        // Another process has that file open, perhaps to append to it.
        if folder.starts_with("/proc") && folder.ends_with("fd") {
            return Ok(Place::Special);
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) if is_special => return Ok(Place::Special),
            Err(_) => return std::path::absolute(path).map(Place::Named),
        }
    }
}

/// A copy of the descriptor that a path such as `/dev/stdout` or `/dev/fd/3` stands for. Opening
/// the path would start at another position, and fails for a socket.
pub fn descriptor(path: &Path) -> io::Result<Option<File>> {
    Ok(match resolve(path)? {
        Place::Descriptor(file) => Some(file),
        Place::Named(_) | Place::Special => None,
    })
}

fn is_descriptor_folder(folder: &Path) -> bool {
    let is_ours = || fs::canonicalize("/proc/self").is_ok_and(|ours| folder.starts_with(ours));
    folder == Path::new("/dev/fd") || folder.ends_with("fd") && is_ours()
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface takes a descriptor's number")]
fn duplicate(path: &Path) -> io::Result<File> {
    use std::os::fd::{BorrowedFd, RawFd};
    fs::symlink_metadata(path)?;
    let number = path.file_name().and_then(|name| name.to_str()?.parse::<RawFd>().ok());
    let number = number.filter(|&number| number >= 0).ok_or(ErrorKind::NotFound)?;
    // SAFETY: the descriptor is open, as its entry in the folder shows. It is only copied.
    unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned().map(File::from)
}

#[cfg(not(unix))]
fn duplicate(_: &Path) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The link by which Linux shows an open file.
#[cfg(target_os = "linux")]
pub fn link_to(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file)).into()
}

/// Waits until the names in a folder are on the disk.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file, and keeps names in its journal.
    if cfg!(unix) { sync(&File::open(folder)?) } else { Ok(()) }
}

/// Waits until the name of `file`, which is in `folder`, is on the disk.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn sync_name(file: &File, folder: &Path) -> io::Result<()> {
    match sync_folder(folder) {
        // A drop box may be written but not read.
        #[cfg(target_os = "linux")]
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(rustix::fs::syncfs(file)?),
        outcome => outcome,
    }
}

/// Waits until what was written to a descriptor or a device is on the disk, if that is where it
/// goes. The shell may just have made the file, so its name counts too.
pub fn sync_direct(file: &File) -> io::Result<()> {
    let kind = file.metadata()?.file_type();
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_block_device(&kind) {
        return sync(file);
    }
    if kind.is_file() {
        sync(file)?;
        #[cfg(target_os = "linux")]
        if let Some(path) = fs::read_link(link_to(file)).ok().filter(|path| path.exists()) {
            sync_name(file, folder_of(&path))?;
        }
    }
    Ok(())
}

/// Some file systems have nothing to wait for, and say so with an error.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}
