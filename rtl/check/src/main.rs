//! Commands for those who work on the hardware.

mod constants;
mod figures;
mod simulator;

use std::process::ExitCode;

const USAGE: &str = "usage: codekem-rtl-check constants [M,T]...
       codekem-rtl-check measure PREFIX
       codekem-rtl-check coprocessor SOCKET [NAME=VALUE]...

  constants    Prints rtl/niederreiter/goppa_polynomial/ckem_extension_pkg.sv, with these sizes added
  measure      Prints the figures whose names start with PREFIX
  coprocessor  Simulates the coprocessor, with these parameters, for clients of a Unix socket";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.split_first() {
        Some((command, sizes)) if command == "constants" => {
            constants::package(sizes).map(|text| print!("{text}"))
        }
        Some((command, [prefix])) if command == "measure" => measure(prefix),
        Some((command, [socket, settings @ ..])) if command == "coprocessor" => {
            simulator::run(socket.as_ref(), settings)
        }
        _ => Err(USAGE.into()),
    };
    result.map_or_else(
        |message| {
            eprintln!("{message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn measure(prefix: &str) -> Result<(), String> {
    let mut result = Err(format!("no figure's name starts with {prefix}"));
    figures::measure(prefix, &mut |name, value| {
        println!("{name} {value}");
        result = Ok(());
    });
    result
}
