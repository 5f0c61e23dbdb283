//! The operation of `provider-kem(7)`.

use crate::Provider;
use crate::abi::{Function, functions};
use crate::algorithm::Algorithm;
use crate::boundary::{Output, Result, free, input};
use crate::host::Host;
use crate::key_management::Key;
use crate::keys::{Keys, NOT_SECRET};
use crate::params::Param;
use std::ffi::c_int;
use std::sync::Arc;

const NEWCTX: c_int = 1;
const ENCAPSULATE_INIT: c_int = 2;
const ENCAPSULATE: c_int = 3;
const DECAPSULATE_INIT: c_int = 4;
const DECAPSULATE: c_int = 5;
const FREECTX: c_int = 6;
const DUPCTX: c_int = 7;

pub const FUNCTIONS: &[Function] = &functions! {
    NEWCTX => new,
    ENCAPSULATE_INIT => start_encapsulation,
    ENCAPSULATE => encapsulate,
    DECAPSULATE_INIT => start_decapsulation,
    DECAPSULATE => decapsulate,
    FREECTX => free::<Context>,
    DUPCTX => duplicate,
};

#[derive(Clone)]
struct Context {
    host: Host,
    key: Option<(Algorithm, Arc<Keys>)>,
}

impl Context {
    fn key(&self) -> Result<&(Algorithm, Arc<Keys>)> {
        self.key.as_ref().ok_or("the operation has no key".into())
    }
}

extern "C" fn new(provider: &Provider) -> *mut Context {
    provider.host.object(|| Ok(Context { host: provider.host, key: None }))
}

extern "C" fn duplicate(context: &Context) -> *mut Context {
    context.host.object(|| Ok(context.clone()))
}

extern "C" fn start_encapsulation(context: &mut Context, key: &Key, _: *const Param) -> c_int {
    key.host.status(|| {
        context.key = Some((key.algorithm, key.keys()?.clone()));
        Ok(())
    })
}

extern "C" fn start_decapsulation(context: &mut Context, key: &Key, _: *const Param) -> c_int {
    key.host.status(|| {
        let keys = Some(key.keys()?).filter(|keys| keys.has_secret()).ok_or(NOT_SECRET)?;
        context.key = Some((key.algorithm, keys.clone()));
        Ok(())
    })
}

unsafe extern "C" fn encapsulate(
    context: &Context,
    ciphertext: *mut u8,
    ciphertext_len: *mut usize,
    secret: *mut u8,
    secret_len: *mut usize,
) -> c_int {
    context.host.status(|| {
        let (algorithm, keys) = context.key()?;
        let ciphertext = unsafe { Output::new(ciphertext, ciphertext_len) };
        let secret = unsafe { Output::new(secret, secret_len) };
        if ciphertext.is_query() {
            ciphertext.set_len(algorithm.ciphertext_len());
            secret.set_len(algorithm.secret_len());
            return Ok(());
        }
        // Both are written, or neither.
        secret.require_room("shared secret", algorithm.secret_len())?;
        let (bytes, shared) = keys.encapsulate()?;
        ciphertext.fill("ciphertext", &bytes)?;
        secret.fill("shared secret", &shared)
    })
}

unsafe extern "C" fn decapsulate(
    context: &Context,
    secret: *mut u8,
    secret_len: *mut usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
) -> c_int {
    context.host.status(|| {
        let (algorithm, keys) = context.key()?;
        let secret = unsafe { Output::new(secret, secret_len) };
        if secret.is_query() {
            secret.set_len(algorithm.secret_len());
            return Ok(());
        }
        let shared = keys.decapsulate(unsafe { input(ciphertext, ciphertext_len) }?)?;
        secret.fill("shared secret", &shared)
    })
}
