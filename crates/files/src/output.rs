//! Output that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file that takes its name only on [`commit`](Self::commit). Until then any file of that name
/// is untouched, and may be the input. Dropping it discards what was written.
///
/// On Linux the file has no name at all meanwhile, so even a killed process leaves nothing.
/// Elsewhere, and on file systems without `O_TMPFILE`, it has a [hidden one](Self::partial_path).
/// So has a complete file, for the instant before it replaces an old one.
///
/// Symbolic links are followed. Devices, pipes and names such as `/dev/stdout` cannot be
/// replaced, and are written directly.
pub struct Output {
    file: File,
    /// Absent when writing directly.
    pending: Option<Pending>,
}

struct Pending {
    target: PathBuf,
    partial: Option<TempPath>,
    may_replace: bool,
}

impl Output {
    /// Starts a file that will replace any at `path`, and take over its permissions.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::open(path.as_ref(), 0o666, true, unnamed::create)
    }

    /// Starts a file that replaces none. With `private`, only its owner may read it.
    pub fn create_new(path: impl AsRef<Path>, private: bool) -> io::Result<Self> {
        Self::open(path.as_ref(), if private { 0o600 } else { 0o666 }, false, unnamed::create)
    }

    fn open(
        path: &Path,
        mode: u32,
        may_replace: bool,
        create_unnamed: fn(&Path, u32) -> Option<File>,
    ) -> io::Result<Self> {
        let Some(target) = resolve(path)? else {
            return Ok(Self { file: File::options().append(true).open(path)?, pending: None });
        };
        let old = match target.try_exists()? {
            false => None,
            // A rename would get past a file's write protection, so ask first.
            true if may_replace => Some(File::options().write(true).open(&target)?.metadata()?),
            true => return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists")),
        };

        // Nobody may open the new file before it has the old one's permissions.
        let mode = if old.is_some() { 0o600 } else { mode };
        let (file, partial) = match create_unnamed(directory(&target), mode) {
            Some(file) => (file, None),
            None => {
                let (file, path) = hidden(&target, |p| options(mode).create_new(true).open(p))?;
                (file, Some(path))
            }
        };
        if let Some(old) = old {
            inherit(&file, &old);
        }
        Ok(Self { file, pending: Some(Pending { target, partial, may_replace }) })
    }

    /// The hidden name, if the file needs one. A program that dies of a signal should remove it.
    pub fn partial_path(&self) -> Option<&Path> {
        self.pending.as_ref()?.partial.as_deref()
    }

    /// Does now whatever waiting for the file's contents [`commit`](Self::commit) would do. A
    /// program that holds back signals during the commit should call this first.
    pub fn sync(&self) -> io::Result<()> {
        // Wait for the disk where a power cut could cost an old file or a new key, and where a
        // network file system may not have reported a full disk yet.
        let must_wait =
            |it: &Pending| it.partial.is_some() || !it.may_replace || it.target.exists();
        if self.pending.as_ref().is_some_and(must_wait) { self.file.sync_all() } else { Ok(()) }
    }

    /// Gives the file its name.
    pub fn commit(self) -> io::Result<()> {
        self.sync()?;
        let Some(Pending { target, partial, may_replace }) = self.pending else { return Ok(()) };
        match (partial, may_replace) {
            (Some(partial), true) => partial.persist(&target)?,
            (Some(partial), false) => partial.persist_noclobber(&target)?,
            (None, _) => match unnamed::link(&self.file, &target) {
                // Only a rename replaces a file, and it needs a name to start from.
                Err(error) if may_replace && error.kind() == ErrorKind::AlreadyExists => {
                    hidden(&target, |path| unnamed::link(&self.file, path))?.1.persist(&target)?
                }
                linked => linked?,
            },
        }
        if !may_replace {
            // A new key needs its name on the disk too. Not every directory can be asked.
            let _ = File::open(directory(&target)).and_then(|directory| directory.sync_all());
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn write_vectored(&mut self, pieces: &[io::IoSlice]) -> io::Result<usize> {
        self.file.write_vectored(pieces)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Follows symbolic links to the name of a regular file, which need not exist yet.
/// Gives `None` for anything else.
fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        // The links end somewhere, or that was an error.
        _ => {}
    }
    let mut path = path.to_path_buf();
    loop {
        let directory = directory(&path).canonicalize()?;
        // A descriptor's link leads to a file that someone has open, perhaps to append to it.
        if directory.starts_with("/proc") || directory == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = directory.join(link),
            Err(_) => return std::path::absolute(path).map(Some),
        }
    }
}

fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Runs `make` on a fresh hidden name beside `target`.
fn hidden<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    let mut builder = tempfile::Builder::new();
    Ok(builder
        .prefix(".codekem-")
        .suffix(".partial")
        .make_in(directory(target), make)?
        .into_parts())
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn options(mode: u32) -> OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    options
}

/// Takes over the old file's owner and permissions, as far as the system allows. If the group
/// cannot be kept, its rights would pass to other people, so the file stays private.
#[cfg_attr(not(unix), allow(unused_variables))]
fn inherit(file: &File, old: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        if fchown(file, None, Some(old.gid())).is_ok() {
            let _ = file.set_permissions(fs::Permissions::from_mode(old.mode() & 0o777));
        }
        let _ = fchown(file, Some(old.uid()), None);
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use super::*;
    use rustix::fs::{AtFlags, CWD, OFlags, linkat};
    use std::os::{fd::AsRawFd, unix::fs::OpenOptionsExt};

    pub fn create(directory: &Path, mode: u32) -> Option<File> {
        let file =
            options(mode).custom_flags(OFlags::TMPFILE.bits() as i32).open(directory).ok()?;
        descriptor(&file).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_: &Path, _: u32) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}

#[test]
fn files_appear_only_on_commit_with_or_without_a_hidden_name() {
    for create_unnamed in [unnamed::create, |_: &Path, _| None] {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("out");
        let start = |text: &str, may_replace| {
            let mut output = Output::open(&path, 0o666, may_replace, create_unnamed).unwrap();
            output.write_all(text.as_bytes()).unwrap();
            output
        };
        let files = || -> Vec<String> {
            let entries = fs::read_dir(&dir).unwrap();
            entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
        };

        drop(start("dropped", true));
        assert!(files().is_empty());
        let loser = start("loses the race", false);
        start("first", true).commit().unwrap();
        assert_eq!(loser.commit().unwrap_err().kind(), ErrorKind::AlreadyExists);
        drop(start("dropped", true));
        assert_eq!(files(), ["first"]);
        start("second", true).commit().unwrap();
        assert_eq!(files(), ["second"]);
    }
}
