//! The command line. Its help, man pages and completions all come from here.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand};
use codekem::Scheme;
use std::path::PathBuf;

const EXAMPLE: &str = "\
Example:
  codekem keygen -o alice
  codekem encrypt -R alice.pub -o notes.age notes.txt
  codekem decrypt -i alice.key -o notes.txt notes.age

Exit status: 0 on success, 1 on failure, 2 for wrong usage.";

/// Code-based post-quantum encryption, in age's file format
#[derive(Parser)]
#[command(name = "codekem", version = version(), after_help = EXAMPLE, max_term_width = 100)]
pub enum Command {
    /// Make a key pair: NAME.key, which is secret, and NAME.pub
    Keygen(Keygen),
    /// Print the public key of a secret key
    Pubkey {
        /// The secret key's file, or - for standard input
        key: PathBuf,
    },
    /// Encrypt a file to public keys
    Encrypt(Encrypt),
    /// Decrypt a file with secret keys
    Decrypt(Decrypt),
    /// Say what a key or an encrypted file is, and give its fingerprint
    Inspect {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// List the schemes, with their sizes and how far to trust them
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Run a bare KEM on raw bytes, as its specification defines them
    #[command(subcommand)]
    Kem(Kem),
    /// Time the KEMs on this machine
    Bench {
        /// The schemes to time [default: all]
        #[arg(value_name = "SCHEME", value_parser = scheme(), hide_possible_values = true)]
        schemes: Vec<Scheme>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Measure how often QC-MDPC decoders fail
    #[command(subcommand)]
    Lab(Box<crate::lab::Lab>),
    /// Run the papers' own schemes, which are for study only
    #[command(subcommand)]
    Research(crate::research::Command),
    /// Use a microcontroller or an FPGA on a serial port
    Device(crate::device::Command),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages
    Man {
        /// The directory for them, such as ~/.local/share/man/man1
        directory: PathBuf,
    },
}

#[derive(Args)]
pub struct Keygen {
    /// The scheme, one of those that `codekem list` shows
    #[arg(short, long, value_parser = scheme(), hide_possible_values = true)]
    #[arg(default_value_t = Scheme::DEFAULT)]
    pub scheme: Scheme,
    /// Protect the secret key with a passphrase
    #[arg(short, long)]
    pub passphrase: bool,
    /// Write NAME.key and NAME.pub, neither of which may exist
    #[arg(short, long, value_name = "NAME")]
    pub output: PathBuf,
}

#[derive(Args)]
#[command(group(ArgGroup::new("to").required(true).multiple(true)))]
pub struct Encrypt {
    /// Encrypt to the public keys in FILE; may be repeated
    #[arg(short = 'R', long, value_name = "FILE", group = "to")]
    pub recipients_file: Vec<PathBuf>,
    /// Encrypt to this public key; may be repeated
    #[arg(short, long, group = "to")]
    pub recipient: Vec<String>,
    /// Encrypt with a passphrase instead
    #[arg(short, long, group = "to", conflicts_with_all = ["recipient", "recipients_file"])]
    pub passphrase: bool,
    /// Write text instead of binary
    #[arg(short, long)]
    pub armor: bool,
    #[command(flatten)]
    pub paths: Paths,
}

#[derive(Args)]
pub struct Decrypt {
    /// Try the secret keys in FILE; may be repeated. A file under a passphrase needs none
    #[arg(short, long, value_name = "FILE")]
    pub identity: Vec<PathBuf>,
    #[command(flatten)]
    pub paths: Paths,
}

#[derive(Args)]
pub struct Paths {
    /// Write to OUT, which is replaced only on success [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The file to read, or - for standard input
    #[arg(value_name = "IN", default_value = "-")]
    pub input: PathBuf,
}

#[derive(Subcommand)]
pub enum Kem {
    /// Make a key pair, in files that must not exist
    Keygen {
        #[command(flatten)]
        of: Named,
        /// The public key's file
        pk: PathBuf,
        /// The secret key's file
        sk: PathBuf,
    },
    /// Write a ciphertext, and print its shared secret in hex
    Encap {
        #[command(flatten)]
        of: Named,
        /// The public key's file
        pk: PathBuf,
        /// The ciphertext's file
        ct: PathBuf,
    },
    /// Print a ciphertext's shared secret in hex
    Decap {
        #[command(flatten)]
        of: Named,
        /// The secret key's file
        sk: PathBuf,
        /// The ciphertext's file
        ct: PathBuf,
    },
    /// Print known answers in NIST's .rsp format
    Kat {
        #[command(flatten)]
        of: Named,
        /// How many records
        #[arg(long, value_name = "N", default_value_t = 100)]
        count: usize,
    },
}

#[derive(Args)]
pub struct Named {
    /// The scheme, one of those that `codekem list` shows
    #[arg(value_parser = scheme(), hide_possible_values = true)]
    pub scheme: Scheme,
}

fn scheme() -> impl TypedValueParser<Value = Scheme> {
    let names = Scheme::all().map(|scheme| scheme.to_string());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Scheme>())
}

fn version() -> String {
    format!("{} ({} back end)", env!("CARGO_PKG_VERSION"), codekem::backend())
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
