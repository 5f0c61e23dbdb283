//! Runs a Linux program on one of the processors that Bochs emulates, which have AVX-512.
//!
//! Booting Linux there would take longer than our checks, and a program without Linux would be
//! another build. So the host's Linux loads the program, and stops it before its first instruction.
//! Its memory becomes that of an emulated machine, whose ROM answers a few system calls.
//!
//! The program can allocate and print. It has no files, threads, clock or randomness.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod emulator;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod machine;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod snapshot;

use anyhow::{Result, bail};
use std::process::ExitCode;

fn main() -> Result<ExitCode> {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
        [model, program, arguments @ ..] => {
            emulator::run(model, &snapshot::take(program, arguments)?).map(ExitCode::from)
        }
        _ => bail!("usage, on Linux on x86-64: codekem-bochs MODEL PROGRAM [ARGUMENT]..."),
    }
}
