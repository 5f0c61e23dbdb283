//! What our calls to Windows have in common.

use super::folder_of;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{HandleOrInvalid, OwnedHandle, RawHandle};
use std::path::Path;

/// The outcome of a call that gives zero when it fails.
pub fn check(status: i32) -> io::Result<()> {
    if status == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// The handle must be what a call that opens a file has just given.
#[allow(unsafe_code)]
pub unsafe fn own(handle: RawHandle) -> io::Result<File> {
    // SAFETY: it is invalid, or open and nobody else's.
    let handle = OwnedHandle::try_from(unsafe { HandleOrInvalid::from_raw_handle(handle) });
    handle.map(File::from).map_err(|_| io::Error::last_os_error())
}

/// A name in a folder that exists, in the form that may be longer than 260 characters. It ends in
/// its only zero.
pub fn long_name(path: &Path) -> io::Result<Vec<u16>> {
    let name = path.file_name().filter(|name| !name.as_encoded_bytes().contains(&0));
    let path = folder_of(path).canonicalize()?.join(name.ok_or(ErrorKind::InvalidFilename)?);
    Ok(path.as_os_str().encode_wide().chain([0]).collect())
}
