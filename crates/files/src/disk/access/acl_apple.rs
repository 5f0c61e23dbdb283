//! Apple's ACLs. They come before the permission bits, so an entry that a file gets from its folder
//! lets people in whatever the mode.
#![allow(unsafe_code, reason = "only the C library reads and writes them")]

use rustix::io::Errno;
use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::ptr::NonNull;

unsafe extern "C" {
    safe fn acl_init(count: c_int) -> Option<NonNull<c_void>>;
    safe fn acl_get_fd(descriptor: c_int) -> Option<NonNull<c_void>>;
    fn acl_set_fd(descriptor: c_int, acl: NonNull<c_void>) -> c_int;
    fn acl_free(acl: NonNull<c_void>) -> c_int;
}

struct Acl(NonNull<c_void>);

impl Acl {
    fn of(file: &File) -> io::Result<Option<Self>> {
        if let Some(acl) = acl_get_fd(file.as_raw_fd()) {
            return Ok(Some(Self(acl)));
        }
        let error = io::Error::last_os_error();
        match Errno::from_io_error(&error) {
            // The file has none, or its file system.
            Some(Errno::NOENT | Errno::NOTSUP | Errno::OPNOTSUPP) => Ok(None),
            _ => Err(error),
        }
    }

    fn give_to(&self, file: &File) -> io::Result<()> {
        // SAFETY: the list is the C library's, and lives until we drop it.
        let status = unsafe { acl_set_fd(file.as_raw_fd(), self.0) };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

impl Drop for Acl {
    fn drop(&mut self) {
        // SAFETY: the list is the C library's, and nothing else frees it.
        unsafe { acl_free(self.0) };
    }
}

pub fn copy(file: &File, old: &File) -> io::Result<()> {
    Acl::of(old)?.map_or_else(|| obey_mode(file), |acl| acl.give_to(file))
}

/// Removes every entry.
pub fn obey_mode(file: &File) -> io::Result<()> {
    match Acl::of(file)? {
        Some(_) => Acl(acl_init(0).ok_or_else(io::Error::last_os_error)?).give_to(file),
        None => Ok(()),
    }
}
