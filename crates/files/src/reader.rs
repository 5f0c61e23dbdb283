//! Reads any part of an encrypted file.

use crate::format::armor::{Format, Signature};
use crate::format::payload::{self, CHUNK, Cipher, NONCE, SEALED};
use crate::session::{Opened, Session};
use crate::wiped::{WipedBytes, fill};
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};

/// The plaintext of an encrypted file, from [`Identities::open`](crate::Identities::open).
///
/// It reads and authenticates only the chunks of 64 KiB that are asked for. The last one is checked
/// on opening, so the length is authentic and a file that was cut short never opens. Damage gives
/// an `io::Error` that holds an [`Error`].
///
/// Armor has no fixed offsets. It is decoded once, still encrypted, into a nameless temporary file.
pub struct Reader<R> {
    source: Source<R>,
    cipher: Cipher,
    /// Where the chunks start in the source, and how many bytes they take.
    start: u64,
    sealed_len: u64,
    position: u64,
    sealed: Vec<u8>,
    /// The index of the chunk in `plain`.
    current: Option<u64>,
    plain: WipedBytes,
}

enum Source<R> {
    Binary(R),
    Decoded(File),
}

trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

impl<R: Read + Seek> Source<R> {
    fn get(&mut self) -> &mut dyn Seekable {
        match self {
            Self::Binary(input) => input,
            Self::Decoded(file) => file,
        }
    }
}

impl<R: Read + Seek + Send> Reader<R> {
    pub(crate) fn new(session: &Session, mut input: R) -> Result<Self> {
        let origin = input.stream_position().map_err(Error::Read)?;
        let (decoded, header, cipher) = {
            let Opened { format, header, cipher, mut payload } =
                session.open(&mut input, Signature::Skip)?;
            let decode = || {
                let mut file = tempfile::tempfile()?;
                io::copy(&mut payload, &mut file).map(|_| file)
            };
            let decoded = (format == Format::Armored).then(decode).transpose();
            (decoded.map_err(Error::reading)?, header, cipher)
        };
        let (mut source, start) = match decoded {
            Some(file) => (Source::Decoded(file), 0),
            None => (Source::Binary(input), origin + (header.text.len() + NONCE) as u64),
        };
        let end = source.get().seek(SeekFrom::End(0)).map_err(Error::Read)?;

        let (sealed_len, sealed, plain) = (end.saturating_sub(start), vec![], Default::default());
        let mut reader =
            Self { source, cipher, start, sealed_len, position: 0, sealed, current: None, plain };
        reader.load(reader.last_index())?;
        Ok(reader)
    }
}

impl<R: Read + Seek> Reader<R> {
    /// The length of the plaintext.
    pub fn size(&self) -> u64 {
        payload::plaintext_len(NONCE as u64 + self.sealed_len)
    }

    fn last_index(&self) -> u64 {
        self.sealed_len.saturating_sub(1) / SEALED as u64
    }

    fn load(&mut self, index: u64) -> Result<()> {
        if self.current == Some(index) {
            return Ok(());
        }
        self.current = None;
        let (offset, last) = (index * SEALED as u64, index == self.last_index());
        self.sealed.resize((self.sealed_len - offset).min(SEALED as u64) as usize, 0);
        let source = self.source.get();
        source.seek(SeekFrom::Start(self.start + offset)).map_err(Error::Read)?;
        if fill(source, &mut self.sealed).map_err(Error::Read)? < self.sealed.len() {
            return Err(Error::Truncated);
        }
        match self.cipher.open(index, last, &self.sealed, &mut self.plain) {
            Ok(()) => self.current = Some(index),
            Err(Error::Damaged { offset, at_end }) => {
                return Err(Error::DamagedChunk { offset, at_end });
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl<R: Read + Seek> BufRead for Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position >= self.size() {
            return Ok(&[]);
        }
        self.load(self.position / CHUNK as u64).map_err(Error::into_io)?;
        Ok(&self.plain[(self.position % CHUNK as u64) as usize..])
    }

    fn consume(&mut self, count: usize) {
        self.position += count as u64;
    }
}

impl<R: Read + Seek> Read for Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}

impl<R: Read + Seek> Seek for Reader<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        let outside = || io::Error::new(ErrorKind::InvalidInput, "the position is out of range");
        self.position = position.ok_or_else(outside)?;
        Ok(self.position)
    }
}
