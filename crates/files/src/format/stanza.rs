//! A stanza: a line of words, then a body in Base64. Headers and the plugin protocol are made of
//! them.

use crate::error::MAX_HEADER_MIB;
use crate::wiped::WipedBytes;
use crate::{Error, Result};
use base64ct::{Base64Unpadded, Encoding};
use std::io::{BufRead, ErrorKind};
use std::ops::Range;
use zeroize::{Zeroize, Zeroizing};

const MARK: &str = "-> ";
/// A full line of a body.
const LINE_BYTES: usize = 48;
const LINE_CHARACTERS: usize = 64;
const MAX_ARGUMENTS: usize = 128;

pub const CUT_SHORT: Error = Error::Header("the file is cut short inside it");
pub const MALFORMED: Error = Error::Header("a recipient's stanza is damaged");

/// Wiped on drop, since those of the plugin protocol hold keys.
pub struct Stanza {
    pub tag: String,
    pub args: Vec<String>,
    pub body: WipedBytes,
}

impl Stanza {
    pub fn new(tag: &str, args: &[&str], bytes: &[u8]) -> Self {
        Self {
            tag: tag.into(),
            args: args.iter().map(|&arg| arg.into()).collect(),
            body: bytes.into(),
        }
    }

    /// Reads the stanza whose first line is the current one. Only the canonical encoding is
    /// accepted.
    pub fn read(text: &mut Transcript<impl BufRead>) -> Result<Self> {
        let words = text.line().strip_prefix(MARK.as_bytes()).ok_or(MALFORMED)?;
        let words = str::from_utf8(words).map_err(|_| MALFORMED)?.split(' ');
        let words: Vec<&str> = words.take(MAX_ARGUMENTS + 1).collect();
        if words.len() > MAX_ARGUMENTS {
            return Err(Error::Limit(MAX_ARGUMENTS, "arguments in a stanza"));
        }
        let is_word = |word: &&str| !word.is_empty() && word.bytes().all(|c| c.is_ascii_graphic());
        if !words.iter().all(is_word) {
            return Err(MALFORMED);
        }

        let mut stanza = Self::new(words[0], &words[1..], &[]);
        let mut bytes = Zeroizing::new([0; LINE_BYTES]);
        loop {
            let line = Base64Unpadded::decode(text.advance()?, &mut *bytes);
            let line = line.map_err(|_| MALFORMED)?;
            stanza.body.extend(line);
            if line.len() < LINE_BYTES {
                return Ok(stanza);
            }
        }
    }

    pub fn encode(&self, text: &mut WipedBytes) {
        text.extend(MARK.as_bytes());
        text.extend(self.tag.as_bytes());
        for arg in &self.args {
            text.extend(b" ");
            text.extend(arg.as_bytes());
        }
        text.extend(b"\n");
        // A short line ends the body, even if it must be empty.
        let lines = self.body.chunks_exact(LINE_BYTES);
        let mut characters = Zeroizing::new([0; LINE_CHARACTERS]);
        for line in lines.clone().chain([lines.remainder()]) {
            let line = Base64Unpadded::encode(line, &mut *characters).expect("a line has room");
            text.extend(line.as_bytes());
            text.extend(b"\n");
        }
    }
}

impl Drop for Stanza {
    fn drop(&mut self) {
        self.args.zeroize();
    }
}

/// Bytes as an argument.
pub fn encode(bytes: &[u8]) -> String {
    Base64Unpadded::encode_string(bytes)
}

/// The bytes of an argument, which must be just `N`.
pub fn decode<const N: usize>(argument: &str) -> Result<[u8; N]> {
    Base64Unpadded::decode_vec(argument).ok().and_then(|it| it.try_into().ok()).ok_or(MALFORMED)
}

/// Reads lines that end in LF, and keeps them all, up to the limit on a header.
pub struct Transcript<R> {
    input: R,
    pub text: WipedBytes,
    line: Range<usize>,
}

impl<R: BufRead> Transcript<R> {
    pub fn new(input: R) -> Self {
        Self { input, text: WipedBytes::default(), line: 0..0 }
    }

    /// The current line, without its end.
    pub fn line(&self) -> &[u8] {
        &self.text[self.line.clone()]
    }

    /// Goes to the next line, and gives it.
    pub fn advance(&mut self) -> Result<&[u8]> {
        let start = self.text.len();
        loop {
            let buffered = match self.input.fill_buf() {
                Ok([]) => return Err(CUT_SHORT),
                Ok(buffered) => buffered,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::reading(error)),
            };
            let end = memchr::memchr(b'\n', buffered);
            let count = end.map_or(buffered.len(), |end| end + 1);
            if self.text.len() + count > MAX_HEADER_MIB << 20 {
                return Err(Error::Limit(MAX_HEADER_MIB, "MiB in a header"));
            }
            self.text.check_room(count, "the header")?;
            self.text.extend(&buffered[..count]);
            self.input.consume(count);
            if end.is_some() {
                self.line = start..self.text.len() - 1;
                return Ok(self.line());
            }
        }
    }
}
