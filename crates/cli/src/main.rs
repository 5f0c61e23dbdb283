//! The `codekem` command.

mod args;
mod bench;
mod crypt;
mod device;
mod kem;
mod keys;
mod lab;
mod list;
mod research;
#[cfg(unix)]
mod signals;
mod streams;
mod table;
mod terminal;

use anyhow::{Context, Result};
use args::{Command, Usage};
use clap::{CommandFactory, Parser};
use std::process::ExitCode;
use streams::{note, print};

fn main() -> ExitCode {
    #[cfg(unix)]
    signals::survive_size_limit();
    let outcome = match Command::try_parse() {
        Ok(command) => run(command),
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => help.print().context(streams::STDOUT_FAILED),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    note(format_args!("codekem: error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Keygen(args) => keys::keygen(args),
        Command::Pubkey { key } => keys::pubkey(&key),
        Command::Encrypt(args) => crypt::encrypt(args),
        Command::Decrypt(args) => crypt::decrypt(args),
        Command::Inspect { file } => keys::inspect(&file),
        Command::List { json } => list::run(json),
        Command::Kem(command) => kem::run(command),
        Command::Bench { schemes, json } => bench::run(schemes, json),
        Command::Lab(command) => lab::run(*command),
        Command::Research(command) => research::run(command),
        Command::Device(command) => device::run(command),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "codekem", &mut script);
            print(script)
        }
        Command::Man { directory } => std::fs::create_dir_all(&directory)
            .and_then(|()| clap_mangen::generate_to(Command::command(), &directory))
            .with_context(|| format!("cannot write to {}", directory.display())),
    }
}
