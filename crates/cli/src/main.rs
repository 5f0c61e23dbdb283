//! The `codekem` command.

mod command_line;
mod commands;
mod shared;

use anyhow::{Context, Result};
use shared::flags::Usage;
use shared::process;
use shared::streams::{self, note};
use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(error) = start() else { return ExitCode::SUCCESS };
    note(format_args!("codekem: error: {error:#}"));
    streams::outlast_pipeline();
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn start() -> Result<()> {
    process::forbid_core_dumps().context("cannot turn core dumps off")?;
    shared::signals::install();
    if let Some(command) = command_line::parse()? {
        commands::run(command)?;
    }
    streams::sync_stdout()
}
