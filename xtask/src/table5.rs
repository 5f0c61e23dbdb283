//! `cargo xtask table5`: the table and the plot in the lab's page.

use crate::measure::splice;
use anyhow::Result;
use xshell::{Shell, cmd};

const PAGE: &str = "docs/lab.md";

pub fn run(sh: &Shell) -> Result<()> {
    // Find out now, not after minutes of measuring.
    splice(&sh.read_file(PAGE)?, "table5", "")?;
    let scratch = tempfile::tempdir()?;
    let results = scratch.path().join("table5.jsonl");
    let lab = || cmd!(sh, "cargo run --release --locked --package codekem-cli -- lab");
    let table =
        lab().args(["table", "--trials", "50000", "--markdown", "-o"]).arg(&results).read()?;
    lab().args(["plot", "-o", "docs/table5.svg"]).arg(&results).run()?;
    Ok(sh.write_file(PAGE, splice(&sh.read_file(PAGE)?, "table5", &table)?)?)
}
