//! Encryption and decryption for a caller that cannot wait for input, and pushes it in pieces.

use crate::format::armor::{self, Signature};
use crate::format::file_key::FileKey;
use crate::format::header::Header;
use crate::format::payload::{CHUNK, Cipher, NONCE, SEALED};
use crate::session::{Opened, Session};
use crate::wiped::{WipedBytes, fill};
use crate::{Error, Format, Identities, Recipients, Result};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A file that is being encrypted.
pub struct Encryption {
    cipher: Cipher,
    /// A full one waits, since it may be the last.
    chunk: WipedBytes,
    index: u64,
    armor: Option<armor::Writer<Vec<u8>>>,
    ready: Vec<u8>,
}

impl Encryption {
    /// Makes the header.
    pub fn start(recipients: &Recipients, format: Format) -> Result<Self> {
        let file_key = FileKey::generate()?;
        let mut ready = recipients.header(&file_key)?.text.to_vec();
        let cipher = Cipher::write(&file_key, &mut ready)?;
        let armor = (format == Format::Armored).then(|| armor::Writer::start(Vec::new()));
        let armor = armor.transpose().map_err(Error::Write)?;
        Ok(Self { cipher, chunk: WipedBytes::default(), index: 0, armor, ready })
    }

    /// Takes more plaintext, and gives as much of the file as there is.
    pub fn push(&mut self, mut bytes: &[u8]) -> Result<Vec<u8>> {
        self.ready.reserve(bytes.len() + SEALED);
        while !bytes.is_empty() {
            if self.chunk.len() == CHUNK {
                self.seal(false);
            }
            let (piece, rest) = bytes.split_at(bytes.len().min(CHUNK - self.chunk.len()));
            self.chunk.extend(piece);
            bytes = rest;
        }
        self.output(false)
    }

    /// Gives the rest of the file.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.seal(true);
        self.output(true)
    }

    fn seal(&mut self, last: bool) {
        self.cipher.seal(self.index, last, &mut self.chunk);
        self.ready.extend_from_slice(&self.chunk);
        self.chunk.set_len(0);
        self.index += 1;
    }

    fn output(&mut self, last: bool) -> Result<Vec<u8>> {
        let ready = mem::take(&mut self.ready);
        let Some(armor) = &mut self.armor else { return Ok(ready) };
        armor.write_all(&ready).map_err(Error::Write)?;
        if last {
            armor.finish().map_err(Error::Write)?;
        }
        Ok(mem::take(&mut armor.output))
    }
}

/// The input that has come and is not yet read. To read past it is the error `WouldBlock`.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<Pushed>>);

#[derive(Clone, Default)]
struct Pushed {
    bytes: VecDeque<u8>,
    has_ended: bool,
}

impl Queue {
    fn get(&self) -> MutexGuard<'_, Pushed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Another queue with the same contents, to try something on.
    fn copy(&self) -> Self {
        Self(Arc::new(self.get().clone().into()))
    }

    fn holds(&self, len: usize) -> bool {
        let pushed = self.get();
        pushed.has_ended || pushed.bytes.len() >= len
    }
}

impl Read for Queue {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.holds(1) {
            true => self.get().bytes.read(buffer),
            false => Err(ErrorKind::WouldBlock.into()),
        }
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Read(error) if error.kind() == ErrorKind::WouldBlock)
}

/// The reader of armor cannot stop in the middle of a line, so it runs only with this much input
/// ahead. That is more than any sound line, and than the text which may follow the last.
const AHEAD_OF_ARMOR: usize = 128 << 10;

/// A file that is being decrypted.
#[derive(Default)]
pub struct Decryption {
    queue: Queue,
    /// How much input is worth another look for the header's end.
    next_look: usize,
    file: Option<Opened<'static>>,
    /// A chunk, and the byte after it which shows that it is not the last.
    sealed: WipedBytes,
    index: u64,
    is_done: bool,
}

impl Decryption {
    /// Takes more of the file.
    pub fn push(&mut self, bytes: &[u8]) {
        self.queue.get().bytes.extend(bytes);
    }

    /// Says that there is no more.
    pub fn end(&mut self) {
        self.queue.get().has_ended = true;
    }

    /// Says whether `plain` has the next chunk. If not, all that was pushed has been used. An error
    /// before the first chunk changes nothing, so the caller may try again with other keys.
    pub fn next(&mut self, identities: &Identities, plain: &mut WipedBytes) -> Result<bool> {
        if self.file.is_none() && self.has_header() {
            let queue = self.queue.copy();
            self.file = Some(Session::new(identities).open(queue.clone(), Signature::Skip)?);
            self.queue = queue;
        }
        let Some(file) = self.file.as_mut().filter(|_| !self.is_done) else { return Ok(false) };
        let is_armored = file.format == Format::Armored;

        while self.sealed.len() <= SEALED && !self.is_done {
            if is_armored && !self.queue.holds(AHEAD_OF_ARMOR) {
                return Ok(false);
            }
            let len = self.sealed.len();
            self.sealed.set_len(SEALED + 1);
            let read = file.payload.read(&mut self.sealed[len..]).map_err(Error::reading);
            self.sealed.set_len(len + read.as_ref().unwrap_or(&0));
            match read {
                Err(error) if !would_block(&error) => return Err(error),
                Err(_) if is_armored => return Err(Error::Armor("a line has no end".into())),
                Err(_) => return Ok(false),
                Ok(count) => self.is_done = count == 0,
            }
        }
        let len = self.sealed.len().min(SEALED);
        file.cipher.open(self.index, self.is_done, &self.sealed[..len], plain)?;
        self.sealed.copy_within(len.., 0);
        self.sealed.set_len(usize::from(!self.is_done));
        self.index += 1;
        Ok(true)
    }

    /// Whether there is enough to open the file, or to see that it cannot be opened.
    fn has_header(&mut self) -> bool {
        if !self.queue.holds(self.next_look) {
            return false;
        }
        let looked = armor::read(self.queue.copy(), Signature::Skip).and_then(|(_, mut file)| {
            Header::read(&mut file)?;
            fill(file, &mut [0; NONCE]).map_err(Error::reading)
        });
        let is_short = looked.is_err_and(|error| would_block(&error));
        if is_short {
            // Each look starts from the beginning, so they get rarer.
            let len = self.queue.get().bytes.len();
            self.next_look = len + len / 4 + 1;
        }
        !is_short
    }
}
