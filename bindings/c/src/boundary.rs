//! What stands between C's pointers and safe code.

use crate::status::{Result, Status};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

/// Runs the body of an entry point. A panic becomes a status.
///
/// The library clears the stack that it uses. `STACK` covers the frames above those, where moving
/// a secret leaves copies of it.
pub(crate) fn guard<const STACK: usize>(body: impl FnOnce() -> Result) -> Status {
    codekem_arch::scrubbed::<STACK, _>(|| match catch_unwind(AssertUnwindSafe(body)) {
        Ok(result) => result.err().unwrap_or(Status::Ok),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Status::ErrorInternal.because(format_args!("internal error in codekem: {text}"))
        }
    })
}

pub(crate) fn null(what: &str) -> Status {
    Status::ErrorNull.because(format_args!("the pointer to the {what} is null"))
}

pub(crate) fn check_len(what: &str, actual: usize, expected: usize) -> Result {
    if actual == expected {
        return Ok(());
    }
    let cause = format_args!("the {what} should have {expected} bytes, but has {actual}");
    Err(Status::ErrorLength.because(cause))
}

/// Refuses what no buffer can be: null but not empty, or of a length that was negative.
fn check_buffer(what: &str, start: *const u8, len: usize) -> Result {
    if start.is_null() && len != 0 {
        return Err(null(what));
    }
    if len > isize::MAX as usize || start.addr().checked_add(len).is_none() {
        return Err(Status::ErrorLength.because(format_args!("the {what} cannot have {len} bytes")));
    }
    Ok(())
}

/// The caller's bytes. The slice must be out of use before any output is written.
pub(crate) unsafe fn input<'a>(what: &str, start: *const u8, len: usize) -> Result<&'a [u8]> {
    check_buffer(what, start, len)?;
    Ok(if len == 0 { &[] } else { unsafe { slice::from_raw_parts(start, len) } })
}

/// The caller's buffer. It may be uninitialised or overlap an input, so it never becomes a slice.
pub(crate) struct Output {
    what: &'static str,
    start: *mut u8,
    len: usize,
    zero_on_drop: bool,
}

impl Output {
    /// A buffer that may be longer than its contents.
    pub unsafe fn new(what: &'static str, start: *mut u8, len: usize) -> Result<Self> {
        check_buffer(what, start, len)?;
        Ok(Self { what, start, len, zero_on_drop: false })
    }

    /// A buffer of just the `expected` length.
    pub unsafe fn exact(
        what: &'static str,
        start: *mut u8,
        len: usize,
        expected: usize,
    ) -> Result<Self> {
        let output = unsafe { Self::new(what, start, len) }?;
        check_len(what, len, expected)?;
        Ok(output)
    }

    /// Zeroes the buffer unless it gets filled, so that no older secret passes for the result.
    pub fn secret(mut self) -> Self {
        self.zero_on_drop = true;
        self
    }

    /// Refuses two outputs that share a byte, since one could put a secret into the other.
    pub fn check_apart(&self, other: &Self) -> Result {
        let ends_before = |a: &Self, b: &Self| a.start.addr() + a.len <= b.start.addr();
        if ends_before(self, other) || ends_before(other, self) {
            return Ok(());
        }
        let cause = format_args!("the {} overlaps the {}", self.what, other.what);
        Err(Status::ErrorOverlap.because(cause))
    }

    pub fn check_room(&self, needed: usize) -> Result {
        check_len(self.what, self.len.min(needed), needed)
    }

    /// Copies in bytes of our own, or the bytes of other items.
    pub fn fill<T: Copy>(mut self, items: &[T]) -> Result {
        self.check_room(size_of_val(items))?;
        // A copy of no bytes may have a null pointer.
        unsafe { ptr::copy_nonoverlapping(items.as_ptr().cast(), self.start, size_of_val(items)) };
        self.zero_on_drop = false;
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.zero_on_drop {
            unsafe { self.start.write_bytes(0, self.len) };
        }
    }
}

/// Stores the result of `make` for the caller, or `on_failure` if it fails or panics.
pub(crate) unsafe fn store<T: Copy>(
    what: &str,
    out: *mut T,
    on_failure: T,
    make: impl FnOnce() -> Result<T>,
) -> Result {
    struct Pending<T: Copy>(*mut T, T);
    impl<T: Copy> Drop for Pending<T> {
        fn drop(&mut self) {
            unsafe { self.0.write_unaligned(self.1) };
        }
    }
    if out.is_null() {
        return Err(null(what));
    }
    let mut pending = Pending(out, on_failure);
    pending.1 = make()?;
    drop(pending);
    Ok(())
}

pub(crate) unsafe fn handle<'a, T>(what: &str, handle: *const T) -> Result<&'a T> {
    assert!(handle.is_aligned(), "the pointer to the {what} is not a handle");
    unsafe { handle.as_ref() }.ok_or_else(|| null(what))
}
