//! What has come through a pipe, as far as that shows whether its writer failed.

use crate::format::payload::CHUNK;
use crate::wiped::WipedBytes;

/// A tar archive has a mark in its first block, is whole records, and ends in two blocks of zeros.
const TAR_MARK: &[u8] = b"ustar";
const TAR_MARK_AT: usize = 257;
const TAR_RECORD: u64 = 10240;
const TAR_END: u64 = 1024;

/// How gzip, bzip2, xz and zstd start, and how many bytes each makes of no input.
const COMPRESSED_NOTHING: [(&[u8], u64); 4] =
    [(b"\x1f\x8b", 20), (b"BZh", 14), (b"\xfd7zXZ", 32), (b"\x28\xb5\x2f\xfd", 13)];

#[derive(Default)]
pub struct Tally {
    /// Whether its writer has by now started, or ended.
    pub was_read: bool,
    pub len: u64,
    start: WipedBytes,
    /// How many zeros it ends with, up to [`TAR_END`].
    zeros: u64,
}

impl Tally {
    pub fn add(&mut self, bytes: &[u8]) {
        self.was_read = true;
        self.len += bytes.len() as u64;
        let room = TAR_MARK_AT + TAR_MARK.len() - self.start.len();
        self.start.extend(&bytes[..room.min(bytes.len())]);

        // No branch depends on a byte.
        let step = |zeros: u64, &byte: &u8| (zeros + 1) & (u64::from(byte).wrapping_sub(1) >> 8);
        let tail = &bytes[bytes.len().saturating_sub(TAR_END as usize)..];
        self.zeros = tail.iter().fold(self.zeros, step).min(TAR_END);
    }

    /// Whether it is nothing, even if compressed.
    pub fn is_empty(&self) -> bool {
        let is_it = |(start, len): (&[u8], u64)| self.len == len && self.start.starts_with(start);
        self.len == 0 || COMPRESSED_NOTHING.into_iter().any(is_it)
    }

    /// Whether it ends as a failed decryption does. So does one tar archive in 32, by chance.
    pub fn ends_with_chunk(&self) -> bool {
        let is_whole_tar = || {
            self.len.is_multiple_of(TAR_RECORD)
                && self.start.ends_with(TAR_MARK)
                && self.zeros == TAR_END
        };
        self.len.is_multiple_of(CHUNK as u64) && !is_whole_tar()
    }
}
