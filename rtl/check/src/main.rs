//! Commands for those who work on the hardware.

mod constants;

use std::process::ExitCode;

const USAGE: &str = "usage: codekem-rtl-check constants [M,T]...

  constants  Prints rtl/goppa_polynomial/ckem_extension_pkg.sv, with these sizes added";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.split_first() {
        Some((command, sizes)) if command == "constants" => constants::package(sizes),
        _ => Err(USAGE.into()),
    };
    match result {
        Ok(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
