//! The part of a plaintext that `--range` names.

use codekem_files::{Error, Reader};
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::str::FromStr;

/// It may reach past the plaintext's end, but must start within it.
#[derive(Clone, Copy)]
pub struct Range {
    start: u64,
    end: u64,
}

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.parse::<u64>().map_err(|_| "both are counts of bytes");
        let (start, len) = match text.split_once(':') {
            Some((start, len)) => (number(start)?, number(len)?),
            None => (number(text)?, u64::MAX),
        };
        Ok(Self { start, end: start.saturating_add(len) })
    }
}

impl Range {
    /// Reads only the chunks that the range touches.
    pub fn copy(
        self,
        mut file: Reader<impl Read + Seek>,
        mut output: impl Write,
    ) -> Result<(), Error> {
        self.check(file.size())?;
        file.seek(SeekFrom::Start(self.start)).map_err(Error::Read)?;
        let mut part = file.take(self.end - self.start);
        loop {
            let bytes = part.fill_buf().map_err(|it| it.downcast().unwrap_or_else(Error::Read))?;
            let count = bytes.len();
            if count == 0 {
                return Ok(());
            }
            output.write_all(bytes).map_err(Error::Write)?;
            part.consume(count);
        }
    }

    /// For an input that cannot seek: `decrypt` writes all of it, and the range reaches `output`.
    pub fn cut<W: Write>(
        self,
        output: W,
        decrypt: impl FnOnce(&mut Window<W>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut window = Window { output, range: self, position: 0 };
        decrypt(&mut window)?;
        self.check(window.position)
    }

    fn check(self, size: u64) -> Result<(), Error> {
        let cause =
            format!("the range starts at byte {}, but the plaintext has {size}", self.start);
        if self.start > size { Err(Error::Other(cause)) } else { Ok(()) }
    }
}

pub struct Window<W> {
    output: W,
    range: Range,
    position: u64,
}

impl<W: Write> Write for Window<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let offset = |at: u64| at.saturating_sub(self.position).min(bytes.len() as u64) as usize;
        let part = &bytes[offset(self.range.start)..offset(self.range.end)];
        self.position += bytes.len() as u64;
        self.output.write_all(part).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
