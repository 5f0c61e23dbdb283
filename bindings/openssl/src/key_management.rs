//! The operation of `provider-keymgmt(7)`: keys that are made, imported, exported and compared.

use crate::Provider;
use crate::abi::{Callback, Function, functions, select};
use crate::algorithm::{Algorithm, for_each_index};
use crate::boundary::{Result, free};
use crate::host::Host;
use crate::keys::Keys;
use crate::params::{Param, asked, given};
use codekem::Zeroizing;
use std::ffi::{CStr, c_int, c_void};
use std::sync::Arc;

const NEW: c_int = 1;
const GEN_INIT: c_int = 2;
const GEN_SET_TEMPLATE: c_int = 3;
const GEN_SET_PARAMS: c_int = 4;
const GEN_SETTABLE_PARAMS: c_int = 5;
const GEN: c_int = 6;
const GEN_CLEANUP: c_int = 7;
const LOAD: c_int = 8;
const FREE: c_int = 10;
const GET_PARAMS: c_int = 11;
const GETTABLE_PARAMS: c_int = 12;
const SET_PARAMS: c_int = 13;
const SETTABLE_PARAMS: c_int = 14;
const HAS: c_int = 21;
const VALIDATE: c_int = 22;
const MATCH: c_int = 23;
const IMPORT: c_int = 40;
const IMPORT_TYPES: c_int = 41;
const EXPORT: c_int = 42;
const EXPORT_TYPES: c_int = 43;
const DUP: c_int = 44;

pub const FUNCTIONS: &[[Function; 22]] = for_each_index!(functions_of);

const fn functions_of<const INDEX: usize>() -> [Function; 22] {
    functions! {
        NEW => new::<INDEX>,
        GEN_INIT => start_generation::<INDEX>,
        GEN_SET_TEMPLATE => set_template,
        GEN_SET_PARAMS => set_generation_params,
        GEN_SETTABLE_PARAMS => generation_params,
        GEN => generate,
        GEN_CLEANUP => free::<Generation>,
        LOAD => load,
        FREE => free::<Key>,
        GET_PARAMS => get_params,
        GETTABLE_PARAMS => gettable_params,
        SET_PARAMS => set_params,
        SETTABLE_PARAMS => settable_params,
        HAS => has,
        VALIDATE => validate,
        MATCH => is_same,
        IMPORT => import,
        IMPORT_TYPES => exchanged_params,
        EXPORT => export,
        EXPORT_TYPES => exchanged_params,
        DUP => duplicate,
    }
}

const PUBLIC: &CStr = c"pub";
const SECRET: &CStr = c"priv";
/// The public key again, by the name that libssl uses for a key share.
const SHARE: &CStr = c"encoded-pub-key";

/// What an `EVP_PKEY` holds. libssl makes an empty one, and then sets the peer's share.
pub struct Key {
    pub host: Host,
    pub algorithm: Algorithm,
    pub keys: Option<Arc<Keys>>,
}

impl Key {
    pub fn keys(&self) -> Result<&Arc<Keys>> {
        self.keys.as_ref().ok_or("the key is empty".into())
    }

    fn has(&self, selection: c_int) -> bool {
        match &self.keys {
            None => selection & select::KEY_PAIR == 0,
            Some(keys) => selection & select::SECRET_KEY == 0 || keys.has_secret(),
        }
    }
}

extern "C" fn new<const INDEX: usize>(provider: &Provider) -> *mut Key {
    let host = provider.host;
    host.object(|| Ok(Key { host, algorithm: Algorithm::at(INDEX), keys: None }))
}

struct Generation {
    host: Host,
    algorithm: Algorithm,
    selection: c_int,
    seed: Option<Zeroizing<Vec<u8>>>,
}

unsafe extern "C" fn start_generation<const INDEX: usize>(
    provider: &Provider,
    selection: c_int,
    params: *const Param,
) -> *mut Generation {
    let host = provider.host;
    host.object(|| {
        let mut generation =
            Generation { host, algorithm: Algorithm::at(INDEX), selection, seed: None };
        unsafe { generation.set(params) }.map(|()| generation)
    })
}

impl Generation {
    unsafe fn set(&mut self, params: *const Param) -> Result {
        let name = self.algorithm.name();
        if let Some(group) = unsafe { given(params, c"group") }
            && !unsafe { group.get_text() }?.eq_ignore_ascii_case(name.as_bytes())
        {
            return Err(format!("{name} has no other group").into());
        }
        if let Some(seed) = unsafe { given(params, c"seed") } {
            self.seed = Some(unsafe { seed.get_bytes() }?.to_vec().into());
        }
        Ok(())
    }
}

/// The name says all that a template could.
extern "C" fn set_template(_: *mut Generation, _: *const Key) -> c_int {
    1
}

unsafe extern "C" fn set_generation_params(it: &mut Generation, params: *const Param) -> c_int {
    { it.host }.status(|| unsafe { it.set(params) })
}

extern "C" fn generation_params(_: *const Generation, _: *const Provider) -> *const Param {
    const { &[Param::any_text(c"group"), Param::any_bytes(c"seed"), Param::END] }.as_ptr()
}

extern "C" fn generate(it: &mut Generation, _: Option<Callback>, _: *mut c_void) -> *mut Key {
    let (host, algorithm) = (it.host, it.algorithm);
    host.object(|| {
        // A seed makes one key. The next is random again.
        let keys = match (it.selection & select::KEY_PAIR, it.seed.take()) {
            (0, _) => None,
            (_, None) => Some(Keys::generate(algorithm)?),
            (_, Some(seed)) => Some(Keys::from_seed(algorithm, &seed)?),
        };
        Ok(Key { host, algorithm, keys: keys.map(Arc::new) })
    })
}

