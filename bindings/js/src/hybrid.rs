//! Identities, recipients and sealed messages. A key travels as its scheme's name and its bytes.

use crate::boundary::{Bytes, copy, exactly, text, zeroed};
use crate::cache;
use crate::error::{Failure, Result};
use crate::kem::scheme;
use codekem::{Identity, KeyPair, Recipient, SysRng};
use codekem_files::internal::{identity_in, recipient_in, unwrap_body, wrap_body};
use codekem_files::{identity_line, recipient_line};
use std::rc::Rc;

export!(
    generate_identity identity_from_seed check_identity read_identity write_identity recipient_of
    check_recipient read_recipient write_recipient fingerprint seal open wrap_file_key
    unwrap_file_key
);

fn of_identity(identity: &Identity) -> Result<Vec<Bytes>> {
    Ok(vec![copy(identity.scheme().name()), copy(identity.as_bytes())])
}

fn of_recipient(recipient: &Recipient) -> Result<Vec<Bytes>> {
    Ok(vec![copy(recipient.scheme().name()), copy(recipient.as_bytes())])
}

fn expanded(id: &[u8], bytes: &[u8]) -> Result<Rc<KeyPair<'static>>> {
    cache::get(id, || Ok(Identity::from_bytes(bytes)?.expand()))
}

fn recipient(id: &[u8], bytes: &[u8]) -> Result<Rc<Recipient<'static>>> {
    cache::get(id, || Ok(Recipient::from_bytes(bytes)?.into_owned()))
}

fn generate_identity(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name] = exactly(arguments);
    of_identity(&Identity::generate(scheme(name)?, &mut SysRng)?)
}

fn identity_from_seed(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name, seed] = exactly(arguments);
    let cause = format!("the seed should have 32 bytes, but has {}", seed.len());
    let seed = seed.try_into().map_err(|_| Failure { code: "invalid-input", cause })?;
    of_identity(&Identity::from_seed(scheme(name)?, seed))
}

fn check_identity(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    of_identity(&Identity::from_bytes(exactly::<1>(arguments)[0])?)
}

fn read_identity(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    of_identity(&identity_in(text(exactly::<1>(arguments)[0]))?)
}

fn write_identity(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [_, _, bytes] = exactly(arguments);
    Ok(vec![copy(&*identity_line(&Identity::from_bytes(bytes)?))])
}

fn recipient_of(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, _, bytes] = exactly(arguments);
    of_recipient(expanded(id, bytes)?.recipient())
}

fn check_recipient(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    of_recipient(&Recipient::from_bytes(exactly::<1>(arguments)[0])?)
}

fn read_recipient(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    of_recipient(&recipient_in(text(exactly::<1>(arguments)[0]))?)
}

fn write_recipient(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, _, bytes] = exactly(arguments);
    Ok(vec![copy(recipient_line(&*recipient(id, bytes)?))])
}

fn fingerprint(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, _, bytes] = exactly(arguments);
    Ok(vec![copy(recipient(id, bytes)?.fingerprint())])
}

fn seal(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, _, bytes, message, context] = exactly(arguments);
    let recipient = recipient(id, bytes)?;
    let mut sealed = zeroed(message.len() + recipient.scheme().seal_overhead())?;
    codekem::seal_into(&recipient, message, context, &mut SysRng, &mut sealed)?;
    Ok(vec![sealed])
}

fn open(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, _, bytes, sealed, context] = exactly(arguments);
    let (keys, mut message) = (expanded(id, bytes)?, zeroed(sealed.len())?);
    // Whatever is wrong with a message, the caller has one class of exception to catch.
    let opened =
        codekem::open_into(&keys, sealed, context, &mut message).map_err(
            |error| match Failure::from(error) {
                Failure { code: "invalid-input", cause } => Failure { code: "damaged", cause },
                Failure { code: "unsupported", cause } => Failure { code: "wrong-key", cause },
                other => other,
            },
        );
    let len = opened?.len();
    message.0.truncate(len);
    Ok(vec![message])
}

fn wrap_file_key(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, _, bytes, file_key] = exactly(arguments);
    Ok(vec![Bytes(wrap_body(&*recipient(id, bytes)?, file_key)?)])
}

/// It gives nothing if the stanza is for another key.
fn unwrap_file_key(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [id, _, bytes, body] = exactly(arguments);
    Ok(Vec::from_iter(unwrap_body(&*expanded(id, bytes)?, body)?.map(copy)))
}
