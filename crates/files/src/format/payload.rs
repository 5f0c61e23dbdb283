//! The payload of an age v1 file: a nonce, then chunks of 64 KiB under ChaCha20-Poly1305.

use super::aead::{Aead, Nonce, TAG_LEN};
use super::file_key::{FileKey, derive, random};
use super::pipeline::{self, Chunk};
use super::stanza::CUT_SHORT;
use crate::wiped::{WipedBytes, fill};
use crate::{Error, Result};
use std::io::{self, Read, Write};
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const NONCE: usize = 16;
pub const CHUNK: usize = 64 << 10;
pub const SEALED: usize = CHUNK + TAG_LEN;

/// How much plaintext a payload of this length holds, if it is sound.
pub fn plaintext_len(payload_len: u64) -> u64 {
    let sealed = payload_len.saturating_sub(NONCE as u64);
    sealed.saturating_sub(sealed.div_ceil(SEALED as u64) * TAG_LEN as u64)
}

/// The key of one payload. Each method that takes a stream returns the plaintext's length.
pub struct Cipher(Aead);

impl Cipher {
    /// Starts a new payload, by writing its nonce.
    pub fn write(file_key: &FileKey, mut output: impl Write) -> Result<Self> {
        let mut nonce = [0; NONCE];
        random(&mut nonce)?;
        output.write_all(&nonce).map_err(Error::Write)?;
        Ok(Self::new(file_key, &nonce))
    }

    /// Starts on a payload, by reading its nonce.
    pub fn read(file_key: &FileKey, input: impl Read) -> Result<Self> {
        let mut nonce = [0; NONCE];
        match fill(input, &mut nonce).map_err(Error::reading)? {
            NONCE => Ok(Self::new(file_key, &nonce)),
            _ => Err(CUT_SHORT),
        }
    }

    fn new(file_key: &FileKey, nonce: &[u8; NONCE]) -> Self {
        Self(Aead::new(&derive(file_key.as_bytes(), nonce, "payload")))
    }

    pub fn encrypt(&self, input: impl Read + Send, output: impl Write + Send) -> Result<u64> {
        let len = AtomicU64::new(0);
        pipeline::run(input, output, CHUNK, |chunk, _| {
            len.fetch_add(chunk.bytes.len() as u64, Relaxed);
            self.seal(chunk.index, chunk.last, &mut chunk.bytes);
            Ok(())
        })?;
        Ok(len.into_inner())
    }

    /// Writes only chunks that are authentic, and all of them up to the first that is not.
    pub fn decrypt(&self, input: impl Read + Send, output: impl Write + Send) -> Result<u64> {
        self.open_all(input, output, |_, opened| opened)
    }

    pub fn verify(&self, input: impl Read + Send) -> Result<u64> {
        self.decrypt(input, io::sink())
    }

    /// Moves a payload to a `new` key, chunk by chunk. `check` sees the first chunk's plaintext.
    pub fn reencrypt(
        &self,
        new: &Self,
        input: impl Read + Send,
        output: impl Write + Send,
        check: impl Fn(&[u8]) -> Result<()> + Sync,
    ) -> Result<u64> {
        self.open_all(input, output, |chunk, opened| {
            let is_first = chunk.index == 0;
            match opened.and_then(|()| if is_first { check(&chunk.bytes) } else { Ok(()) }) {
                Ok(()) => new.seal(chunk.index, chunk.last, &mut chunk.bytes),
                // What is left in the chunk is written, and must not be plaintext.
                Err(error) => {
                    chunk.bytes.set_len(0);
                    return Err(error);
                }
            }
            Ok(())
        })
    }

    /// Opens each chunk, and passes it to `then` with the outcome.
    fn open_all(
        &self,
        input: impl Read + Send,
        output: impl Write + Send,
        then: impl Fn(&mut Chunk, Result<()>) -> Result<()> + Sync,
    ) -> Result<u64> {
        let len = AtomicU64::new(0);
        pipeline::run(input, output, SEALED, |chunk, spare| {
            let opened = self.open(chunk.index, chunk.last, &chunk.bytes, spare);
            mem::swap(&mut chunk.bytes, spare);
            len.fetch_add(chunk.bytes.len() as u64, Relaxed);
            then(chunk, opened)
        })?;
        Ok(len.into_inner())
    }

    pub fn seal(&self, index: u64, last: bool, bytes: &mut WipedBytes) {
        let tag = self.0.seal(nonce(index, last), bytes);
        bytes.extend(&tag);
    }

    /// Leaves the chunk's plaintext in `plain` if it is authentic, and otherwise nothing. An
    /// authentic chunk is an error too, if the file should not end with it but does, or should but
    /// does not.
    pub fn open(
        &self,
        index: u64,
        last: bool,
        sealed: &[u8],
        plain: &mut WipedBytes,
    ) -> Result<()> {
        plain.set_len(0);
        // Only an empty file may end with an empty chunk.
        let parts = sealed.split_last_chunk().filter(|it| index == 0 || !it.0.is_empty());
        let (ciphertext, tag) = parts.ok_or(Error::Truncated)?;
        // With room for a tag, it can be sealed again without moving.
        plain.set_len(sealed.len());
        plain.set_len(ciphertext.len());
        let mut opens_as = |last| self.0.open(nonce(index, last), ciphertext, tag, plain);
        if opens_as(last) {
            Ok(())
        } else if sealed.len() == SEALED && opens_as(!last) {
            Err(if last { Error::Truncated } else { Error::TrailingData })
        } else {
            plain.set_len(0);
            Err(Error::Damaged { offset: index * CHUNK as u64, at_end: last })
        }
    }
}

/// An 11-byte big-endian counter, then a byte that marks the last chunk.
fn nonce(index: u64, last: bool) -> Nonce {
    let mut nonce = [0; 12];
    nonce[3..11].copy_from_slice(&index.to_be_bytes());
    nonce[11] = last.into();
    nonce
}
