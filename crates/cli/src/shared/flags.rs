//! The arguments that several subcommands take.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use codekem::Scheme;
use std::path::PathBuf;

pub const NO_VALUE: &str = "-p takes no value: it asks for the passphrase, or --passphrase-file \
                            gives it";

#[derive(Args)]
pub struct PassphraseFile {
    /// Take the passphrase from FILE, which may be under /dev/fd, and do not ask for it
    #[arg(long, value_name = "FILE")]
    pub passphrase_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct PublicKeys {
    /// Encrypt to the public keys in FILE; may be repeated
    #[arg(short = 'R', long, value_name = "FILE")]
    pub recipients_file: Vec<PathBuf>,
    /// Encrypt to this public key; may be repeated
    #[arg(short, long)]
    pub recipient: Vec<String>,
}

#[derive(Args)]
pub struct SecretKeys {
    /// Use the secret keys in FILE; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub identity: Vec<PathBuf>,
    #[command(flatten)]
    pub passphrase: PassphraseFile,
}

pub const PUBLIC_KEYS: [&str; 2] = ["recipients_file", "recipient"];

#[derive(Args)]
pub struct Paths {
    /// Write to OUT, which is replaced only on success [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The file to read, or - for standard input
    #[arg(value_name = "IN", default_value = "-")]
    pub input: PathBuf,
}

#[derive(Args)]
pub struct Named {
    /// The scheme, one of those that `codekem list` shows
    #[arg(value_parser = scheme(), hide_possible_values = true)]
    pub scheme: Scheme,
}

pub fn scheme() -> impl TypedValueParser<Value = Scheme> {
    let names = Scheme::all().map(|scheme| scheme.to_string());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Scheme>())
}

/// A wrong use of the command line that only shows once work has begun.
#[derive(Debug)]
pub struct Usage(pub &'static str);

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Usage {}
