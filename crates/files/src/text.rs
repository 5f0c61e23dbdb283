//! Text as people save it, and text that is safe to show them.

use crate::wiped::{read_up_to, reserve};
use crate::{Error, Result};
use encoding_rs::{Decoder, UTF_8};
use std::io::Read;
use zeroize::Zeroizing;

/// Several times the longest public key.
const MAX_LINE_MIB: usize = 16;
const BLOCK: usize = 8 << 10;

/// The lines of a text in UTF-8, or in UTF-16 behind its byte-order mark. A line ends in LF, CRLF
/// or CR. Only the current one is held, in memory that is wiped.
pub struct Lines<R> {
    input: R,
    /// Gone once the input has ended.
    decoder: Option<Decoder>,
    decoded: Zeroizing<String>,
    /// Where the next line starts in `decoded`.
    start: usize,
    after_cr: bool,
    /// Of the line that was last given, from 1.
    pub number: usize,
    /// How many bytes have been read.
    pub consumed: usize,
    /// Whether some bytes were not text, and became U+FFFD.
    pub is_lossy: bool,
}

impl<R: Read> Lines<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: Some(UTF_8.new_decoder()),
            decoded: Zeroizing::default(),
            start: 0,
            after_cr: false,
            number: 0,
            consumed: 0,
            is_lossy: false,
        }
    }

    /// The next line, without its end.
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        let mut searched = 0;
        let len = loop {
            let rest = &self.decoded.as_bytes()[self.start..];
            match memchr::memchr2(b'\n', b'\r', &rest[searched..]) {
                Some(0) if searched == 0 && self.after_cr && rest[0] == b'\n' => {
                    self.start += 1;
                    self.after_cr = false;
                }
                Some(found) => break searched + found,
                None if self.decoder.is_none() && rest.is_empty() => return Ok(None),
                None if self.decoder.is_none() => break rest.len(),
                None if rest.len() > MAX_LINE_MIB << 20 => {
                    return Err(Error::Limit(MAX_LINE_MIB, "MiB in a line"));
                }
                None => {
                    searched = rest.len();
                    self.decode_block()?;
                }
            }
        };
        let (line, rest) = self.decoded[self.start..].split_at(len);
        self.after_cr = rest.starts_with('\r');
        self.start += len + rest.len().min(1);
        self.number += 1;
        Ok(Some(line))
    }

    fn decode_block(&mut self) -> Result<()> {
        let Some(decoder) = &mut self.decoder else { return Ok(()) };
        let block = read_up_to(&mut self.input, BLOCK).map_err(Error::reading)?;
        self.consumed += block.len();
        self.decoded.drain(..self.start);
        self.start = 0;

        let is_last = block.len() < BLOCK;
        let room = decoder.max_utf8_buffer_length(block.len()).expect("a block is short");
        reserve(&mut self.decoded, room);
        self.is_lossy |= decoder.decode_to_string(&block, &mut self.decoded, is_last).2;
        if is_last {
            self.decoder = None;
        }
        Ok(())
    }
}

/// What web pages, chat programs and `cat` put into text, and nobody sees: soft hyphens,
/// characters of no width, marks of direction, and byte-order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Someone else's text, with whatever could command a terminal or forge a line escaped.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c.is_control() || is_invisible(c) {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    shown
}

/// What follows `prefix`, which may be in either case.
pub fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[test]
fn line_ends_may_fall_anywhere_in_a_block() {
    for len in BLOCK - 3..BLOCK + 2 {
        let long = "a".repeat(len);
        let text = format!("{long}\r\né\r\r\n\n{long}\rend");
        let (mut lines, mut found) = (Lines::new(text.as_bytes()), Vec::new());
        while let Some(line) = lines.next_line().unwrap() {
            found.push(line.to_string());
        }
        assert!(found == [&long, "é", "", "", &long, "end"] && !lines.is_lossy, "{len}");
    }
}
