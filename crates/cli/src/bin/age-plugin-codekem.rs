//! Lets any age client use codekem's keys. The client finds it on the `PATH`.

#[path = "../shared/process.rs"]
mod process;

use anyhow::{Context, Result};
use clap::Parser;
use clap::error::ErrorKind::{TooManyValues, UnknownArgument};
use codekem_files::internal::serve_plugin;
use std::io::{self, Write};
use std::process::ExitCode;

/// The age plugin for codekem's keys. age runs it; make keys with `codekem keygen`.
#[derive(Parser)]
#[command(name = "age-plugin-codekem", version, arg_required_else_help = true)]
struct Args {
    /// The part of the plugin protocol to run
    #[arg(long, value_name = "STATE-MACHINE")]
    age_plugin: String,
}

fn main() -> ExitCode {
    let fail = |status: u8, cause: &str| {
        let _ = writeln!(io::stderr(), "age-plugin-codekem: error: {cause}");
        ExitCode::from(status)
    };
    let args = match Args::try_parse() {
        Ok(args) => args,
        // clap would quote the argument, which may be a secret key.
        Err(error) if [UnknownArgument, TooManyValues].contains(&error.kind()) => {
            return fail(2, "it takes only --age-plugin: age runs it, and sends it the keys");
        }
        Err(error) => error.exit(),
    };
    match run(&args.age_plugin) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => fail(1, &format!("{error:#}")),
    }
}

fn run(state_machine: &str) -> Result<()> {
    process::forbid_core_dumps().context("cannot turn core dumps off")?;
    let input = process::stdin().context("cannot read standard input")?;
    let output = process::stdout().context("cannot write to standard output")?;
    Ok(serve_plugin(state_machine, input, output)?)
}
