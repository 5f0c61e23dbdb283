//! Sealed messages, which pair the code-based KEM with ML-KEM-768 and X25519.

use crate::boundary::{Output, check_len, guard, handle, input, store};
use crate::kem::STACK;
use crate::memory::{free, new_handle, zeroed};
use crate::scheme::{Scheme, of_row, row};
use crate::status::{Result, Status};
use codekem::kem::Buffers;
use codekem::{Identity, KeyPair, SysRng};
use codekem_arch::wipe;
use std::ptr;

/// The stack of the frames through which a key pair moves.
const KEYS_STACK: usize = STACK + 8 * size_of::<Keys>();

/// An expanded identity, which opens messages.
pub struct Keys(KeyPair<'static>);

/// A public key that messages are sealed to.
#[repr(transparent)]
pub struct Recipient(codekem::Recipient<'static>);

unsafe fn write_identity(
    scheme: *const Scheme,
    start: *mut u8,
    len: usize,
    make: impl FnOnce(codekem::Scheme) -> Result<Identity>,
) -> Result {
    let scheme = of_row(scheme)?;
    let out = unsafe { Output::exact("identity", start, len, scheme.identity_len()) }?.secret();
    let identity = make(scheme)?;
    out.fill(identity.as_bytes())
}

/// Makes a new identity: the secret to store. It names its scheme and revision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_identity_generate(
    scheme: *const Scheme,
    identity: *mut u8,
    identity_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        write_identity(scheme, identity, identity_len, |scheme| {
            Ok(Identity::generate(scheme, &mut SysRng)?)
        })
    })
}

/// The identity of a secret, uniformly random seed, which has 32 bytes for every scheme.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_identity_from_seed(
    scheme: *const Scheme,
    identity: *mut u8,
    identity_len: usize,
    seed: *const u8,
    seed_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        write_identity(scheme, identity, identity_len, |scheme| {
            let seed = input("seed", seed, seed_len)?;
            check_len("seed", seed.len(), 32)?;
            Ok(Identity::from_seed(scheme, &seed.as_chunks().0[0]))
        })
    })
}

/// Expands an identity. This runs key generation, so keep the result while it is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_keys_new(
    keys: *mut *mut Keys,
    identity: *const u8,
    identity_len: usize,
) -> Status {
    guard::<KEYS_STACK>(|| unsafe {
        new_handle(keys, |lender| {
            let identity = Identity::from_bytes(input("identity", identity, identity_len)?)?;
            let scheme = identity.scheme();
            let [public, secret, prepared_public, prepared_secret] = lender.lend([
                scheme.recipient_len(),
                scheme.secret_key_len(),
                scheme.prepared_public_key_len(),
                scheme.prepared_key_len(),
            ])?;
            let scratch = &mut zeroed(scheme.scratch_len())?;
            let mut keys = identity.expand_in(Buffers { public, secret, scratch })?;
            keys.prepare_in(prepared_public, prepared_secret)?;
            Ok(Keys(keys))
        })
    })
}

/// The public half, which belongs to the keys: do not free it. NULL gives NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_keys_recipient(keys: *const Keys) -> *const Recipient {
    unsafe { keys.as_ref() }.map_or(ptr::null(), |keys| ptr::from_ref(keys.0.recipient()).cast())
}

/// Wipes and frees keys, or ignores NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_keys_free(keys: *mut Keys) {
    guard::<KEYS_STACK>(|| {
        unsafe { free(keys) };
        Ok(())
    });
}

/// Checks and copies what codekem_recipient_bytes gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_recipient_new(
    recipient: *mut *mut Recipient,
    bytes: *const u8,
    len: usize,
) -> Status {
    guard::<0>(|| unsafe {
        new_handle(recipient, |lender| {
            let read = codekem::Recipient::from_bytes(input("recipient", bytes, len)?)?;
            let [copy, prepared] = lender.lend([len, read.scheme().prepared_public_key_len()])?;
            let mut recipient = read.copy_into(copy)?;
            recipient.prepare_in(prepared)?;
            Ok(Recipient(recipient))
        })
    })
}

/// The recipient's scheme. NULL gives NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_recipient_scheme(recipient: *const Recipient) -> *const Scheme {
    unsafe { recipient.as_ref() }.map_or(ptr::null(), |recipient| row(recipient.0.scheme()))
}

/// The form to publish: `recipient_len` bytes, which belong to the recipient. NULL gives NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_recipient_bytes(recipient: *const Recipient) -> *const u8 {
    unsafe { recipient.as_ref() }.map_or(ptr::null(), |recipient| recipient.0.as_bytes().as_ptr())
}

/// Frees a recipient from codekem_recipient_new, or ignores NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_recipient_free(recipient: *mut Recipient) {
    unsafe { free(recipient) }
}

/// Encrypts a message into `seal_overhead` more bytes. `context` is authenticated but not stored:
/// opening needs the same one. Anyone who has the recipient can seal, so nothing proves who did.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_seal(
    recipient: *const Recipient,
    sealed: *mut u8,
    capacity: usize,
    sealed_len: *mut usize,
    message: *const u8,
    message_len: usize,
    context: *const u8,
    context_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        store("sealed message's length", sealed_len, 0, || {
            let recipient = &handle("recipient", recipient)?.0;
            let out = Output::new("sealed message's buffer", sealed, capacity)?;
            let len = message_len.saturating_add(recipient.scheme().seal_overhead());
            out.check_room(len)?;
            let message = input("message", message, message_len)?;
            let context = input("context", context, context_len)?;
            let mut bytes = zeroed(len)?;
            codekem::seal_into(recipient, message, context, &mut SysRng, &mut bytes)?;
            out.fill(&bytes).map(|()| len)
        })
    })
}

/// Decrypts a sealed message into `seal_overhead` fewer bytes. A failure releases none of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_open(
    keys: *const Keys,
    message: *mut u8,
    capacity: usize,
    message_len: *mut usize,
    sealed: *const u8,
    sealed_len: usize,
    context: *const u8,
    context_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        store("message's length", message_len, 0, || {
            let out = Output::new("message's buffer", message, capacity)?;
            let keys = &handle("keys", keys)?.0;
            let sealed = input("sealed message", sealed, sealed_len)?;
            let context = input("context", context, context_len)?;
            let mut bytes = zeroed(sealed_len.saturating_sub(keys.scheme().seal_overhead()))?;
            // A failure leaves none of the message in the buffer.
            let filled = out.fill(codekem::open_into(keys, sealed, context, &mut bytes)?);
            wipe(&mut bytes);
            filled.map(|()| bytes.len())
        })
    })
}
