//! Tells binary files from armored ones, and puts armor around a stream or takes it off.
//!
//! Armor is strict PEM. We also take what mail and documents do to a block as a whole: the same
//! indentation or quotation marks on every line, spaces after every line, and a signature below.

use super::header::MAGIC;
use crate::text::{Lines, is_invisible};
use crate::wiped::read_up_to;
use crate::{Error, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

pub const BEGIN: &str = "-----BEGIN AGE ENCRYPTED FILE-----";
/// The last line of armor.
pub const END: &str = "-----END AGE ENCRYPTED FILE-----";
const LINE_CHARACTERS: usize = 64;
const LINE_BYTES: usize = 48;
/// How much other text may come before the armor, and how much after it.
const MAX_TEXT_AROUND: usize = 64 << 10;

/// How an encrypted file is written. Both are recognised on reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The age format as it is.
    Binary,
    /// The same in Base64, between two marker lines.
    Armored,
}

/// What to do about text below the armor, which nothing authenticates.
#[derive(Clone, Copy, PartialEq)]
pub enum Signature {
    Skip,
    Refuse,
}

pub type Binary<'a> = Box<dyn BufRead + Send + 'a>;

/// Gives the binary form of an encrypted file in either format.
pub fn read<'a>(
    mut input: impl Read + Send + 'a,
    signature: Signature,
) -> Result<(Format, Binary<'a>)> {
    let start = read_up_to(&mut input, MAGIC.len()).map_err(Error::reading)?;
    let is_binary = *start == *MAGIC.as_bytes();
    Error::refuse_research(&start)?;
    let input = io::Cursor::new(start.to_vec()).chain(input);
    if is_binary {
        return Ok((Format::Binary, Box::new(BufReader::new(input))));
    }
    let mut lines = Lines::new(input);
    let is_padded = find_begin(&mut lines)?;
    let state = State::Body { indentation: None, was_last: false };
    let reader = Reader { lines, signature, is_padded, state, bytes: Vec::new(), used: 0 };
    Ok((Format::Armored, Box::new(BufReader::new(reader))))
}

/// The line without white space, or the marks of a quoted mail, before it.
pub fn unindented(line: &str) -> &str {
    line.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || is_invisible(c))
}

/// Reads through the first line of the armor, and tells whether white space pads it.
fn find_begin(lines: &mut Lines<impl Read>) -> Result<bool> {
    let mut has_text = false;
    while lines.consumed < MAX_TEXT_AROUND {
        let line = match lines.next_line() {
            Ok(Some(line)) => unindented(line),
            Ok(None) | Err(Error::Limit(..)) => break,
            Err(error) => return Err(error),
        };
        match (line.trim_end() == BEGIN, has_text) {
            (true, false) => return Ok(line != BEGIN),
            (true, true) => return Err(fault(lines, "other text comes before the armor")),
            (false, false) if line.starts_with(MAGIC) => {
                return Err(Error::Header("the file was saved as text, which only armor survives"));
            }
            (false, false) if line.starts_with(BEGIN) => {
                return Err(fault(lines, "its line breaks were lost"));
            }
            (false, _) => has_text |= !line.is_empty(),
        }
    }
    Err(Error::NotEncrypted)
}

fn fault<R>(lines: &Lines<R>, cause: &str) -> Error {
    Error::Armor(format!("line {}: {cause}", lines.number))
}

struct Reader<R> {
    lines: Lines<R>,
    signature: Signature,
    /// Whether lines may end in white space, as a copy from a screen gives them all.
    is_padded: bool,
    state: State,
    /// Those of the current line.
    bytes: Vec<u8>,
    used: usize,
}

enum State {
    Body {
        /// That of the first line of Base64, which the others must share.
        indentation: Option<String>,
        /// Whether the line before was short or padded, as only the last may be.
        was_last: bool,
    },
    Ended,
}

