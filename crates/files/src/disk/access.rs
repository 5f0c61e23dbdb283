//! Who may read a file that we write.

use std::fs::{DirBuilder, File};
use std::io;
use std::path::Path;

pub const OWNER_ONLY: u32 = 0o600;
/// The umask, or the folder's default ACL, takes from this.
pub const ORDINARY: u32 = 0o666;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// A new file is an ordinary one. One that replaces another takes over its permissions.
    Public,
    /// A new file is its owner's alone. So is a secret key, and what replaces an encrypted file,
    /// whose permissions were never meant for plaintext. Otherwise as `Public`.
    Private,
    /// `Public` if what is written turns out to be an encrypted file, and `Private` if not.
    ByContents,
    /// Always the owner's alone.
    Owner,
}

/// Gives a file that only we can open the old one's group, ACL and permission bits. If the group or
/// the ACL cannot be kept, the bits would pass to other people, so the file stays as it is.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn inherit_permissions(file: &File, old: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        if let Ok(metadata) = old.metadata()
            && fchown(file, None, Some(metadata.gid())).is_ok()
            && copy_acl(file, old).is_ok()
        {
            let _ = file.set_permissions(PermissionsExt::from_mode(metadata.mode() & 0o777));
        }
    }
}

/// Only root can give a file away.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn inherit_owner(file: &File, old: &File) {
    #[cfg(unix)]
    if let Ok(metadata) = old.metadata() {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(metadata.uid()), None);
    }
}

/// Under an ACL the group's bits are a mask, and mean something else without it. An ACL that the
/// new file got from its folder must go, or those bits would wake its entries.
#[cfg(target_os = "linux")]
fn copy_acl(file: &File, old: &File) -> rustix::io::Result<()> {
    use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
    use rustix::io::Errno;
    // Room for 500 entries. A longer list is an error, and so leaves the file private.
    let mut acl = [0; 4096];
    for name in ["system.posix_acl_access", "system.nfs4_acl"] {
        match fgetxattr(old, name, &mut acl) {
            Ok(len) => fsetxattr(file, name, &acl[..len], XattrFlags::empty())?,
            Err(Errno::NODATA) => match fremovexattr(file, name) {
                Ok(()) | Err(Errno::NODATA) => {}
                Err(error) => return Err(error),
            },
            Err(Errno::NOTSUP) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

#[cfg(all(unix, not(target_os = "linux")))]
fn copy_acl(_: &File, _: &File) -> Result<(), ()> {
    Ok(())
}

/// Makes a folder that is its owner's alone, or else shows its names to no more people than `model`.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn create_folder(path: &Path, model: Option<&Path>) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
        let Some(model) = model else { return DirBuilder::new().mode(0o700).create(path) };
        let mode = model.metadata()?.permissions().mode();
        if mode & 0o055 == 0o055 {
            return DirBuilder::new().mode(mode & 0o777 | 0o700).create(path);
        }
        DirBuilder::new().mode(0o700).create(path)?;
        let folder = File::open(path)?;
        inherit_permissions(&folder, &File::open(model)?);
        // We must be able to fill it.
        let mode = folder.metadata()?.permissions().mode();
        if mode & 0o700 == 0o700 {
            Ok(())
        } else {
            folder.set_permissions(PermissionsExt::from_mode(mode | 0o700))
        }
    }
    #[cfg(not(unix))]
    DirBuilder::new().create(path)
}
