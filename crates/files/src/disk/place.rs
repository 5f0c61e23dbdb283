//! What a path leads to, and getting a folder onto the disk.

use super::regular;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf, Prefix};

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
    if let Some(stream) = standard_stream(path) {
        return stream.map(Place::Descriptor);
    } else if is_device(path) {
        return Ok(Place::Special);
    }
    let is_special = match fs::metadata(path) {
        Ok(metadata) => !metadata.is_file(),
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        // The links go round in a circle, for one.
        Err(error) => return Err(error),
    };
    let mut path = path.to_path_buf();
    loop {
        let folder = folder_of(&path).canonicalize()?;
        #[cfg(unix)]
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

/// Opens a file to read it. `/dev/stdin` is standard input on every system.
pub fn open_input(path: &Path) -> io::Result<File> {
    standard_stream(path).unwrap_or_else(|| File::open(path))
}

/// Whether it is a name that Windows keeps for a device or a pipe, such as `NUL`, `CON` or
/// `\\.\pipe\x`. Those have no metadata, and asking a pipe for it would count as its client.
pub fn is_device(path: &Path) -> bool {
    if !cfg!(windows) {
        return false;
    }
    let Ok(absolute) = std::path::absolute(path) else { return false };
    let mut parts = absolute.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return false };
    match prefix.kind() {
        Prefix::DeviceNS(name) | Prefix::Verbatim(name) if name.eq_ignore_ascii_case("pipe") => {
            true
        }
        // Below a drive's device are its files.
        Prefix::DeviceNS(_) => parts.all(|part| part == Component::RootDir),
        _ => standard_stream(path).is_some(),
    }
}

/// Windows has no names for the standard streams, so it gets those of Unix.
#[cfg(windows)]
fn standard_stream(path: &Path) -> Option<io::Result<File>> {
    use std::os::windows::io::AsHandle;
    let copy = match path.to_str()? {
        "/dev/stdin" => io::stdin().as_handle().try_clone_to_owned(),
        "/dev/stdout" => io::stdout().as_handle().try_clone_to_owned(),
        "/dev/stderr" => io::stderr().as_handle().try_clone_to_owned(),
        _ => return None,
    };
    Some(copy.map(File::from))
}

#[cfg(not(windows))]
fn standard_stream(_: &Path) -> Option<io::Result<File>> {
    None
}

#[cfg(unix)]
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

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The link by which Linux shows an open file.
#[cfg(target_os = "linux")]
pub fn link_to(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file)).into()
}

/// Opens a folder, to ask about it.
pub fn open_folder(folder: &Path) -> io::Result<File> {
    folder_options().read(true).open(folder)
}

fn folder_options() -> OpenOptions {
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;
        File::options().custom_flags(FILE_FLAG_BACKUP_SEMANTICS).clone()
    }
    #[cfg(not(windows))]
    File::options()
}

/// Waits until the names in a folder are on the disk.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(windows) {
        // That takes the right to write, and a file system that can do it. Others, such as those of
        // servers, refuse with errors of their own.
        let _ = folder_options().write(true).open(folder).and_then(|folder| folder.sync_all());
        return Ok(());
    }
    sync(&open_folder(folder)?)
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
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_block_device(&file.metadata()?.file_type()) {
        return sync(file);
    }
    if regular(file)?.is_some() {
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
    let outcome = file.sync_all();
    // On Apple's systems that also empties the drive's cache, which not every file system offers.
    #[cfg(target_vendor = "apple")]
    let outcome = outcome.or_else(|error| {
        use rustix::io::Errno;
        match Errno::from_io_error(&error) {
            Some(Errno::NOTSUP | Errno::OPNOTSUPP | Errno::NOTTY | Errno::INVAL) => {
                Ok(rustix::fs::fsync(file)?)
            }
            _ => Err(error),
        }
    });
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}
