//! `cargo xtask ports`: other systems and processors, as far as Linux on x86-64 can stand in for
//! them. Each takes minutes to build, so `cargo xtask test` leaves them out.

mod apple;
pub mod cross;
mod emulated;
pub mod windows;

use anyhow::{Context, Result};
use std::time::Instant;
use xshell::Shell;

type Check = fn(&Shell) -> Result<()>;

const PORTS: &[(&str, Check)] = &[
    ("aarch64", crate::aarch64::test),
    ("windows", windows::test),
    ("apple", apple::check),
    ("32-bit", |sh| emulated::test(sh, &emulated::ARM)),
    ("big-endian", |sh| emulated::test(sh, &emulated::POWERPC)),
];

pub fn is_port(name: &str) -> bool {
    PORTS.iter().any(|(port, _)| *port == name)
}

/// Checks the named ports, or if none is named, all of them.
pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    for (name, check) in PORTS.iter().filter(|(name, _)| names.is_empty() || names.contains(name)) {
        eprintln!("== {name}");
        let start = Instant::now();
        check(sh).with_context(|| format!("the port {name} failed"))?;
        eprintln!("== {name} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}
