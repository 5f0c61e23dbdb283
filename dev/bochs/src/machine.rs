//! What the emulated machine holds when it starts: a ROM, and an image in its RAM.
//!
//! The low addresses are mapped to themselves. They have the ROM, its stacks, the image and then
//! the heap. Linux puts a position-independent program far above them.

#![allow(unsafe_code)]

use crate::snapshot::Snapshot;
use anyhow::{Result, ensure};

pub const RAM: u64 = 1 << 30;

/// Where the image lies. Its first page has the words that `rom.s` lists, and its second is the
/// root of the page tables.
pub const IMAGE: u64 = 1 << 20;
const ROOT: u64 = IMAGE + PAGE;

/// What the ROM prints when the program has ended, and which no text contains. Two words follow:
/// [`EXITED`] and the status, or the number of an exception and the instruction's address.
pub const END: u8 = 0xff;
pub const EXITED: u64 = 32;
/// What it prints before the program starts.
pub const START: u8 = 0xfe;

const PAGE: u64 = 1 << 12;
const LARGE_PAGE: u64 = 1 << 21;
const PRESENT_AND_WRITABLE: u64 = 0b11;
const LARGE: u64 = 1 << 7;

std::arch::global_asm!(
    include_str!("rom.s"),
    RAM = const RAM,
    IMAGE = const IMAGE,
    ROOT = const ROOT,
    START = const START,
    END = const END,
    EXITED = const EXITED,
    options(att_syntax),
);

unsafe extern "C" {
    pub safe static ROM: [u8; 1 << 16];
}

pub fn image(Snapshot { registers, regions }: &Snapshot) -> Result<Vec<u8>> {
    let mut image = Image(vec![0; 2 * PAGE as usize]);
    for address in (0..RAM).step_by(LARGE_PAGE as usize) {
        image.map(address, LARGE_PAGE, address | LARGE);
    }
    for region in regions {
        ensure!(region.start >= RAM, "{} is not position-independent", region.name);
        for (index, page) in (0..).zip(region.bytes.chunks(PAGE as usize)) {
            let frame = image.append(page);
            image.map(region.start + index * PAGE, PAGE, frame);
        }
    }
    let heap = image.append(&[]);
    let words = [registers.rip, registers.rsp, registers.rdx, registers.fs_base, heap];
    for (index, word) in (0..).zip(words) {
        *image.word(IMAGE + 8 * index) = word.to_le_bytes();
    }
    Ok(image.0)
}

struct Image(Vec<u8>);

impl Image {
    /// Adds bytes at the end, and gives their physical address.
    fn append(&mut self, bytes: &[u8]) -> u64 {
        let address = IMAGE + self.0.len() as u64;
        self.0.extend(bytes);
        address
    }

    fn word(&mut self, address: u64) -> &mut [u8; 8] {
        &mut self.0.as_chunks_mut().0[(address - IMAGE) as usize / 8]
    }

    /// Enters a page of `size` bytes in the page tables, and adds the tables that are missing.
    fn map(&mut self, address: u64, size: u64, frame: u64) {
        let (mut table, mut span) = (ROOT, 1 << 39);
        loop {
            let entry = table + 8 * (address / span % 512);
            if span == size {
                *self.word(entry) = (frame | PRESENT_AND_WRITABLE).to_le_bytes();
                return;
            }
            if *self.word(entry) == [0; 8] {
                let next = self.append(&[0; PAGE as usize]);
                *self.word(entry) = (next | PRESENT_AND_WRITABLE).to_le_bytes();
            }
            (table, span) = (u64::from_le_bytes(*self.word(entry)) & !(PAGE - 1), span / 512);
        }
    }
}
