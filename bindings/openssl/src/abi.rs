//! OpenSSL's interface to providers, from `<openssl/core.h>` and `<openssl/core_dispatch.h>`. It is
//! the same in every release since 3.0.

use crate::params::Param;
use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr;

/// `OSSL_DISPATCH`: a function, and the number that gives its job and its type.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Function {
    pub id: c_int,
    pub address: *const c_void,
}

impl Function {
    pub const END: Self = Self { id: 0, address: ptr::null() };
}

/// An array of [`Function`]s, with its end mark.
macro_rules! functions {
    ($($id:expr => $function:expr,)*) => {
        [
            $(crate::abi::Function { id: $id, address: $function as *const std::ffi::c_void },)*
            crate::abi::Function::END,
        ]
    };
}
pub(crate) use functions;

/// `OSSL_ALGORITHM`.
#[repr(C)]
pub struct Implementation {
    pub names: *const c_char,
    pub properties: *const c_char,
    pub functions: *const Function,
    pub description: *const c_char,
}

/// `OSSL_ITEM`.
#[repr(C)]
pub struct Item {
    pub id: c_uint,
    pub text: *const c_char,
}

/// `OSSL_CALLBACK`.
pub type Callback = unsafe extern "C" fn(params: *const Param, argument: *mut c_void) -> c_int;

/// `OSSL_PASSPHRASE_CALLBACK`.
pub type PassphraseCallback = unsafe extern "C" fn(
    passphrase: *mut u8,
    capacity: usize,
    len: *mut usize,
    params: *const Param,
    argument: *mut c_void,
) -> c_int;

pub mod operation {
    use super::c_int;
    pub const KEY_MANAGEMENT: c_int = 10;
    pub const KEM: c_int = 14;
    pub const ENCODER: c_int = 20;
    pub const DECODER: c_int = 21;
}

/// The parts of a key that a call is about.
pub mod select {
    use super::c_int;
    pub const SECRET_KEY: c_int = 1;
    pub const PUBLIC_KEY: c_int = 2;
    pub const KEY_PAIR: c_int = SECRET_KEY | PUBLIC_KEY;
}
