//! Lets any age client use codekem's keys. The client finds it on the `PATH`.

use clap::Parser;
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
    let Err(error) = codekem_files::serve_plugin(&Args::parse().age_plugin) else {
        return ExitCode::SUCCESS;
    };
    let _ = writeln!(io::stderr(), "age-plugin-codekem: error: {error}");
    ExitCode::FAILURE
}
