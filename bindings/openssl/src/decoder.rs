//! The operation of `provider-decoder(7)`: keys from DER. OpenSSL's default provider takes off PEM
//! and passphrases before that.

use crate::Provider;
use crate::abi::{Callback, Function, functions, select};
use crate::algorithm::{Algorithm, for_each_index};
use crate::boundary::free;
use crate::host::{Host, Stream};
use crate::key_management::{self, Key};
use crate::keys::Keys;
use crate::params::Param;
use codekem::{Scheme, Zeroizing, kem};
use pkcs8::der::{Decode, Header, Tag};
use std::ffi::{CStr, CString, c_int, c_void};
use std::sync::Arc;

const NEWCTX: c_int = 1;
const FREECTX: c_int = 2;
const DOES_SELECTION: c_int = 10;
const DECODE: c_int = 11;
const EXPORT_OBJECT: c_int = 20;

/// For each algorithm, the properties and functions of its two decoders.
pub const ALL: &[[(&CStr, [Function; 6]); 2]] = for_each_index!(decoders_of);

const fn decoders_of<const INDEX: usize>() -> [(&'static CStr, [Function; 6]); 2] {
    [
        (c"provider=codekem,input=der,structure=SubjectPublicKeyInfo", decoder::<INDEX, false>()),
        (c"provider=codekem,input=der,structure=PrivateKeyInfo", decoder::<INDEX, true>()),
    ]
}

const fn decoder<const INDEX: usize, const IS_SECRET: bool>() -> [Function; 6] {
    functions! {
        NEWCTX => new::<INDEX, IS_SECRET>,
        FREECTX => free::<Context>,
        DOES_SELECTION => does_selection::<IS_SECRET>,
        DECODE => decode,
        EXPORT_OBJECT => export,
    }
}

struct Context {
    host: Host,
    scheme: Scheme,
    is_secret: bool,
}

extern "C" fn new<const INDEX: usize, const IS_SECRET: bool>(provider: &Provider) -> *mut Context {
    let host = provider.host;
    host.object(|| Ok(Context { host, scheme: Scheme::ALL[INDEX], is_secret: IS_SECRET }))
}

/// A selection stands for the most secret part in it. An empty one allows any.
extern "C" fn does_selection<const IS_SECRET: bool>(_: *const Provider, selection: c_int) -> c_int {
    let fits = match IS_SECRET {
        true => selection & select::SECRET_KEY != 0,
        false => selection & select::KEY_PAIR == select::PUBLIC_KEY,
    };
    (fits || selection == 0).into()
}

/// OpenSSL offers any input to every decoder. One that is not ours is no error.
unsafe extern "C" fn decode(
    context: &Context,
    input: Stream,
    _selection: c_int,
    take: Callback,
    argument: *mut c_void,
    _ask_for_passphrase: *const c_void,
    _its_argument: *mut c_void,
) -> c_int {
    const PKEY: c_int = 2;
    let &Context { host, scheme, is_secret } = context;
    host.answer(|| {
        let Some(der) = (unsafe { read_sequence(host, input) }) else { return Ok(true) };
        if kem::Key::label(&der) != Some((scheme, is_secret)) {
            return Ok(true);
        }
        let keys = Keys::from(kem::Key::read(&der)?);
        let key = Key { host, algorithm: Algorithm::Bare(scheme), keys: Some(Arc::new(keys)) };
        let name = CString::new(scheme.name())?;
        let params = [
            Param::integer(c"type", &PKEY),
            Param::text(c"data-type", &name),
            Param::reference(c"reference", &key),
            Param::END,
        ];
        Ok(unsafe { take(params.as_ptr(), argument) } != 0)
    })
}

/// One SEQUENCE, and nothing of what follows it.
unsafe fn read_sequence(host: Host, input: Stream) -> Option<Zeroizing<Vec<u8>>> {
    /// Past the largest public key.
    const LONGEST: usize = 2 << 20;
    const LONG_FORM: u8 = 0x80;
    let read = |buffer: &mut [u8]| unsafe { host.read_exact(input, buffer) }.then_some(());
    let mut start = [0; 6];
    read(&mut start[..2])?;
    let length_bytes = usize::from(start[1].saturating_sub(LONG_FORM));
    let start = start.get_mut(..2 + length_bytes)?;
    read(&mut start[2..])?;

    let header = Header::from_der(start).ok().filter(|header| header.tag() == Tag::Sequence)?;
    let len = usize::try_from(header.length()).ok().filter(|&len| len <= LONGEST)?;
    let mut der = Zeroizing::new(vec![0; start.len() + len]);
    der[..start.len()].copy_from_slice(start);
    read(&mut der[start.len()..]).map(|()| der)
}

/// Gives the key to another provider's key management.
unsafe extern "C" fn export(
    _: &Context,
    reference: *const Key,
    len: usize,
    take: Callback,
    argument: *mut c_void,
) -> c_int {
    match unsafe { reference.as_ref() }.filter(|_| len == size_of::<Key>()) {
        Some(key) => unsafe { key_management::export(key, select::KEY_PAIR, take, argument) },
        None => 0,
    }
}
