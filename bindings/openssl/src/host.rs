//! The functions that OpenSSL lends us. We call no other, so one build loads into every release.

use crate::abi::{Function, Item};
use crate::boundary::Result;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::transmute_copy;
use std::ptr;

/// `OSSL_CORE_HANDLE`.
pub type Handle = *const c_void;
/// `OSSL_CORE_BIO`.
pub type Stream = *mut c_void;

const REASON: u32 = 1;
pub const REASONS: &[Item] = &[
    Item { id: REASON, text: c"codekem cannot go on".as_ptr() },
    Item { id: 0, text: ptr::null() },
];

type Text = *const c_char;

#[derive(Clone, Copy)]
pub struct Host {
    handle: Handle,
    new_error: unsafe extern "C" fn(Handle),
    set_error: unsafe extern "C" fn(Handle, reason: u32, format: Text, arguments: *mut c_void),
    create_object: unsafe extern "C" fn(Handle, oid: Text, short: Text, long: Text) -> c_int,
    read: unsafe extern "C" fn(Stream, *mut u8, usize, done: *mut usize) -> c_int,
    write: unsafe extern "C" fn(Stream, *const u8, usize, done: *mut usize) -> c_int,
}

/// The function with this number, as the pointer type `F`.
unsafe fn find<F>(functions: *const Function, id: c_int) -> Option<F> {
    let mut all = (0..).map(|i| unsafe { *functions.add(i) }).take_while(|it| it.id != 0);
    all.find(|it| it.id == id && !it.address.is_null())
        .map(|it| unsafe { transmute_copy(&it.address) })
}

impl Host {
    pub unsafe fn new(handle: Handle, functions: *const Function) -> Option<Self> {
        const NEW_ERROR: c_int = 5;
        const VSET_ERROR: c_int = 7;
        const OBJ_CREATE: c_int = 12;
        const BIO_READ_EX: c_int = 42;
        const BIO_WRITE_EX: c_int = 43;
        unsafe {
            Some(Self {
                handle,
                new_error: find(functions, NEW_ERROR)?,
                set_error: find(functions, VSET_ERROR)?,
                create_object: find(functions, OBJ_CREATE)?,
                read: find(functions, BIO_READ_EX)?,
                write: find(functions, BIO_WRITE_EX)?,
            })
        }
    }

    /// Puts an error on this thread's queue.
    pub fn report(&self, cause: &str) {
        let format = CString::new(cause.replace('%', "%%").replace('\0', "")).unwrap_or_default();
        // Stable Rust cannot make a `va_list`, and this format reads nothing from one. On every
        // system it is passed as a pointer, at most to 32 bytes that the callee may copy.
        let mut arguments = [0u64; 4];
        unsafe {
            (self.new_error)(self.handle);
            (self.set_error)(self.handle, REASON, format.as_ptr(), arguments.as_mut_ptr().cast());
        }
    }

    /// Lets OpenSSL show a name for an OID. It also needs one to read a key whose OID is long.
    pub fn name_oid(&self, oid: &CStr, name: &CStr) -> Result {
        match unsafe {
            (self.create_object)(self.handle, oid.as_ptr(), name.as_ptr(), name.as_ptr())
        } {
            0 => Err(format!("another OID already has the name {name:?}").into()),
            _ => Ok(()),
        }
    }

    /// Fills a buffer, and says whether the stream had enough for that.
    pub unsafe fn read_exact(&self, stream: Stream, mut buffer: &mut [u8]) -> bool {
        while !buffer.is_empty() {
            let mut done = 0;
            let status =
                unsafe { (self.read)(stream, buffer.as_mut_ptr(), buffer.len(), &mut done) };
            if status == 0 || done == 0 {
                return false;
            }
            buffer = &mut buffer[done..];
        }
        true
    }

    pub unsafe fn write_all(&self, stream: Stream, mut bytes: &[u8]) -> Result {
        while !bytes.is_empty() {
            let mut done = 0;
            let status = unsafe { (self.write)(stream, bytes.as_ptr(), bytes.len(), &mut done) };
            if status == 0 || done == 0 {
                return Err("cannot write the key".into());
            }
            bytes = &bytes[done..];
        }
        Ok(())
    }
}