/// Copies the key that our decoder has shown to OpenSSL.
unsafe extern "C" fn load(reference: *const Key, len: usize) -> *mut Key {
    match unsafe { reference.as_ref() } {
        Some(key) if len == size_of::<Key>() => duplicate(key, select::KEY_PAIR),
        _ => std::ptr::null_mut(),
    }
}

extern "C" fn duplicate(key: &Key, selection: c_int) -> *mut Key {
    key.host.object(|| {
        let keys = match &key.keys {
            _ if selection & select::KEY_PAIR == 0 => None,
            Some(keys) if keys.has_secret() && selection & select::SECRET_KEY == 0 => {
                Some(Keys::from_public(key.algorithm, keys.public_bytes()?)?.into())
            }
            keys => keys.clone(),
        };
        Ok(Key { keys, ..*key })
    })
}

extern "C" fn gettable_params(_: *const Provider) -> *const Param {
    const KNOWN: &[Param] = &[
        Param::any_integer(c"bits"),
        Param::any_integer(c"security-bits"),
        Param::any_integer(c"security-category"),
        Param::any_integer(c"max-size"),
        Param::any_bytes(SHARE),
        Param::any_bytes(PUBLIC),
        Param::any_bytes(SECRET),
        Param::END,
    ];
    KNOWN.as_ptr()
}

unsafe extern "C" fn get_params(key: &Key, params: *mut Param) -> c_int {
    key.host.status(|| unsafe {
        let numbers = [
            (c"bits", key.algorithm.security_bits()),
            (c"security-bits", key.algorithm.security_bits()),
            (c"security-category", key.algorithm.category()),
            (c"max-size", key.algorithm.ciphertext_len()),
        ];
        for (name, value) in numbers {
            asked(params, name).map_or(Ok(()), |param| param.set_number(value))?;
        }
        let Some(keys) = &key.keys else { return Ok(()) };
        for name in [SHARE, PUBLIC] {
            asked(params, name).map_or(Ok(()), |param| param.set_bytes(keys.public_bytes()?))?;
        }
        match asked(params, SECRET) {
            Some(param) if keys.has_secret() => param.set_bytes(keys.bare_secret()?.as_bytes()),
            _ => Ok(()),
        }
    })
}

extern "C" fn settable_params(_: *const Provider) -> *const Param {
    const { &[Param::any_bytes(SHARE), Param::END] }.as_ptr()
}

unsafe extern "C" fn set_params(key: &mut Key, params: *const Param) -> c_int {
    { key.host }.status(|| unsafe {
        if let Some(share) = given(params, SHARE) {
            key.keys = Some(Keys::from_public(key.algorithm, share.get_bytes()?)?.into());
        }
        Ok(())
    })
}

extern "C" fn has(key: Option<&Key>, selection: c_int) -> c_int {
    key.is_some_and(|key| key.has(selection)).into()
}

/// Keys are checked as they come in. What is left is whether a secret key gives a public one.
extern "C" fn validate(key: &Key, selection: c_int, _thoroughness: c_int) -> c_int {
    key.host.answer(|| {
        if let Some(keys) = key.keys.as_ref().filter(|_| selection & select::KEY_PAIR != 0) {
            keys.public_bytes()?;
        }
        Ok(key.has(selection))
    })
}

/// A public key stands for its secret one.
extern "C" fn is_same(a: &Key, b: &Key, selection: c_int) -> c_int {
    a.host.answer(|| match (&a.keys, &b.keys) {
        _ if a.algorithm != b.algorithm => Ok(false),
        _ if selection & select::KEY_PAIR == 0 => Ok(true),
        (Some(a), Some(b)) => Ok(a.public_bytes()? == b.public_bytes()?),
        _ => Ok(false),
    })
}

extern "C" fn exchanged_params(selection: c_int) -> *const Param {
    const KNOWN: &[Param] = &[Param::any_bytes(PUBLIC), Param::any_bytes(SECRET), Param::END];
    KNOWN[if selection & select::KEY_PAIR == 0 { 2 } else { 0 }..].as_ptr()
}

unsafe extern "C" fn import(key: &mut Key, selection: c_int, params: *const Param) -> c_int {
    { key.host }.status(|| unsafe {
        if selection & select::KEY_PAIR == 0 {
            return Ok(());
        }
        let bytes = |name| given(params, name).map(|param| param.get_bytes()).transpose();
        let secret = bytes(SECRET)?.filter(|_| selection & select::SECRET_KEY != 0);
        let keys = match (secret, bytes(PUBLIC)?) {
            (Some(secret), public) => {
                let keys = Keys::from_secret(key.algorithm, secret)?;
                if public.is_some() && public != Some(keys.public_bytes()?) {
                    return Err("the public key is not that of the secret key".into());
                }
                keys
            }
            (None, Some(public)) => Keys::from_public(key.algorithm, public)?,
            (None, None) => return Err("a key needs the parameter pub or priv".into()),
        };
        key.keys = Some(keys.into());
        Ok(())
    })
}

pub unsafe extern "C" fn export(
    key: &Key,
    selection: c_int,
    take: Callback,
    argument: *mut c_void,
) -> c_int {
    key.host.answer(|| {
        let mut params = Vec::new();
        if let Some(keys) = &key.keys {
            if selection & select::PUBLIC_KEY != 0 {
                params.push(Param::bytes(PUBLIC, keys.public_bytes()?));
            }
            if selection & select::SECRET_KEY != 0 && keys.has_secret() {
                params.push(Param::bytes(SECRET, keys.bare_secret()?.as_bytes()));
            }
        }
        params.push(Param::END);
        Ok(unsafe { take(params.as_ptr(), argument) } != 0)
    })
}
