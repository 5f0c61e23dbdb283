//! A Unix whose ACLs we cannot read.

use std::fs::File;
use std::io;

/// The old file's bits may mean something else without its ACL, so the new one stays private.
pub fn copy(_: &File, _: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// In POSIX's ACLs, a mode without the group's bits masks every entry.
pub fn obey_mode(_: &File) -> io::Result<()> {
    Ok(())
}
