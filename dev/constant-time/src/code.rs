//! This program's own machine code, which includes the library's.

#![allow(unsafe_code)]

use crate::observe::memory_mask;
use crate::planted;
use anyhow::{Context, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction};

pub fn instructions() -> Result<impl Iterator<Item = Instruction>> {
    let maps = std::fs::read_to_string("/proc/self/maps")?;
    let mut ranges = maps.lines().filter_map(|line| {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
    });
    let text = ranges.find(|it| it.contains(&(offset as *const ()).addr())).context("no code")?;
    // SAFETY: the code is readable, and stays as it is.
    let code = unsafe { std::slice::from_raw_parts(text.start as *const u8, text.len()) };
    Ok(Decoder::with_ip(64, code, text.start as u64, DecoderOptions::NONE).into_iter())
}

/// An address as `objdump` and `addr2line` know it.
pub fn offset(address: u64) -> u64 {
    unsafe extern "C" {
        /// The linker puts this where the file starts.
        static __ehdr_start: u8;
    }
    address.wrapping_sub(&raw const __ehdr_start as u64)
}

/// With AVX-512, the compiler turns a choice between vectors into a load or a store under an
/// opmask, which need not touch the lanes that it leaves out. A trace sees that only if its secrets
/// give different masks, and some masks differ rarely. So the library may have no such access.
///
/// Gathers and scatters always have an opmask, and are left to the trace.
pub fn check_opmasks() -> Result<()> {
    let is_masked = |it: &Instruction| !it.is_vsib() && memory_mask(it).is_some_and(|it| it.is_k());
    let found = Vec::from_iter(instructions()?.filter(is_masked).map(|it| offset(it.ip())));
    ensure!(
        found.len() == planted::OPMASKS,
        "{} accesses under an opmask are planted, but they are at the offsets {found:x?}",
        planted::OPMASKS
    );
    println!("code: the only accesses under an opmask are the planted ones");
    Ok(())
}
