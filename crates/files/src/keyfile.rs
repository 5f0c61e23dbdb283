//! Finds the keys in a file as people save it.
//!
//! The tests made on a key's characters are for white space, `#`, `1` and `-`. Bech32's alphabet
//! has none of these, so they come out the same for every identity.

use crate::error::{MAX_KEY_FILE_MIB, MAX_KEYS};
use crate::header::MAGIC;
use crate::{Error, Result, armor, pipeline};
use std::io::Read;
use std::mem;
use zeroize::Zeroizing;

pub enum KeyFile {
    /// An age file, which may hold secret keys under a passphrase.
    Encrypted(Vec<u8>),
    /// A secret key in PEM, as SSH keeps them.
    Pem(Zeroizing<String>),
    /// One key or more.
    Keys(Vec<Key>),
}

/// The text of a key, joined into one line.
pub struct Key {
    line: usize,
    text: Zeroizing<String>,
}

impl Key {
    /// Runs a parser on the text, and adds the place to its error.
    pub fn parse<T>(&self, name: &str, parser: impl Fn(&str) -> Result<T>) -> Result<T> {
        parser(&self.text).map_err(|error| Error::key(name, Some(self.line), error))
    }
}

impl KeyFile {
    pub fn read(name: &str, input: impl Read) -> Result<Self> {
        let file = read_wiped(input).and_then(|bytes| Self::parse(&bytes));
        match file.map_err(|error| Error::key(name, None, error))? {
            Self::Keys(keys) if keys.is_empty() => Err(Error::key(name, None, "it holds no key")),
            file => Ok(file),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(MAGIC.as_bytes()) {
            return Ok(Self::Encrypted(bytes.to_vec()));
        }
        Error::refuse_research(bytes)?;
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(Error::other("not a key file: it is not UTF-8, or UTF-16 with its mark"));
        }
        // A lone CR ends a line too, but only LF counts towards line numbers.
        let lines = (1..)
            .zip(text.lines())
            .flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)))
            .map(|(number, line)| (number, line.split('#').next().unwrap_or(line)))
            // Joining files with `cat` leaves byte-order marks inside.
            .map(|(number, line)| (number, line.trim_start_matches('\u{feff}').trim()))
            .filter(|(_, line)| !line.is_empty());

        let block = || {
            let mut block = Zeroizing::new(String::with_capacity(text.len() + 1));
            block.extend(lines.clone().flat_map(|(_, line)| [line, "\n"]));
            block
        };
        Ok(match lines.clone().next() {
            Some((_, armor::BEGIN)) => Self::Encrypted(block().as_bytes().to_vec()),
            Some((_, line)) if line.starts_with("-----BEGIN ") => Self::Pem(block()),
            _ => Self::Keys(keys(lines)?),
        })
    }
}

/// Joins the pieces of wrapped keys. A word starts a key if it has a `1` or a `-`, as every
/// prefix does. An SSH key is its type, its Base64 and a comment to the end of the line.
fn keys<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Key>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Inside {
        Nothing,
        Bech32,
        Base64,
    }
    let mut keys: Vec<Key> = Vec::new();
    let mut inside = Inside::Nothing;
    for (number, line) in lines {
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            let continues = match inside {
                Inside::Nothing => false,
                Inside::Bech32 => !word.contains(['1', '-']),
                Inside::Base64 => !word.contains('-') && !word.starts_with("age1"),
            };
            if let Some(key) = keys.last_mut().filter(|_| continues) {
                append(&mut key.text, word);
                if inside == Inside::Base64 && words.by_ref().count() > 0 {
                    inside = Inside::Nothing;
                }
            } else if keys.len() == MAX_KEYS {
                return Err(Error::Limit(MAX_KEYS, "keys in a key file"));
            } else {
                let space;
                (inside, space) =
                    if is_ssh(word) { (Inside::Base64, " ") } else { (Inside::Bech32, "") };
                keys.push(Key { line: number, text: Zeroizing::new([word, space].concat()) });
            }
        }
    }
    Ok(keys)
}

/// Whether the text starts with the type of an SSH public key.
pub fn is_ssh(text: &str) -> bool {
    ["ssh-", "ecdsa-", "sk-"].iter().any(|kind| text.starts_with(kind))
}

/// What follows `prefix`, which may be in either case.
pub fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// UTF-8, unless a byte-order mark says otherwise.
fn decode(bytes: &[u8]) -> Zeroizing<String> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    // Most files need no more room than this, and it is all wiped afterwards.
    let mut text = Zeroizing::new(String::with_capacity(bytes.len() + 4));
    let mut rest = bytes;
    loop {
        let (result, read, _) = decoder.decode_to_string(rest, &mut text, true);
        if result == encoding_rs::CoderResult::InputEmpty {
            return text;
        }
        rest = &rest[read..];
        let room = text.capacity();
        reserve(&mut text, room);
    }
}

fn append(text: &mut Zeroizing<String>, more: &str) {
    reserve(text, more.len());
    text.push_str(more);
}

/// Unlike `String::reserve`, this wipes the allocation that it leaves.
fn reserve(text: &mut Zeroizing<String>, more: usize) {
    if text.capacity() - text.len() < more {
        let larger = Zeroizing::new(String::with_capacity(2 * text.len() + more));
        let old = mem::replace(text, larger);
        text.push_str(&old);
    }
}

fn read_wiped(mut input: impl Read) -> Result<Zeroizing<Vec<u8>>> {
    const LIMIT: usize = MAX_KEY_FILE_MIB << 20;
    // Pieces, because a vector that grows leaves copies behind.
    const PIECE: usize = 64 << 10;
    let mut pieces = Vec::new();
    let mut total = 0;
    while total == pieces.len() * PIECE {
        let mut piece = Zeroizing::new(vec![0; PIECE]);
        total += pipeline::fill(&mut input, &mut piece).map_err(Error::Read)?;
        if total > LIMIT {
            return Err(Error::Limit(MAX_KEY_FILE_MIB, "MiB in a key file"));
        }
        pieces.push(piece);
    }
    let pieces: Vec<&[u8]> = pieces.iter().map(|piece| &piece[..]).collect();
    let mut bytes = Zeroizing::new(pieces.concat());
    bytes.truncate(total);
    Ok(bytes)
}
