//! The payload of an age v1 file: a nonce, then chunks of 64 KiB under ChaCha20-Poly1305.

use crate::header::{CUT_SHORT, derive_key};
use crate::pipeline::{self, Batch};
use crate::{Error, Result};
use age_core::format::FileKey;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use std::io::{Read, Write};

const CHUNK: usize = 64 << 10;
const TAG: usize = 16;
const SEALED: usize = CHUNK + TAG;
/// Chunks in a batch: few enough for a core's cache, and enough to make system calls cheap.
const BATCH: usize = 4;

pub fn encrypt(
    file_key: &FileKey,
    input: impl Read + Send,
    mut output: impl Write + Send,
) -> Result<()> {
    let mut salt = [0; 16];
    getrandom::fill(&mut salt).map_err(Error::other)?;
    output.write_all(&salt).map_err(Error::Write)?;
    let cipher = Cipher::new(file_key, &salt);
    pipeline::run(input, output, BATCH * CHUNK, BATCH * SEALED, |batch, out| {
        chunks(batch, CHUNK).for_each(|(index, chunk, last)| cipher.seal(index, chunk, last, out));
        Ok(())
    })
}

/// Writes only chunks that are authentic, and all of them up to the first that is not.
pub fn decrypt(
    file_key: &FileKey,
    mut input: impl Read + Send,
    output: impl Write + Send,
) -> Result<()> {
    let mut salt = [0; 16];
    if pipeline::fill(&mut input, &mut salt).map_err(Error::reading)? < salt.len() {
        return Err(CUT_SHORT);
    }
    let cipher = Cipher::new(file_key, &salt);
    pipeline::run(input, output, BATCH * SEALED, BATCH * SEALED, |batch, out| {
        for (index, chunk, at_end) in chunks(batch, SEALED) {
            // Only an empty file may end with an empty chunk.
            if chunk.len() < TAG + usize::from(index > 0) {
                return Err(Error::Truncated);
            }
            if cipher.open(index, chunk, at_end, out) {
                continue;
            }
            // A full chunk may be sound, with the file ending in the wrong place.
            let sound = chunk.len() == SEALED && cipher.open(index, chunk, !at_end, out);
            return Err(match (sound, at_end) {
                (true, true) => Error::Truncated,
                (true, false) => Error::TrailingData,
                (false, _) => Error::Damaged { offset: index * CHUNK as u64, at_end },
            });
        }
        Ok(())
    })
}

/// Each chunk of a batch, with its index in the stream and whether the stream ends with it.
/// An empty stream is one empty chunk.
fn chunks(batch: Batch<'_>, len: usize) -> impl Iterator<Item = (u64, &[u8], bool)> {
    let Batch { index, bytes, last } = batch;
    let count = bytes.len().div_ceil(len).max(1);
    (0..count).map(move |i| {
        let chunk = &bytes[i * len..bytes.len().min((i + 1) * len)];
        (index * BATCH as u64 + i as u64, chunk, last && i + 1 == count)
    })
}

struct Cipher(LessSafeKey);

impl Cipher {
    fn new(file_key: &FileKey, salt: &[u8; 16]) -> Self {
        Self(Self::key(&derive_key(file_key, salt, b"payload")))
    }

    fn key(bytes: &[u8; 32]) -> LessSafeKey {
        LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, bytes).expect("keys are 32 bytes"))
    }

    /// An 11-byte big-endian counter, then a byte that marks the last chunk.
    fn nonce(index: u64, last: bool) -> Nonce {
        let mut nonce = [0; 12];
        nonce[3..11].copy_from_slice(&index.to_be_bytes());
        nonce[11] = last.into();
        Nonce::assume_unique_for_key(nonce)
    }

    fn seal(&self, index: u64, chunk: &[u8], last: bool, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(chunk);
        let nonce = Self::nonce(index, last);
        let tag = self.0.seal_in_place_separate_tag(nonce, Aad::empty(), &mut out[start..]);
        out.extend_from_slice(tag.expect("a chunk is far below the cipher's limit").as_ref());
    }

    /// Appends the plaintext if the chunk is authentic, and tells whether it is.
    fn open(&self, index: u64, chunk: &[u8], last: bool, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        out.extend_from_slice(chunk);
        let opened =
            self.0.open_in_place(Self::nonce(index, last), Aad::empty(), &mut out[start..]);
        let len = opened.map(|plaintext| plaintext.len());
        out.truncate(start + len.unwrap_or(0));
        len.is_ok()
    }
}

impl Drop for Cipher {
    /// `ring` does not wipe its keys, so put another in this one's place.
    fn drop(&mut self) {
        self.0 = Self::key(&[0; 32]);
        std::hint::black_box(&self.0);
    }
}
