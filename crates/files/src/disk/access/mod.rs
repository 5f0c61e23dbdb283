//! Who may read a file that we write.

#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "acl_linux.rs")]
#[cfg_attr(target_vendor = "apple", path = "acl_apple.rs")]
#[cfg_attr(not(any(target_os = "linux", target_vendor = "apple")), path = "acl_unknown.rs")]
mod acl;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(unix, windows)), path = "other.rs")]
mod system;

pub use system::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// A new file is an ordinary one. One that replaces another takes over its permissions.
    Public,
    /// A new file is its owner's alone. So is a secret key, and what replaces an encrypted file,
    /// whose permissions were never meant for plaintext. Otherwise as `Public`.
    Private,
    /// `Public` if what is written turns out to be an encrypted file, and `Private` if not.
    ByContents,
    /// Always the owner's alone.
    Owner,
}

/// Who may open a file from the moment that it exists.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Owner,
    /// Those whom the umask, or the folder's ACL, lets in.
    Ordinary,
}
