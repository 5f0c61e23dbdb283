//! `cargo xtask charts`: draws the charts of docs/reference/performance.md from the manual's
//! tables. It is a package of its own so that the other chores need not build its libraries.

mod charts;
mod draw;
#[cfg(test)]
mod links;
mod tables;

use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

fn main() -> Result<()> {
    for (path, svg) in charts::all()? {
        fs::write(root().join(path), svg).with_context(|| format!("cannot write {path}"))?;
        eprintln!("Drew {path}");
    }
    Ok(())
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

/// The text of a file, named from the repository's root.
fn read(path: &str) -> Result<String> {
    fs::read_to_string(root().join(path)).with_context(|| format!("cannot read {path}"))
}