impl<R: Read> Reader<R> {
    fn decode_line(&mut self) -> Result<()> {
        let State::Body { indentation, was_last } = &mut self.state else { return Ok(()) };
        let line = match self.lines.next_line() {
            Ok(Some(line)) => line,
            Ok(None) => return Err(Error::Armor("its last line is missing".into())),
            Err(Error::Limit(..)) => return Err(Error::Armor("a line has no end".into())),
            Err(error) => return Err(error),
        };
        let text = unindented(line);
        if text.trim_end() == END {
            self.state = State::Ended;
            return self.read_below();
        }
        let before = &line[..line.len() - text.len()];
        let text = if self.is_padded { text.trim_end() } else { text };
        let cause = if text.is_empty() {
            "it is empty"
        } else if text.ends_with(char::is_whitespace) {
            "it ends in white space"
        } else if indentation.get_or_insert_with(|| before.into()) != before {
            "it is not indented like the others"
        } else if *was_last {
            "the line before it is short, so the armor should end here"
        } else if text.len() > LINE_CHARACTERS {
            "it has more than 64 characters"
        } else if BASE64_STANDARD.decode_vec(text, &mut self.bytes).is_err() {
            "it is not Base64"
        } else {
            *was_last = self.bytes.len() < LINE_BYTES;
            return Ok(());
        };
        self.bytes.clear();
        Err(fault(&self.lines, cause))
    }

    /// A signature is set apart by an empty line, or by one of two hyphens.
    fn read_below(&mut self) -> Result<()> {
        let (limit, mut is_apart) = (self.lines.consumed + MAX_TEXT_AROUND, false);
        while let Some(line) = self.lines.next_line()? {
            let text = unindented(line).trim_end();
            is_apart |= text.is_empty() || text == "--";
            let cause = if text.contains(BEGIN) || text.contains(END) {
                "a second encrypted file follows: save each on its own"
            } else if !text.is_empty() && self.signature == Signature::Refuse {
                "other text follows the armor, and nothing authenticates it"
            } else if !is_apart {
                "other text follows the armor, with no empty line between"
            } else if self.lines.consumed > limit {
                "over 64 KiB of other text follow the armor"
            } else {
                continue;
            };
            return Err(fault(&self.lines, cause));
        }
        Ok(())
    }
}

impl<R: Read> Read for Reader<R> {
    /// Gives at most one line, so that a fault costs none of the bytes before it.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.used == self.bytes.len() {
            self.bytes.clear();
            self.used = 0;
            self.decode_line().map_err(Error::into_io)?;
        }
        (&self.bytes[self.used..]).read(buffer).inspect(|count| self.used += count)
    }
}

/// Runs `body` on a writer that brings what it is given to `output` in this format.
pub fn write<T>(
    format: Format,
    mut output: impl Write + Send,
    body: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    if format == Format::Binary {
        return body(&mut output);
    }
    let writer = Writer::start(BufWriter::with_capacity(64 << 10, output));
    let mut writer = writer.map_err(Error::Write)?;
    let result = body(&mut writer)?;
    writer.finish().map_err(Error::Write)?;
    Ok(result)
}

/// Puts armor around what is written to it.
pub struct Writer<W> {
    pub output: W,
    /// Bytes that do not yet fill a line.
    line: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub fn start(mut output: W) -> io::Result<Self> {
        writeln!(output, "{BEGIN}").map(|()| Self { output, line: Vec::new() })
    }

    fn end_line(&mut self) -> io::Result<()> {
        let mut text = [b'\n'; LINE_CHARACTERS + 1];
        let len = BASE64_STANDARD.encode_slice(&self.line, &mut text).expect("a line has room");
        self.line.clear();
        self.output.write_all(&text[..=len])
    }

    pub fn finish(&mut self) -> io::Result<()> {
        if !self.line.is_empty() {
            self.end_line()?;
        }
        writeln!(self.output, "{END}")?;
        self.output.flush()
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut rest = bytes;
        while let Some((piece, after)) = rest.split_at_checked(LINE_BYTES - self.line.len()) {
            self.line.extend_from_slice(piece);
            self.end_line()?;
            rest = after;
        }
        self.line.extend_from_slice(rest);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
