//! Output to what is already open, and cannot be replaced.

use super::{Access, Holds};
use crate::wiped::WipedBytes;
use std::fs::File;
use std::io::{self, IoSlice, Write};

pub struct Direct {
    pub file: File,
    /// Whether the first write may hold a secret, and others can read the file.
    is_exposed: bool,
}

impl Direct {
    /// The shell makes a file that anyone may read. If it has just done so for a secret, the file
    /// becomes its owner's alone. So does any that gets a secret key.
    pub fn new(file: File, access: Access) -> io::Result<Self> {
        let metadata = file.metadata()?;
        let is_exposed = access != Access::Public && metadata.is_file();
        let is_new = metadata.len() == 0 && metadata.created().ok() == metadata.modified().ok();
        if is_exposed && access == Access::Owner {
            make_private(&file)?;
        } else if is_exposed && is_new {
            // Someone else's file is theirs to look after.
            let _ = make_private(&file);
        }
        Ok(Self { file, is_exposed })
    }

    pub fn write(&mut self, pieces: &[IoSlice]) -> io::Result<usize> {
        if let (true, Some(first)) = (self.is_exposed, pieces.first()) {
            if Holds::of(WipedBytes::from(&**first)).may_be_key() {
                make_private(&self.file)?;
            }
            self.is_exposed = false;
        }
        self.file.write_vectored(pieces)
    }
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn make_private(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = file.metadata()?.permissions().mode();
        if mode & 0o077 != 0 {
            file.set_permissions(PermissionsExt::from_mode(mode & 0o700))?;
        }
    }
    Ok(())
}
