//! Checks the release build of the library for timing leaks, on Linux for x86-64.
//!
//! `taint` runs every operation under Valgrind with its secrets marked undefined. `trace` runs
//! it on the real processor with different secrets, and compares what the processor did. Each
//! must first catch leaks that are planted for it.

mod planted;
mod taint;
mod trace;
mod tracer;

use anyhow::{Context, Result, bail};
use codekem_arch::Backend;

fn main() -> Result<()> {
    if cfg!(debug_assertions) {
        bail!("only the release build is meant to be constant-time: add --release");
    }
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["taint"] => taint::check(),
        ["trace"] => trace::check(),
        ["tainted", "planted", leak] => taint::run_planted(leak),
        ["tainted", backend, scheme] => {
            let backend = Backend::available().find(|available| available.name() == backend);
            backend.context("Valgrind hides that back end")?.choose();
            taint::run(scheme.parse()?)
        }
        _ => bail!("usage: codekem-constant-time taint|trace"),
    }
}
