//! What the guards on pipelines need from the system.

use std::fs::File;
use std::time::Duration;

/// How long the command at a pipe's other end gets to start.
const MOMENT: Duration = Duration::from_millis(100);

pub use system::*;

#[cfg(unix)]
mod system {
    use super::*;
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use std::os::unix::fs::FileTypeExt;

    pub fn is_pipe(file: &File) -> bool {
        file.metadata().is_ok_and(|it| it.file_type().is_fifo() || it.file_type().is_socket())
    }

    pub fn wait_for_writer(input: &File) {
        let moment = Timespec::try_from(MOMENT).ok();
        let _ = poll(&mut [PollFd::new(input, PollFlags::IN)], moment.as_ref());
    }

    /// A signal reaches all the commands of a pipeline at once.
    pub fn wait_for_interruption(_: &File) {}

    /// Gives whether it could.
    pub fn close_stdout() -> bool {
        File::open("/dev/null").is_ok_and(|null| rustix::stdio::dup2_stdout(null).is_ok())
    }
}

#[cfg(windows)]
mod system {
    use super::*;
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
}
