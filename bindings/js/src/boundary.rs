//! The calling convention, whose other side is `lib/machine.ts`. Every operation takes a list of
//! byte strings and gives another, and both lists are wiped afterwards.

#![allow(unsafe_code)]

use crate::error::{Failure, Result};
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// Unlike `Zeroizing`, it is wiped at the speed of `memset`.
pub struct Bytes(pub Vec<u8>);

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        self.0.resize(self.0.capacity(), 0);
        codekem_arch::wipe(&mut self.0);
    }
}

thread_local! {
    /// The arguments, and after the call its results.
    static VALUES: RefCell<Vec<Bytes>> = const { RefCell::new(Vec::new()) };
}

/// Exports functions from their arguments to their results. JavaScript gets 1 for success. After a
/// failure, the results are its code and its text.
macro_rules! export {
    ($($name:ident)*) => {
        #[allow(unsafe_code)]
        mod exported {$(
            #[unsafe(no_mangle)]
            extern "C" fn $name() -> bool {
                crate::boundary::run(super::$name)
            }
        )*}
    };
}

pub fn run(operation: fn(&[Bytes]) -> Result<Vec<Bytes>>) -> bool {
    // Keys and secrets move through frames that the library does not clear.
    let outcome = codekem_arch::scrubbed::<{ 64 << 10 }, _>(|| operation(&VALUES.take()));
    let is_ok = outcome.is_ok();
    VALUES.set(outcome.unwrap_or_else(|Failure { code, cause }| vec![copy(code), copy(cause)]));
    is_ok
}

/// The arguments, of which there must be `N`.
pub fn exactly<const N: usize>(arguments: &[Bytes]) -> [&[u8]; N] {
    <&[Bytes; N]>::try_from(arguments)
        .expect("the package passes them all")
        .each_ref()
        .map(|it| &it[..])
}

/// An argument that was a string.
pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("JavaScript encodes UTF-8")
}

pub fn copy(bytes: impl AsRef<[u8]>) -> Bytes {
    Bytes(bytes.as_ref().to_vec())
}

/// A buffer of a size that the caller chose. A lack of memory is an error, and no trap.
pub fn zeroed(len: usize) -> Result<Bytes> {
    let mut bytes = Vec::new();
    let cause = || format!("WebAssembly has no room for {len} bytes");
    bytes.try_reserve_exact(len).map_err(|_| Failure { code: "memory", cause: cause() })?;
    bytes.resize(len, 0);
    Ok(Bytes(bytes))
}

/// Adds an argument, and gives the place for its bytes, or null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn add_value(len: usize) -> *mut u8 {
    let Ok(mut bytes) = zeroed(len) else { return std::ptr::null_mut() };
    let start = bytes.as_mut_ptr();
    VALUES.with_borrow_mut(|values| values.push(bytes));
    start
}

#[unsafe(no_mangle)]
extern "C" fn count_values() -> usize {
    VALUES.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn start_of_value(index: usize) -> *const u8 {
    VALUES.with_borrow(|values| values[index].as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn length_of_value(index: usize) -> usize {
    VALUES.with_borrow(|values| values[index].len())
}

#[unsafe(no_mangle)]
extern "C" fn wipe_values() {
    VALUES.take();
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn fill_randomly(start: *mut u8, len: usize) -> bool;
}

/// What `getrandom` calls, as a flag of `cargo xtask js` tells it to.
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(
    start: *mut u8,
    len: usize,
) -> std::result::Result<(), getrandom::Error> {
    // SAFETY: `getrandom` passes memory that may be written.
    unsafe { fill_randomly(start, len) }.then_some(()).ok_or(getrandom::Error::UNSUPPORTED)
}
