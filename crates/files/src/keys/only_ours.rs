//! One of our keys in a text, read without the code for every other kind of key and file. That
//! keeps WebAssembly's module for sealing small.

use super::list::List;
use super::{IS_SECRET, Identity, Recipient, decode, identity::IS_PUBLIC, prefix};
use crate::{Error, Result};
use zeroize::Zeroizing;

const NAME: &str = "the key's text";

/// The one `age1codekem1…` key in a text, which may be wrapped and have comments.
pub fn recipient_in(text: &str) -> Result<codekem::Recipient<'static>> {
    let bytes = only_key(text, prefix::OUR_PUBLIC, (Identity::resembles, IS_SECRET))?;
    Ok(codekem::Recipient::from_bytes(&bytes)?.into_owned())
}

/// The same for an `AGE-PLUGIN-CODEKEM-1…` key.
pub fn identity_in(text: &str) -> Result<codekem::Identity> {
    let bytes = only_key(text, prefix::OUR_SECRET, (Recipient::resembles, IS_PUBLIC))?;
    Ok(codekem::Identity::from_bytes(&bytes)?)
}

fn only_key(
    text: &str,
    prefix: &str,
    (is_other_half, mix_up): (fn(&str) -> bool, &str),
) -> Result<Zeroizing<Vec<u8>>> {
    let parse = |key: &str| match crate::text::after(prefix, key) {
        Some(_) => decode(key).map(|(_, bytes)| bytes),
        None if is_other_half(key) => Err(Error::other(mix_up)),
        None => Err(Error::other(format_args!("not a key that starts with {prefix}"))),
    };
    if text.contains(crate::format::armor::BEGIN) {
        return Err(Error::key(NAME, None, "it is encrypted: decrypt it first"));
    }
    let mut list = List::new(NAME, &parse);
    for (index, line) in text.lines().enumerate() {
        line.split('\r').try_for_each(|part| list.add_line(index + 1, part))?;
    }
    match <[_; 1]>::try_from(list.finish()?) {
        Ok([listed]) => Ok(listed.key),
        Err(keys) => Err(Error::not_one_of_ours(NAME, keys.len())),
    }
}
