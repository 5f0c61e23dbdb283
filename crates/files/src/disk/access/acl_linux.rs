//! Linux's ACLs, which are extended attributes.

use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
use rustix::io::Errno;
use std::fs::File;
use std::io;

/// Under an ACL the group's bits are a mask, and mean something else without it. An ACL that the
/// new file got from its folder must go, or those bits would wake its entries.
pub fn copy(file: &File, old: &File) -> io::Result<()> {
    // Room for 500 entries. A longer list is an error, and so leaves the file private.
    let mut acl = [0; 4096];
    for name in ["system.posix_acl_access", "system.nfs4_acl"] {
        match fgetxattr(old, name, &mut acl) {
            Ok(len) => fsetxattr(file, name, &acl[..len], XattrFlags::empty())?,
            Err(Errno::NODATA) => match fremovexattr(file, name) {
                Ok(()) | Err(Errno::NODATA) => {}
                Err(error) => return Err(error.into()),
            },
            Err(Errno::NOTSUP) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

/// A mode without the group's bits already masks every entry.
pub fn obey_mode(_: &File) -> io::Result<()> {
    Ok(())
}
