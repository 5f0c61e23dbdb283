//! The command line of `codekem device`.

use crate::shared::flags::{Named, Paths};
use clap::{Args, Subcommand, value_parser};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLE: &str = "\
Example:
  codekem device --port /dev/ttyUSB0 info
  codekem research keygen -s qcmdpc-mceliece-4800 -o alice
  codekem device --port /dev/ttyUSB0 encrypt --textbook -R alice.pub -o notes.bin notes.txt
  codekem research decrypt --textbook -i alice.key notes.bin

Keys, messages and random bytes cross the wire in the clear.";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub struct Command {
    #[command(flatten)]
    pub line: Line,
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Args)]
pub struct Line {
    /// The serial port, such as /dev/ttyUSB0 or COM3
    #[arg(long)]
    pub port: PathBuf,
    /// Its speed
    #[arg(long, global = true, value_name = "N", default_value_t = 115_200)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub baud: u32,
    /// How many seconds the device may take over each reply
    #[arg(long, global = true, value_name = "S", default_value = "15", value_parser = seconds)]
    pub timeout: Duration,
}

#[derive(Subcommand)]
pub enum Action {
    /// Say what the device is and what it offers
    Info,
    /// Make a key pair, in files that must not exist
    Keygen {
        /// The scheme, one of those that `info` shows
        scheme: String,
        /// The public key's file
        pk: PathBuf,
        /// The secret key's file
        sk: PathBuf,
        #[command(flatten)]
        random: Random,
    },
    /// Encrypt a file, as `codekem research encrypt` does
    Encrypt {
        /// The public key's file
        #[arg(short = 'R', long, value_name = "FILE")]
        recipient_file: PathBuf,
        #[command(flatten)]
        data: Data,
        #[command(flatten)]
        random: Random,
    },
    /// Decrypt a file, as `codekem research decrypt` does
    Decrypt {
        /// The secret key's file
        #[arg(short, long, value_name = "FILE")]
        identity: PathBuf,
        #[command(flatten)]
        data: Data,
    },
    /// Write a ciphertext and print its shared secret, as `codekem kem encap` does
    Encap {
        #[command(flatten)]
        of: Named,
        /// The public key's file
        pk: PathBuf,
        /// The ciphertext's file
        ct: PathBuf,
        #[command(flatten)]
        random: Random,
    },
    /// Print a ciphertext's shared secret, as `codekem kem decap` does
    Decap {
        #[command(flatten)]
        of: Named,
        /// The secret key's file
        sk: PathBuf,
        /// The ciphertext's file
        ct: PathBuf,
    },
    /// Have the device end any job and erase its secrets
    Wipe,
    /// Run what the device offers, and compare each byte with this machine's
    Selftest {
        /// The schemes to test [default: all that the device has]
        #[arg(value_name = "SCHEME")]
        schemes: Vec<String>,
    },
}

#[derive(Args)]
pub struct Data {
    /// Use the bare scheme, which is how a device runs QC-MDPC McEliece
    #[arg(long)]
    pub textbook: bool,
    #[command(flatten)]
    pub paths: Paths,
}

#[derive(Args)]
pub struct Random {
    /// For tests: take the random bytes from FILE, so that the result can be repeated
    #[arg(long = "random", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("it must be a positive number of seconds")
}
