//! Locks that are only signs to other processes, and stop nobody from reading or writing.

pub use system::{exclusive, release, shared};

#[cfg(not(windows))]
mod system {
    use std::fs::{File, TryLockError};
    use std::io;

    pub fn exclusive(file: &File) -> Result<(), TryLockError> {
        file.try_lock()
    }

    pub fn shared(file: &File) -> Result<(), TryLockError> {
        file.try_lock_shared()
    }

    pub fn release(file: &File) -> io::Result<()> {
        file.unlock()
    }
}

/// Windows enforces its locks. The standard library's cover the whole file, so even a moment's trial
/// could fail the read that feeds our input. These cover one byte that no file reaches.
#[cfg(windows)]
#[allow(unsafe_code, reason = "no safe interface locks a range")]
mod system {
    use crate::disk::win32::check;
    use std::fs::{File, TryLockError};
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{
        LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY, LockFileEx, UnlockFile,
    };
    use windows_sys::Win32::System::IO::{OVERLAPPED, OVERLAPPED_0, OVERLAPPED_0_0};

    /// The upper half of the byte's position.
    const FAR: u32 = 1 << 30;

    pub fn exclusive(file: &File) -> Result<(), TryLockError> {
        lock(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY)
    }

    pub fn shared(file: &File) -> Result<(), TryLockError> {
        lock(file, LOCKFILE_FAIL_IMMEDIATELY)
    }

    pub fn release(file: &File) -> io::Result<()> {
        // SAFETY: the handle is open.
        check(unsafe { UnlockFile(file.as_raw_handle(), 0, FAR, 1, 0) })
    }

    fn lock(file: &File, flags: u32) -> Result<(), TryLockError> {
        let position = OVERLAPPED_0 { Anonymous: OVERLAPPED_0_0 { Offset: 0, OffsetHigh: FAR } };
        let mut request = OVERLAPPED { Anonymous: position, ..Default::default() };
        // SAFETY: the handle is open, and a request that fails at once is over when the call is.
        let status = unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &mut request) };
        check(status).map_err(|error| match error.raw_os_error() {
            Some(code) if code as u32 == ERROR_LOCK_VIOLATION => TryLockError::WouldBlock,
            _ => TryLockError::Error(error),
        })
    }
}
