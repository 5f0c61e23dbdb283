//! What stands between OpenSSL's calls and safe code.

use crate::host::Host;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Gives a panic's text as an error.
fn caught<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(format!("internal error in codekem: {text}").into())
    })
}

/// Each of these runs the body of an entry point. An error or a panic goes on OpenSSL's queue, and
/// gives the value that means failure.
impl Host {
    fn guard<T>(&self, body: impl FnOnce() -> Result<T>) -> Option<T> {
        caught(body).map_err(|error| self.report(&error.to_string())).ok()
    }

    pub fn status(&self, body: impl FnOnce() -> Result) -> c_int {
        self.guard(body).is_some().into()
    }

    /// For a question, to which no is not an error.
    pub fn answer(&self, body: impl FnOnce() -> Result<bool>) -> c_int {
        self.guard(body).unwrap_or(false).into()
    }

    /// For a new object, which OpenSSL will give to [`free`].
    pub fn object<T>(&self, body: impl FnOnce() -> Result<T>) -> *mut T {
        self.guard(|| body().map(Box::new)).map_or(ptr::null_mut(), Box::into_raw)
    }
}

pub unsafe extern "C" fn free<T>(object: *mut T) {
    if !object.is_null() {
        drop(unsafe { Box::from_raw(object) });
    }
}

/// The caller's bytes.
pub unsafe fn input<'a>(start: *const u8, len: usize) -> Result<&'a [u8]> {
    match len {
        0 => Ok(&[]),
        _ if start.is_null() || len > isize::MAX as usize => Err("an input is missing".into()),
        _ => Ok(unsafe { slice::from_raw_parts(start, len) }),
    }
}

/// The caller's buffer, which comes with a length that goes in as its room and out as its use. It
/// may be uninitialised or overlap an input, so it never becomes a slice.
pub struct Output {
    start: *mut u8,
    len: *mut usize,
}

impl Output {
    pub unsafe fn new(start: *mut u8, len: *mut usize) -> Self {
        Self { start, len }
    }

    /// Whether the caller asks only for the length.
    pub fn is_query(&self) -> bool {
        self.start.is_null()
    }

    pub fn set_len(&self, len: usize) {
        if !self.len.is_null() {
            unsafe { self.len.write(len) };
        }
    }

    /// A caller who gives no length vouches for the room, as with OpenSSL's own KEMs.
    pub fn require_room(&self, what: &str, needed: usize) -> Result {
        let room = match (self.start.is_null(), self.len.is_null()) {
            (true, _) => 0,
            (false, true) => needed,
            (false, false) => unsafe { self.len.read() },
        };
        match room >= needed {
            true => Ok(()),
            false => {
                Err(format!("the {what} needs {needed} bytes, but has room for {room}").into())
            }
        }
    }

    pub fn fill(&self, what: &str, bytes: &[u8]) -> Result {
        self.require_room(what, bytes.len())?;
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.start, bytes.len()) };
        self.set_len(bytes.len());
        Ok(())
    }
}

#[test]
fn a_panic_becomes_an_error() {
    let error = caught::<()>(|| panic!("number {}", std::hint::black_box(7))).unwrap_err();
    assert_eq!(error.to_string(), "internal error in codekem: number 7");
}
