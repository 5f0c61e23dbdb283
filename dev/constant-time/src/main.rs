//! Checks the release build of the library for timing leaks, on Linux.
//!
//! `taint` runs every operation under Valgrind with its secrets marked undefined. `trace` runs
//! it on the real processor with different secrets, and compares what the processor did. Each
//! must first catch leaks that are planted for it.
//!
//! Both take a sample of the table of schemes, and with `--long` more of it. On AArch64 there is only
//! the sample of `trace`, and it runs under QEMU.
//!
//! `bochs` checks an AVX-512 back end on any machine, and runs under `codekem-bochs`.

#[cfg(target_arch = "x86_64")]
mod arena;
#[cfg(target_arch = "x86_64")]
mod bochs;
#[cfg(target_arch = "x86_64")]
mod code;
mod compare;
#[cfg(target_arch = "x86_64")]
mod emulate;
#[cfg(target_arch = "x86_64")]
mod observe;
mod planted;
#[cfg(target_arch = "x86_64")]
mod products;
#[cfg(target_arch = "x86_64")]
mod taint;
#[cfg_attr(target_arch = "aarch64", path = "aarch64/trace.rs")]
mod trace;
#[cfg_attr(target_arch = "aarch64", path = "aarch64/tracer.rs")]
mod tracer;
#[cfg(target_arch = "x86_64")]
mod xsave;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    if cfg!(debug_assertions) {
        bail!("only the release build is meant to be constant-time: add --release");
    }
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        #[cfg(target_arch = "aarch64")]
        ["trace"] => trace::check(),
        #[cfg(target_arch = "x86_64")]
        ["trace", ref form @ ..] if matches!(form, [] | ["--long"]) => {
            trace::check(!form.is_empty())
        }
        #[cfg(target_arch = "x86_64")]
        ["taint", ref form @ ..] if matches!(form, [] | ["--long"]) => {
            taint::check(!form.is_empty())
        }
        #[cfg(target_arch = "x86_64")]
        ["bochs", backend, ref form @ ..] if form.len() < 2 => {
            bochs::check(backend, form.first().copied())
        }
        #[cfg(target_arch = "x86_64")]
        ["tainted", "planted", leak] => taint::run_planted(leak),
        #[cfg(target_arch = "x86_64")]
        ["tainted", backend, scheme] => {
            use {anyhow::Context, codekem_arch::Backend};
            let backend = Backend::available().find(|available| available.name() == backend);
            backend.context("Valgrind hides that back end")?.choose();
            taint::run(scheme.parse()?)
        }
        _ => bail!(
            "usage: codekem-constant-time taint|trace [--long] | bochs BACK_END [--long | SCHEME]"
        ),
    }
}
