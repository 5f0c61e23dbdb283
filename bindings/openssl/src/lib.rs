//! codekem's provider for OpenSSL: every scheme as a KEM with its key files, and the TLS groups.
//!
//! Each of OpenSSL's operations has a module, whose functions follow its manual page. They only
//! convert: the work is in `keys.rs`, and in the libraries below it.

#![allow(unsafe_code)]
// One contract covers every function and every block below: OpenSSL keeps to `provider(7)`. So a
// pointer is good for its length, and an object is one that the matching constructor returned.
#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

mod abi;
mod algorithm;
mod boundary;
mod catalogue;
mod decoder;
mod encoder;
mod groups;
mod host;
mod kem;
mod key_management;
mod keys;
mod params;
mod writing;

use abi::{Function, Implementation, Item, functions};
use catalogue::Catalogue;
use codekem::Scheme;
use host::{Handle, Host};
use params::{Param, asked};
use std::ffi::{CStr, CString, c_int};

const TEARDOWN: c_int = 1024;
const GETTABLE_PARAMS: c_int = 1025;
const GET_PARAMS: c_int = 1026;
const QUERY_OPERATION: c_int = 1027;
const GET_REASON_STRINGS: c_int = 1029;
const GET_CAPABILITIES: c_int = 1030;

const FUNCTIONS: &[Function] = &functions! {
    TEARDOWN => boundary::free::<Provider>,
    GETTABLE_PARAMS => gettable_params,
    GET_PARAMS => get_params,
    QUERY_OPERATION => query_operation,
    GET_REASON_STRINGS => reasons,
    GET_CAPABILITIES => groups::get_capabilities,
};

/// What one library context holds of us. It never changes, so threads can share it.
pub struct Provider {
    host: Host,
    catalogue: Catalogue,
}

/// The one symbol that OpenSSL looks for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn OSSL_provider_init(
    handle: Handle,
    lent: *const Function,
    functions: *mut *const Function,
    provider: *mut *mut Provider,
) -> c_int {
    let Some(host) = (unsafe { Host::new(handle, lent) }) else { return 0 };
    let made = host.object(|| {
        for scheme in Scheme::all() {
            host.name_oid(&CString::new(scheme.oid())?, &CString::new(scheme.name())?)?;
        }
        Ok(Provider { host, catalogue: Catalogue::new()? })
    });
    unsafe {
        functions.write(FUNCTIONS.as_ptr());
        provider.write(made);
    }
    (!made.is_null()).into()
}

extern "C" fn gettable_params(_: *const Provider) -> *const Param {
    const KNOWN: &[Param] = &[
        Param::any_text_pointer(c"name"),
        Param::any_text_pointer(c"version"),
        Param::any_text_pointer(c"buildinfo"),
        Param::any_integer(c"status"),
        Param::END,
    ];
    KNOWN.as_ptr()
}

unsafe extern "C" fn get_params(provider: &Provider, params: *mut Param) -> c_int {
    const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");
    provider.host.status(|| unsafe {
        let texts = [
            (c"name", c"codekem"),
            (c"version", CStr::from_bytes_with_nul(VERSION.as_bytes())?),
            (c"buildinfo", codekem_arch::Backend::current().c_name()),
        ];
        for (name, text) in texts {
            asked(params, name).map_or(Ok(()), |param| param.set_text_pointer(text))?;
        }
        asked(params, c"status").map_or(Ok(()), |param| param.set_number(1))
    })
}

unsafe extern "C" fn query_operation(
    provider: &Provider,
    operation: c_int,
    must_not_cache: *mut c_int,
) -> *const Implementation {
    unsafe { must_not_cache.write(0) };
    provider.catalogue.list(operation)
}

extern "C" fn reasons(_: *const Provider) -> *const Item {
    host::REASONS.as_ptr()
}
