//! The bytes that start everything we store: its kind, the format's version, and a label
//! `scheme/revision` after its length.

use crate::{Error, Scheme};

const VERSION: u8 = 1;

/// The longest header of any scheme.
pub(super) const MAX_LEN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Kind {
    Identity = b'I',
    Recipient = b'R',
    Sealed = b'S',
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Recipient => "recipient",
            Self::Sealed => "sealed message",
        }
    }

    pub fn malformed(self, why: &'static str) -> Error {
        Error::Malformed { what: self.noun(), why }
    }
}

pub(super) const fn len(scheme: Scheme) -> usize {
    3 + scheme.stem().len() + 1 + scheme.revision().len()
}

pub(crate) const fn fits_header(scheme: Scheme) -> bool {
    len(scheme) <= MAX_LEN
}

/// The length that the header at the start of `bytes` claims to have.
pub(super) fn stated_len(bytes: &[u8]) -> usize {
    3 + bytes.get(2).map_or(0, |&len| usize::from(len))
}

/// Writes a header at the start of `out`, and returns the rest.
pub(super) fn write(kind: Kind, scheme: Scheme, mut out: &mut [u8]) -> &mut [u8] {
    let start = [kind as u8, VERSION, len(scheme) as u8 - 3];
    for part in [&start, scheme.stem().as_bytes(), b"/", scheme.revision().as_bytes()] {
        let (field, rest) = out.split_at_mut(part.len());
        field.copy_from_slice(part);
        out = rest;
    }
    out
}

/// Reads a header, and returns its scheme and what follows it.
pub(super) fn read(kind: Kind, bytes: &[u8]) -> Result<(Scheme, &[u8]), Error> {
    let cut_short = kind.malformed("it is cut short");
    let (&[found, version, len], rest) = bytes.split_first_chunk().ok_or(cut_short)?;
    if found != kind as u8 {
        return Err(kind.malformed(match found {
            b'I' => "it is an identity, which is secret",
            b'R' => "it is a recipient, which is public",
            b'S' => "it is a sealed message",
            _ => "it is not codekem's",
        }));
    }
    if version != VERSION {
        return Err(Error::UnknownVersion { what: kind.noun(), version });
    }
    let (label, rest) = rest.split_at_checked(len.into()).ok_or(cut_short)?;
    let slash = label
        .iter()
        .position(|&byte| byte == b'/')
        .ok_or(kind.malformed("it names no revision"))?;
    Ok((Scheme::labelled(&label[..slash], &label[slash + 1..])?, rest))
}
