//! The operation of `provider-encoder(7)`: keys to standard files, and to text.

use crate::Provider;
use crate::abi::{Function, PassphraseCallback, functions, select};
use crate::boundary::{Result, free};
use crate::host::{Host, Stream};
use crate::key_management::Key;
use crate::params::{Param, given};
use crate::writing::{self, Cipher};
use codekem::Zeroizing;
use codekem::kem::Encoding;
use std::ffi::{CStr, c_int, c_void};

const NEWCTX: c_int = 1;
const FREECTX: c_int = 2;
const SET_CTX_PARAMS: c_int = 5;
const SETTABLE_CTX_PARAMS: c_int = 6;
const DOES_SELECTION: c_int = 10;
const ENCODE: c_int = 11;

/// What an encoder writes, and the properties by which OpenSSL finds it.
const FORMS: [(Form, &CStr); 5] = [
    (Form::Public(Encoding::Der), c"provider=codekem,output=der,structure=SubjectPublicKeyInfo"),
    (Form::Public(Encoding::Pem), c"provider=codekem,output=pem,structure=SubjectPublicKeyInfo"),
    (Form::Secret(Encoding::Der), c"provider=codekem,output=der,structure=PrivateKeyInfo"),
    (Form::Secret(Encoding::Pem), c"provider=codekem,output=pem,structure=PrivateKeyInfo"),
    (Form::Text, c"provider=codekem,output=text"),
];

pub const ALL: &[(&CStr, [Function; 7])] =
    &[encoder::<0>(), encoder::<1>(), encoder::<2>(), encoder::<3>(), encoder::<4>()];

const fn encoder<const FORM: usize>() -> (&'static CStr, [Function; 7]) {
    let functions = functions! {
        NEWCTX => new::<FORM>,
        FREECTX => free::<Context>,
        SET_CTX_PARAMS => set_params,
        SETTABLE_CTX_PARAMS => settable_params,
        DOES_SELECTION => does_selection::<FORM>,
        ENCODE => encode,
    };
    (FORMS[FORM].1, functions)
}

#[derive(Clone, Copy)]
enum Form {
    Public(Encoding),
    Secret(Encoding),
    Text,
}

struct Context {
    host: Host,
    form: Form,
    /// It is checked only when it is used, so that one we lack can never mean none.
    cipher: Vec<u8>,
}

extern "C" fn new<const FORM: usize>(provider: &Provider) -> *mut Context {
    let host = provider.host;
    host.object(|| Ok(Context { host, form: FORMS[FORM].0, cipher: Vec::new() }))
}

extern "C" fn settable_params(_: *const Provider) -> *const Param {
    const { &[Param::any_text(c"cipher"), Param::any_text(c"properties"), Param::END] }.as_ptr()
}

unsafe extern "C" fn set_params(context: &mut Context, params: *const Param) -> c_int {
    { context.host }.status(|| unsafe {
        if let Some(cipher) = given(params, c"cipher") {
            context.cipher = cipher.get_text()?.into();
        }
        Ok(())
    })
}

/// A selection stands for the most secret part in it. An empty one allows any.
extern "C" fn does_selection<const FORM: usize>(_: *const Provider, selection: c_int) -> c_int {
    let fits = match FORMS[FORM].0 {
        Form::Public(_) => selection & select::KEY_PAIR == select::PUBLIC_KEY,
        Form::Secret(_) => selection & select::SECRET_KEY != 0,
        Form::Text => true,
    };
    (fits || selection == 0).into()
}

unsafe extern "C" fn encode(
    context: &Context,
    out: Stream,
    key: Option<&Key>,
    _description: *const Param,
    selection: c_int,
    ask: Option<PassphraseCallback>,
    argument: *mut c_void,
) -> c_int {
    context.host.status(|| {
        let keys = key.ok_or("the key is from another provider")?.keys()?;
        let file = match (context.form, &context.cipher[..]) {
            (Form::Public(encoding), _) => keys.bare_public()?.to_spki(encoding).into(),
            (Form::Secret(encoding), []) => keys.bare_secret()?.to_pkcs8(encoding),
            (Form::Secret(encoding), name) => {
                let cipher = Cipher::named(name)?;
                let passphrase = unsafe { passphrase(ask, argument) }?;
                writing::encrypted(keys.bare_secret()?, cipher, &passphrase, encoding)?.into()
            }
            (Form::Text, _) => writing::text(keys, selection & select::SECRET_KEY != 0)?,
        };
        unsafe { context.host.write_all(out, &file) }
    })
}

unsafe fn passphrase(
    ask: Option<PassphraseCallback>,
    argument: *mut c_void,
) -> Result<Zeroizing<Vec<u8>>> {
    /// OpenSSL's own limit, `PEM_BUFSIZE`.
    const CAPACITY: usize = 1024;
    let (mut passphrase, mut len) = (Zeroizing::new(vec![0; CAPACITY]), 0);
    let status = ask.map(|ask| unsafe {
        ask(passphrase.as_mut_ptr(), CAPACITY, &mut len, &Param::END, argument)
    });
    if status.unwrap_or(0) == 0 {
        return Err("no passphrase was given".into());
    }
    passphrase.truncate(len);
    Ok(passphrase)
}
