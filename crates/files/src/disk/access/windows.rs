//! Windows's access lists (DACLs), which are handled here in their text form, SDDL.
//!
//! A private file has its list from the call that creates it. Rights are checked only when a file is
//! opened, so whoever opened it before a later change could read all that is written.
#![allow(unsafe_code, reason = "the standard library knows nothing of access lists")]

use super::Readers;
use crate::disk::place::open_folder;
use crate::disk::win32::{check, long_name, own};
use std::ffi::c_void;
use std::fs::{self, File};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::null_mut;
use std::{io, slice};
use windows_sys::Win32::Foundation::{GENERIC_READ, GENERIC_WRITE, LocalFree};
use windows_sys::Win32::Security::Authorization::{
    ConvertSecurityDescriptorToStringSecurityDescriptorW, ConvertSidToStringSidW,
    ConvertStringSecurityDescriptorToSecurityDescriptorW, GetSecurityInfo, SDDL_REVISION_1,
    SE_FILE_OBJECT,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION as DACL, GetTokenInformation, SECURITY_ATTRIBUTES,
    SetKernelObjectSecurity, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateDirectoryW, CreateFileW, DELETE, FILE_FLAG_OPEN_REPARSE_POINT,
    FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, ReOpenFile, WRITE_DAC,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

const SHARE_ALL: u32 = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Fails if the name is taken. The handle may also delete the file, and change its list.
pub fn create_file(path: &Path, readers: Readers) -> io::Result<File> {
    let private = (readers == Readers::Owner).then(|| parse(&owner_only("", "")?)).transpose()?;
    let (name, attributes) = (long_name(path)?, attributes(private.as_ref()));
    let rights = GENERIC_READ | GENERIC_WRITE | DELETE | WRITE_DAC;
    let flags = FILE_FLAG_OPEN_REPARSE_POINT;
    // SAFETY: the name ends in a zero, the descriptor outlives the call, and the handle is new.
    unsafe {
        own(CreateFileW(
            name.as_ptr(),
            rights,
            SHARE_ALL,
            &attributes,
            CREATE_NEW,
            flags,
            null_mut(),
        ))
    }
}

/// For a file that someone else has made.
pub fn make_private(file: &File) -> io::Result<()> {
    // SAFETY: the first handle is open, and the second is new.
    let file = unsafe { own(ReOpenFile(file.as_raw_handle(), WRITE_DAC, SHARE_ALL, 0)) }?;
    set_list(&file, &owner_only("", "")?)
}

/// Gives a file that only we can open the old one's list. If that fails, it stays as it is.
pub fn inherit_permissions(file: &File, old: &File) {
    if let Ok(list) = list_of(old) {
        let (flags, entries) = split(&list);
        // AI marks a list that follows its folder's, and is only stored together with AR.
        let _ = set_list(file, &format!("{}{entries}", flags.replace("AI", "ARAI")));
    }
}

/// Giving a file away takes a privilege that even an administrator's programs start without.
pub fn inherit_owner(_: &File, _: &File) {}

/// Makes a folder that is its owner's alone, or else shows its names to no more people than `model`.
pub fn create_folder(path: &Path, model: Option<&Path>) -> io::Result<()> {
    let list = model.map(|model| list_of(&open_folder(model)?)).transpose()?.unwrap_or_default();
    let (flags, entries) = split(&list);
    if flags.ends_with("NO_ACCESS_CONTROL") {
        return fs::create_dir(path);
    }
    // Whatever is made in it inherits our entries.
    let descriptor = parse(&owner_only("OICI", entries)?)?;
    let (name, attributes) = (long_name(path)?, attributes(Some(&descriptor)));
    // SAFETY: the name ends in a zero, and the descriptor outlives the call.
    check(unsafe { CreateDirectoryW(name.as_ptr(), &attributes) })
}

/// A descriptor whose list takes nothing from the folder (P). After the entries of `others`, it
/// allows (A) everything (FA) to our user and to the file's owner. Those differ on a server that
/// knows us under another account, and for an administrator's programs.
fn owner_only(inheritance: &str, others: &str) -> io::Result<String> {
    const OWNER: &str = "S-1-3-4";
    let user = user()?;
    Ok(format!("D:P{others}(A;{inheritance};FA;;;{user})(A;{inheritance};FA;;;{OWNER})"))
}

/// A list's flags, and its entries.
fn split(list: &str) -> (&str, &str) {
    list.split_at(list.find('(').unwrap_or(list.len()))
}

/// The identifier (SID) of the user whom this process runs for.
fn user() -> io::Result<String> {
    // The structure is followed by the identifier, which has at most 68 bytes.
    let (mut token, mut room, mut len) = (null_mut(), [0_usize; 32], 0);
    let (size, user, mut text) = (size_of_val(&room) as u32, room.as_mut_ptr(), Local::new());
    // SAFETY: each output has room for its value, and is read only after its call has succeeded.
    unsafe {
        check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        let token = OwnedHandle::from_raw_handle(token);
        check(GetTokenInformation(token.as_raw_handle(), TokenUser, user.cast(), size, &mut len))?;
        check(ConvertSidToStringSidW((*user.cast::<TOKEN_USER>()).User.Sid, &mut text.0))?;
        Ok(text.read())
    }
}

fn list_of(file: &File) -> io::Result<String> {
    let (mut descriptor, mut text) = (Local::new(), Local::new());
    let (handle, sid, acl) = (file.as_raw_handle(), null_mut(), null_mut());
    // SAFETY: the handle is open, and each output is read only after its call has succeeded.
    unsafe {
        match GetSecurityInfo(handle, SE_FILE_OBJECT, DACL, sid, sid, acl, acl, &mut descriptor.0) {
            0 => {}
            code => return Err(io::Error::from_raw_os_error(code as i32)),
        }
        check(ConvertSecurityDescriptorToStringSecurityDescriptorW(
            descriptor.0,
            SDDL_REVISION_1,
            DACL,
            &mut text.0,
            null_mut(),
        ))?;
        Ok(text.read())
    }
}

/// Stores exactly this list. `SetSecurityInfo` would add the entries that the folder has today, to a
/// file that may have been moved in from a more private one.
fn set_list(file: &File, text: &str) -> io::Result<()> {
    let descriptor = parse(text)?;
    // SAFETY: the handle is open, and the descriptor outlives the call.
    check(unsafe { SetKernelObjectSecurity(file.as_raw_handle(), DACL, descriptor.0) })
}

fn parse(text: &str) -> io::Result<Local<c_void>> {
    let (text, mut descriptor) = (Vec::from_iter(text.encode_utf16().chain([0])), Local::new());
    // SAFETY: the text ends in a zero, and the output has room for a pointer.
    check(unsafe {
        ConvertStringSecurityDescriptorToSecurityDescriptorW(
            text.as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor.0,
            null_mut(),
        )
    })?;
    Ok(descriptor)
}

fn attributes(descriptor: Option<&Local<c_void>>) -> SECURITY_ATTRIBUTES {
    SECURITY_ATTRIBUTES {
        nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
        lpSecurityDescriptor: descriptor.map_or(null_mut(), |it| it.0),
        bInheritHandle: 0,
    }
}

/// Null, or memory that Windows has allocated for a result.
struct Local<T>(*mut T);

impl<T> Local<T> {
    fn new() -> Self {
        Self(null_mut())
    }
}

impl Local<u16> {
    /// # Safety
    /// It must hold a text that ends in a zero.
    unsafe fn read(&self) -> String {
        // SAFETY: nothing is read beyond the zero.
        unsafe {
            let len = (0..).take_while(|&at| *self.0.add(at) != 0).count();
            String::from_utf16_lossy(slice::from_raw_parts(self.0, len))
        }
    }
}

impl<T> Drop for Local<T> {
    fn drop(&mut self) {
        // SAFETY: it is null or from `LocalAlloc`, and nothing else frees it.
        unsafe { LocalFree(self.0.cast()) };
    }
}

/// Wine stores only an outline of a list, so this looks at what Windows is given.
#[test]
fn a_private_list_is_protected_and_names_only_the_user_and_the_owner() {
    use windows_sys::Win32::Security::{
        GetSecurityDescriptorControl, GetSecurityDescriptorDacl, SE_DACL_PROTECTED,
    };
    let descriptor = parse(&owner_only("", "").unwrap()).unwrap();
    let (mut control, mut list, mut is_present) = (0, null_mut(), 0);
    // SAFETY: the descriptor holds the list, and outlives its use.
    let entries = unsafe {
        check(GetSecurityDescriptorControl(descriptor.0, &mut control, &mut 0)).unwrap();
        check(GetSecurityDescriptorDacl(descriptor.0, &mut is_present, &mut list, &mut 0)).unwrap();
        list.as_ref().map(|list| list.AceCount)
    };
    assert_eq!((control & SE_DACL_PROTECTED, is_present, entries), (SE_DACL_PROTECTED, 1, Some(2)));
    assert!(user().unwrap().starts_with("S-1-5-"));
}
