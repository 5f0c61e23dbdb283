//! The payload of an age v1 file: a nonce, then chunks of 64 KiB under ChaCha20-Poly1305.

use crate::header::{CUT_SHORT, derive_key};
use crate::pipeline::{self, Chunk};
use crate::{Error, Result};
use age_core::format::FileKey;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};
use std::io::{Read, Write};

const CHUNK: usize = 64 << 10;
const TAG: usize = 16;
const SEALED: usize = CHUNK + TAG;

pub fn encrypt(
    file_key: &FileKey,
    input: impl Read + Send,
    mut output: impl Write + Send,
) -> Result<()> {
    let mut salt = [0; 16];
    getrandom::fill(&mut salt).map_err(Error::other)?;
    output.write_all(&salt).map_err(Error::Write)?;
    let cipher = Cipher::new(file_key, &salt);
    pipeline::run(input, output, CHUNK, |chunk| {
        cipher.seal(chunk);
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
    pipeline::run(input, output, SEALED, |Chunk { index, last, bytes }| {
        // Only an empty file may end with an empty chunk.
        if bytes.len() < TAG + usize::from(*index > 0) {
            bytes.clear();
            return Err(Error::Truncated);
        }
        let sealed = bytes.to_vec();
        if cipher.open(*index, *last, bytes) {
            return Ok(());
        }
        // A full chunk may be sound, with the file ending in the wrong place.
        if sealed.len() == SEALED {
            bytes.extend(sealed);
            if cipher.open(*index, !*last, bytes) {
                return Err(if *last { Error::Truncated } else { Error::TrailingData });
            }
        }
        Err(Error::Damaged { offset: *index * CHUNK as u64, at_end: *last })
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

    fn seal(&self, Chunk { index, last, bytes }: &mut Chunk) {
        let nonce = Self::nonce(*index, *last);
        let sealed = self.0.seal_in_place_append_tag(nonce, Aad::empty(), &mut **bytes);
        sealed.expect("a chunk is far below the cipher's limit");
    }

    /// Leaves the plaintext if the chunk is authentic, and otherwise nothing.
    fn open(&self, index: u64, last: bool, bytes: &mut Vec<u8>) -> bool {
        let opened = self.0.open_in_place(Self::nonce(index, last), Aad::empty(), bytes);
        let len = opened.map(|plaintext| plaintext.len());
        bytes.truncate(len.unwrap_or(0));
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
