//! Runs a closure under QEMU with `plugin.c`, which digests its branches and addresses.

#![allow(unsafe_code)]

use anyhow::{Result, bail};
use std::io::{PipeWriter, Read};
use std::os::fd::AsRawFd;

/// Which instructions to look at. The plugin sees no operands, so divisions get no closer look.
#[derive(Clone, Copy, PartialEq)]
pub enum Watch {
    Everything,
}

impl Watch {
    pub fn name(self) -> &'static str {
        "instructions"
    }

    /// Whether the work can run without the tracer.
    pub fn runs_untraced(self) -> bool {
        true
    }
}

/// How many instructions ran, and a digest of where they lay and of every address that they used.
#[derive(Debug, PartialEq)]
pub struct Trace {
    pub instructions: u64,
    digest: u64,
}

/// Says how some traces differ.
pub fn difference(traces: &[Trace]) -> String {
    format!("{traces:?}")
}

/// Traces `work`. Two traces can be equal only if their inputs lie at the same addresses.
#[inline(never)]
pub fn trace(_: Watch, work: &mut dyn FnMut()) -> Result<Trace> {
    let ((mut reader, writer), mut reports) = (std::io::pipe()?, Vec::new());
    report(&writer);
    work();
    report(&writer);
    drop(writer);
    reader.read_to_end(&mut reports)?;
    let &[_, _, instructions, digest] = reports.as_chunks().0 else {
        bail!("this needs QEMU and its plugin: cargo xtask ports aarch64");
    };
    Ok(Trace { instructions: u64::from_le_bytes(instructions), digest: u64::from_le_bytes(digest) })
}

/// Has the plugin write its trace to `pipe`, and start a new one.
fn report(pipe: &PipeWriter) {
    const REPORT: u64 = 0x7ace;
    let file = i64::from(pipe.as_raw_fd());
    // SAFETY: Linux has no system call of this number, and only returns an error.
    unsafe { std::arch::asm!("svc #0", in("x8") REPORT, inout("x0") file => _) }
}
