//! How a file with a hidden name gets its own on Windows.
#![allow(unsafe_code, reason = "no safe interface marks a file for deletion, or spares a name")]

use super::place;
use super::win32::{check, long_name};
use std::fs::{self, File};
use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_DISPOSITION_INFO, FileDispositionInfo, MOVEFILE_WRITE_THROUGH, MoveFileExW,
    SetFileInformationByHandle,
};

/// Virus scanners and indexers open a file for a moment. These pauses add up to 1.3 seconds.
const PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

/// While it is so marked, nobody can open the file, and Windows deletes it as soon as it is closed,
/// however the process ends.
pub fn mark_for_deletion(file: &File, is_marked: bool) -> io::Result<()> {
    let mark = FILE_DISPOSITION_INFO { DeleteFile: is_marked };
    let (handle, size) = (file.as_raw_handle(), size_of_val(&mark) as u32);
    // SAFETY: the handle is open, and the structure is the one that goes with its class.
    check(unsafe {
        SetFileInformationByHandle(handle, FileDispositionInfo, (&raw const mark).cast(), size)
    })
}

/// Gives `file`, which is at `hidden`, the name `target` in one step.
pub fn rename(file: &File, hidden: &Path, target: &Path, may_replace: bool) -> io::Result<()> {
    // If the mark stays, so does the name: the file cannot be opened to be moved.
    let _ = mark_for_deletion(file, false);
    // A file system need not have saved what was to be deleted.
    let outcome = place::sync(file).and_then(|()| match may_replace {
        true => despite_read_only(target, || patiently(|| fs::rename(hidden, target))),
        false => patiently(|| move_to_free_name(hidden, target)),
    });
    // By now its access list may not let us delete it by name.
    outcome.inspect_err(|_| _ = mark_for_deletion(file, true))
}

fn move_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    let (from, to) = (long_name(from)?, long_name(to)?);
    // SAFETY: both names end in a zero.
    check(unsafe { MoveFileExW(from.as_ptr(), to.as_ptr(), MOVEFILE_WRITE_THROUGH) })
}

/// Nothing replaces a file that is marked read-only. Whichever has the name afterwards gets the mark.
#[allow(clippy::permissions_set_readonly_false, reason = "on Windows, that lets nobody in")]
fn despite_read_only(target: &Path, replace: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let permissions = fs::metadata(target).map(|metadata| metadata.permissions());
    let Some(marked) = permissions.ok().filter(|it| it.readonly()) else { return replace() };
    let mut unmarked = marked.clone();
    unmarked.set_readonly(false);
    fs::set_permissions(target, unmarked)?;
    let outcome = replace();
    let _ = fs::set_permissions(target, marked);
    outcome
}

fn patiently(attempt: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let may_pass = |error: &io::Error| {
        let code = error.raw_os_error().map(|code| code as u32);
        matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
    };
    for pause in PAUSES_MS {
        match attempt() {
            Err(error) if may_pass(&error) => sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    attempt().map_err(|error| match may_pass(&error) {
        true => io::Error::new(
            io::ErrorKind::PermissionDenied,
            "a program has it open, or you may not replace it",
        ),
        false => error,
    })
}
