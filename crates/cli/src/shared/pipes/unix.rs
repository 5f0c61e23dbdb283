//! Pipes on Unix.

use super::MOMENT;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fs::File;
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
