//! Pipes on Windows.

use super::MOMENT;
use std::fs::File;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};

pub fn is_pipe(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|kind| kind.is_pipe())
}

pub fn wait_for_writer(input: &File) {
    if is_pipe(input) {
        std::thread::sleep(MOMENT);
    }
}

/// Ctrl-C reaches one process after another. The input may have ended only because its writer
/// got it first.
pub fn wait_for_interruption(input: &File) {
    wait_for_writer(input);
}

/// Gives whether it could.
#[allow(unsafe_code, reason = "no safe interface closes a standard stream")]
pub fn close_stdout() -> bool {
    let handle = std::io::stdout().as_raw_handle();
    // SAFETY: once it is no longer the standard stream, nothing else refers to the handle.
    unsafe {
        let is_ours = !handle.is_null()
            && handle != std::io::stderr().as_raw_handle()
            && SetStdHandle(STD_OUTPUT_HANDLE, std::ptr::null_mut()) != 0;
        is_ours.then(|| drop(OwnedHandle::from_raw_handle(handle))).is_some()
    }
}
