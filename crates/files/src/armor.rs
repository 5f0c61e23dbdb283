//! Tells binary files from armored ones, and puts the age crate's armor around a stream.

use crate::header::MAGIC;
use crate::{Error, Result};
use age::armor::{ArmoredReadError, ArmoredReader, ArmoredWriter};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Write};

pub const BEGIN: &str = "-----BEGIN AGE ENCRYPTED FILE-----";
/// How far to look for the armor's first line, past white space.
const LEAD: usize = 1024;
const BUFFER: usize = 64 << 10;

/// How an encrypted file is written. Both are recognised on reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The age format as it is.
    Binary,
    /// The same in Base64, between two marker lines.
    Armored,
}

/// Gives the binary form of an encrypted file in either format.
pub fn read<'a>(
    mut input: impl Read + Send + 'a,
) -> Result<(Format, Box<dyn BufRead + Send + 'a>)> {
    let start = take(&mut input, MAGIC.len())?;
    let binary = start == MAGIC.as_bytes();
    let input = Cursor::new(start).chain(input);
    if binary {
        return Ok((Format::Binary, Box::new(BufReader::new(input))));
    }

    // Armor is text, which an editor or a shell may have given a byte-order mark or UTF-16.
    let mut text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input);
    let mut start = take(&mut text, LEAD)?.trim_ascii_start().to_vec();
    if start.starts_with(MAGIC.as_bytes()) {
        return Err(Error::Header("the file was saved as text, which only armor survives"));
    }
    Error::refuse_research(&start)?;
    start.extend(take(&mut text, LEAD)?);
    if !start.starts_with(BEGIN.as_bytes()) {
        return Err(Error::NotEncrypted);
    }
    if start.trim_ascii_end().len() == BEGIN.len() {
        return Err(Error::Armor("nothing follows its first line".into()));
    }
    let lines = ShortLines { input: Cursor::new(start).chain(text), column: 0 };
    Ok((Format::Armored, Box::new(ArmoredReader::new(lines))))
}

/// Runs `body` on a writer that brings what it is given to `output` in this format.
pub fn write(
    format: Format,
    mut output: impl Write + Send,
    body: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
) -> Result<()> {
    if format == Format::Binary {
        return body(&mut output);
    }
    let output = BufWriter::with_capacity(BUFFER, output);
    let mut armor =
        ArmoredWriter::wrap_output(output, age::armor::Format::AsciiArmor).map_err(Error::Write)?;
    body(&mut armor)?;
    armor.finish().and_then(|mut output| output.flush()).map_err(Error::Write)
}

fn take(input: impl Read, len: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(len as u64).read_to_end(&mut bytes).map_err(Error::Read)?;
    Ok(bytes)
}

/// Fails on an endless line, all of which `ArmoredReader` would hold in memory.
struct ShortLines<R> {
    input: R,
    column: usize,
}

impl<R: Read> Read for ShortLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.input.read(buffer)?;
        let after_break = buffer[..len].iter().rev().position(|&byte| byte == b'\n');
        self.column = after_break.unwrap_or(self.column + len);
        if self.column > BUFFER {
            return Err(io::Error::other(ArmoredReadError::NotWrappedAt64Chars));
        }
        Ok(len)
    }
}
