//! What both programs do before anything else, and their standard streams.

use std::fs::File;
use std::io;

/// Keeps keys and plaintext out of core dumps.
pub fn forbid_core_dumps() -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        // Linux ignores that limit when it pipes the dump to a program, such as systemd's.
        #[cfg(target_os = "linux")]
        rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?;
    }
    #[cfg(windows)]
    #[allow(unsafe_code, reason = "no safe interface turns Windows Error Reporting off")]
    {
        use windows_sys::Win32::System::Diagnostics::Debug::{
            GetErrorMode, SEM_NOGPFAULTERRORBOX, SetErrorMode,
        };
        // SAFETY: neither call touches our memory.
        unsafe { SetErrorMode(GetErrorMode() | SEM_NOGPFAULTERRORBOX) };
    }
    Ok(())
}

/// Standard input without the standard library's buffer, which keeps a copy of secrets.
pub fn stdin() -> io::Result<File> {
    duplicate(io::stdin())
}

/// Standard output without the standard library's buffer, and without its habit of taking a closed
/// stream for a successful write.
pub fn stdout() -> io::Result<File> {
    duplicate(io::stdout())
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    use std::os::fd::AsRawFd;
    if closed::was_closed(stream.as_fd().as_raw_fd()) {
        return Err(io::Error::other("it is closed"));
    }
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    use std::os::windows::io::AsRawHandle;
    if stream.as_handle().as_raw_handle().is_null() {
        return Err(io::Error::other("it is closed"));
    }
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Before `main`, Rust's runtime puts `/dev/null` in the place of a closed stream, which then passes
/// for an empty input or a successful output. So this runs earlier still, and opens it for the
/// wrong direction.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe interface runs before the runtime")]
mod closed {
    use std::ffi::c_int;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static WAS_CLOSED: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];

    #[used]
    #[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
    #[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
    static AT_START: extern "C" fn() = plug;

    extern "C" fn plug() {
        for (stream, wrong_direction) in (0..).zip([libc::O_WRONLY, libc::O_RDONLY, libc::O_RDONLY])
        {
            // SAFETY: neither call touches memory of ours, but to read a constant text. `open`
            // takes the lowest free number, which is the stream's.
            unsafe {
                if libc::fcntl(stream, libc::F_GETFD) == -1 {
                    WAS_CLOSED[stream as usize].store(true, Relaxed);
                    libc::open(c"/dev/null".as_ptr(), wrong_direction);
                }
            }
        }
    }

    pub fn was_closed(stream: c_int) -> bool {
        WAS_CLOSED.get(stream as usize).is_some_and(|flag| flag.load(Relaxed))
    }
}
