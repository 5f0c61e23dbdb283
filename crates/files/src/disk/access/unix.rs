//! Permission bits, with whatever ACL the system has beside them.

use super::{Readers, acl};
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

pub fn options(readers: Readers) -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).mode(if readers == Readers::Owner { 0o600 } else { 0o666 });
    options
}

/// Fails if the name is taken.
pub fn create_file(path: &Path, readers: Readers) -> io::Result<File> {
    let file = options(readers).create_new(true).open(path)?;
    if readers == Readers::Owner {
        acl::obey_mode(&file).inspect_err(|_| _ = fs::remove_file(path))?;
    }
    Ok(file)
}

/// For a file that someone else has made.
pub fn make_private(file: &File) -> io::Result<()> {
    let mode = file.metadata()?.permissions().mode();
    if mode & 0o077 != 0 {
        file.set_permissions(PermissionsExt::from_mode(mode & 0o700))?;
    }
    acl::obey_mode(file)
}

/// Gives a file that only we can open the old one's group, ACL and permission bits. If the group or
/// the ACL cannot be kept, the bits would pass to other people, so the file stays as it is.
pub fn inherit_permissions(file: &File, old: &File) {
    if let Ok(metadata) = old.metadata()
        && fchown(file, None, Some(metadata.gid())).is_ok()
        && acl::copy(file, old).is_ok()
    {
        let _ = file.set_permissions(PermissionsExt::from_mode(metadata.mode() & 0o777));
    }
}

/// Only root can give a file away.
pub fn inherit_owner(file: &File, old: &File) {
    if let Ok(metadata) = old.metadata() {
        let _ = fchown(file, Some(metadata.uid()), None);
    }
}

/// Makes a folder that is its owner's alone, or else shows its names to no more people than `model`.
pub fn create_folder(path: &Path, model: Option<&Path>) -> io::Result<()> {
    let create_private = || {
        DirBuilder::new().mode(0o700).create(path)?;
        let folder = File::open(path)?;
        acl::obey_mode(&folder).map(|()| folder)
    };
    let Some(model) = model else { return create_private().map(drop) };
    let mode = model.metadata()?.permissions().mode();
    if mode & 0o055 == 0o055 {
        return DirBuilder::new().mode(mode & 0o777 | 0o700).create(path);
    }
    let folder = create_private()?;
    inherit_permissions(&folder, &File::open(model)?);
    // We must be able to fill it.
    let mode = folder.metadata()?.permissions().mode();
    if mode & 0o700 == 0o700 {
        Ok(())
    } else {
        folder.set_permissions(PermissionsExt::from_mode(mode | 0o700))
    }
}
