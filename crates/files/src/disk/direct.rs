//! Output to what is already open, and cannot be replaced.

use super::access::make_private;
use super::{Access, Holds, regular};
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
        let metadata = regular(&file)?;
        let is_exposed = access != Access::Public && metadata.is_some();
        let is_new =
            metadata.is_some_and(|it| it.len() == 0 && it.created().ok() == it.modified().ok());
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
