//! PEM (RFC 7468). It is written strictly, and read however it was saved or pasted.

use super::{Kind, refuse};
use crate::Error;
use base64ct::{Base64, Encoding};
use core::ops::Range;
use pem_rfc7468::{Encoder, LineEnding};
use pkcs8::der::{self, ErrorKind, Writer};

const BEGIN: &[u8] = b"-----BEGIN";

fn label(kind: Kind) -> &'static str {
    match kind {
        Kind::Public => "PUBLIC KEY",
        Kind::Secret => "PRIVATE KEY",
    }
}

pub fn len(kind: Kind, der_len: usize) -> usize {
    pem_rfc7468::encapsulated_len(label(kind), LineEnding::LF, der_len).expect("no key is so long")
}

/// Takes DER. The library's own such writer needs an allocator.
pub struct Body<'a>(Encoder<'static, 'a>);

impl Writer for Body<'_> {
    fn write(&mut self, bytes: &[u8]) -> der::Result<()> {
        Ok(self.0.encode(bytes).map_err(|_| ErrorKind::Overlength)?)
    }
}

pub fn encode(
    kind: Kind,
    file: &mut [u8],
    write: impl FnOnce(&mut Body) -> der::Result<()>,
) -> der::Result<()> {
    let encoder = Encoder::new(label(kind), LineEnding::LF, file);
    let mut body = Body(encoder.map_err(|_| ErrorKind::Overlength)?);
    write(&mut body)?;
    Ok(body.0.finish().map(drop).map_err(|_| ErrorKind::Overlength)?)
}

/// Decodes the block of the `preferred` kind, or else of the other, to the start of `buffer`.
///
/// Only visible ASCII counts, so neither do line ends, indentation, byte-order marks or the zeros
/// of UTF-16. Every character of Base64 takes the same path.
pub fn decode<'a>(preferred: Kind, file: &[u8], buffer: &'a mut [u8]) -> Result<&'a [u8], Error> {
    let visible = file.iter().filter(|byte| byte.is_ascii_graphic());
    let len = buffer.iter_mut().zip(visible).map(|(slot, byte)| *slot = *byte).count();

    let (public, secret) =
        (body_of(Kind::Public, &buffer[..len]), body_of(Kind::Secret, &buffer[..len]));
    let body = match (preferred, public?, secret?) {
        (Kind::Public, Some(body), _) | (_, _, Some(body)) | (_, Some(body), _) => body,
        _ if find(&buffer[..len], BEGIN).is_some() => {
            return Err(refuse("its PEM has neither a PUBLIC KEY nor a PRIVATE KEY"));
        }
        _ => return Err(refuse("it is neither PEM nor DER")),
    };
    buffer.copy_within(body.clone(), 0);
    Base64::decode_in_place(&mut buffer[..body.len()]).map_err(|_| refuse("its Base64 is damaged"))
}

/// Whether some block begins in a file.
#[cfg(feature = "alloc")]
pub fn begins(file: &[u8]) -> bool {
    let visible = |from: usize| file[from..].iter().filter(|byte| byte.is_ascii_graphic());
    (0..file.len()).any(|at| file[at] == b'-' && visible(at).take(BEGIN.len()).eq(BEGIN))
}

/// Where the Base64 of the one block of a kind is, in text without spaces.
fn body_of(kind: Kind, text: &[u8]) -> Result<Option<Range<usize>>, Error> {
    let begin: &[u8] = match kind {
        Kind::Public => b"PUBLICKEY-----",
        Kind::Secret => b"PRIVATEKEY-----",
    };
    let (mut at, mut found) = (0, None);
    while let Some(label) = find(&text[at..], BEGIN) {
        at += label;
        let label = text[at..].strip_prefix(b"ENCRYPTED").unwrap_or(&text[at..]);
        let Some(rest) = label.strip_prefix(begin) else { continue };
        let len = rest.iter().position(|&byte| byte == b'-').unwrap_or(rest.len());
        match &rest[len..] {
            [] => return Err(refuse("it is cut short: its last line is missing")),
            end if !end.starts_with(b"-----END") => return Err(refuse("its Base64 is damaged")),
            _ => at = text.len() - rest.len(),
        }
        if found.replace(at..at + len).is_some() {
            return Err(refuse("it holds more than one key"));
        }
    }
    Ok(found)
}

/// The offset just past the first `mark`, which starts with a hyphen. Base64 has none, so no
/// comparison gets as far as a key's characters.
fn find(text: &[u8], mark: &[u8]) -> Option<usize> {
    let start = (0..text.len()).find(|&at| text[at] == b'-' && text[at..].starts_with(mark))?;
    Some(start + mark.len())
}
