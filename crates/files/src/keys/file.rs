//! Reads a key file: a list of keys, a block of PEM, or an age file that holds either.

use super::list::{List, Listed};
use super::spot::mentions_secret;
use crate::error::{MAX_KEY_FILE_MIB, RESEARCH_PREFIX};
use crate::format::armor::{self, unindented};
use crate::format::header::MAGIC;
use crate::text::Lines;
use crate::wiped::{WipedBytes, append, read_up_to};
use crate::{Error, Result};
use codekem::kem;
use std::io::{self, Read};
use zeroize::Zeroizing;

/// The most that a block of PEM or a protected key file may have.
pub const MAX_BLOCK_MIB: usize = 4;
/// Enough for a whole file of keys that are wrapped at 32 columns.
const MAX_LINES: usize = 4_200_000;

pub enum KeyFile<T> {
    /// An age file, which may hold secret keys under a passphrase.
    Encrypted(WipedBytes),
    /// A block of PEM, as SSH keeps secret keys, with its lines trimmed.
    Pem(Zeroizing<String>),
    /// The standard file of a bare KEM's key, which is of no use to age.
    Bare(kem::Key),
    /// One key or more.
    Keys(Vec<Listed<T>>),
}

impl<T> KeyFile<T> {
    /// Gives each key's text to `parse` as soon as it is found, so that junk is refused at once.
    /// `name` is for messages.
    pub fn read(name: &str, input: impl Read, parse: &dyn Fn(&str) -> Result<T>) -> Result<Self> {
        Self::read_unnamed(name, input, parse).map_err(|error| match error {
            Error::Key { .. } => error,
            _ => Error::key(name, None, error),
        })
    }

    fn read_unnamed(
        name: &str,
        mut input: impl Read,
        parse: &dyn Fn(&str) -> Result<T>,
    ) -> Result<Self> {
        let start = read_up_to(&mut input, MAGIC.len().max(RESEARCH_PREFIX.len()));
        let start = start.map_err(Error::Read)?;
        Error::refuse_research(&start)?;
        let input = (&*start).chain(input);
        if start.starts_with(MAGIC.as_bytes()) {
            return whole(input).map(Self::Encrypted);
        }
        if kem::Key::starts_der(&start) {
            return Ok(Self::Bare(kem::Key::read(&whole(input)?)?));
        }

        let (mut lines, mut list) = (Lines::new(input), List::new(name, parse));
        while let Some((number, line)) = next(&mut lines)? {
            let first = unindented(line).trim_end();
            if first.starts_with("-----BEGIN ") {
                if !list.is_empty() {
                    return Err(Error::key(name, Some(number), SECOND_KEY));
                }
                let first = Zeroizing::new(format!("{first}\n"));
                return Self::block(name, first, lines);
            }
            list.add_line(number, line)?;
        }
        list.finish().map(Self::Keys)
    }

    /// Reads the rest of a block of PEM or of armor, and sees that no other secret key follows.
    fn block(
        name: &str,
        mut block: Zeroizing<String>,
        mut lines: Lines<impl Read>,
    ) -> Result<Self> {
        let mut has_ended = false;
        while let Some((number, line)) = next(&mut lines)? {
            let line = unindented(line.split('#').next().unwrap_or_default()).trim_end();
            if has_ended {
                if mentions_secret(line) {
                    return Err(Error::key(name, Some(number), SECOND_KEY));
                }
            } else if block.len() + line.len() > MAX_BLOCK_MIB << 20 {
                return Err(too_large());
            } else if !line.is_empty() {
                append(&mut block, line);
                append(&mut block, "\n");
                has_ended = line.starts_with("-----END ");
                if has_ended && line.matches("-----").count() > 2 {
                    return Err(Error::key(name, Some(number), SECOND_KEY));
                }
            }
        }
        if block.starts_with(armor::BEGIN) {
            return Ok(Self::Encrypted(block.as_bytes().into()));
        }
        match kem::Key::recognise(block.as_bytes()) {
            Some(key) => Ok(Self::Bare(key?)),
            None => Ok(Self::Pem(block)),
        }
    }
}

fn whole(input: impl Read) -> Result<WipedBytes> {
    let (mut file, limit) = (WipedBytes::default(), (MAX_BLOCK_MIB as u64) << 20);
    match io::copy(&mut input.take(limit + 1), &mut file).map_err(Error::Read)? {
        len if len > limit => Err(too_large()),
        _ => Ok(file),
    }
}

pub const IS_BARE: &str =
    "this is a bare KEM's key, for `codekem kem`: files need a key from `codekem keygen`";

const SECOND_KEY: &str = "an SSH secret key or a protected key needs a file of its own";

fn too_large() -> Error {
    Error::other("this is an encrypted file or other data, and too large for a key")
}

/// The next line, with its number.
fn next<R: Read>(lines: &mut Lines<R>) -> Result<Option<(usize, &str)>> {
    if lines.consumed > MAX_KEY_FILE_MIB << 20 {
        return Err(Error::Limit(MAX_KEY_FILE_MIB, "MiB in a key file"));
    }
    if lines.number > MAX_LINES {
        return Err(Error::Limit(MAX_LINES, "lines in a key file"));
    }
    let number = lines.number + 1;
    match lines.next_line()? {
        Some(line) if line.contains('\0') => {
            Err(Error::other("not a key file: it is not UTF-8, or UTF-16 with its mark"))
        }
        line => Ok(line.map(|line| (number, line))),
    }
}
