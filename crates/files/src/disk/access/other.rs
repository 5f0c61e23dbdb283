//! A system that has no owners, such as bare WebAssembly. Nothing could be kept private there, so
//! nothing is made.

use super::Readers;
use std::fs::File;
use std::io::{self, ErrorKind::Unsupported};
use std::path::Path;

pub fn create_file(_: &Path, _: Readers) -> io::Result<File> {
    Err(Unsupported.into())
}

pub fn create_folder(_: &Path, _: Option<&Path>) -> io::Result<()> {
    Err(Unsupported.into())
}

pub fn make_private(_: &File) -> io::Result<()> {
    Err(Unsupported.into())
}

pub fn inherit_permissions(_: &File, _: &File) {}

pub fn inherit_owner(_: &File, _: &File) {}
