//! The arguments of `encrypt` and `decrypt`, in our form and in age's.

use super::range::Range;
use crate::shared::flags::{PUBLIC_KEYS, Paths, PublicKeys, SecretKeys};
use clap::{ArgGroup, Args, Parser};

const FILE_OR_FOLDER: &str =
    "The file to read, - for standard input, or a folder to mirror into OUT";

#[derive(Args)]
#[command(group(ArgGroup::new("to").required(true).multiple(true).args(PUBLIC_KEYS)
    .args(["identity", "passphrase", "passphrase_file"])))]
#[command(mut_arg("input", |arg| arg.help(FILE_OR_FOLDER)))]
#[command(mut_arg("identity", |arg| {
    arg.help("Encrypt to the public halves of the secret keys in FILE; may be repeated")
}))]
pub struct Encrypt {
    #[command(flatten)]
    pub public: PublicKeys,
    #[command(flatten)]
    pub secret: SecretKeys,
    /// Encrypt with a passphrase instead
    #[arg(short, long, conflicts_with_all = PUBLIC_KEYS, conflicts_with = "identity")]
    pub passphrase: bool,
    /// Write text instead of binary
    #[arg(short, long)]
    pub armor: bool,
    #[command(flatten)]
    pub paths: Paths,
}

#[derive(Args)]
#[command(mut_arg("input", |arg| arg.help(FILE_OR_FOLDER)))]
pub struct Decrypt {
    #[command(flatten)]
    pub secret: SecretKeys,
    /// Write only LENGTH bytes of the plaintext from byte START on, or all from there
    #[arg(long, value_name = "START[:LENGTH]")]
    pub range: Option<Range>,
    #[command(flatten)]
    pub paths: Paths,
}

/// `encrypt` and `decrypt`, as age spells them.
#[derive(Parser)]
#[command(name = "codekem", about = "Encrypt or decrypt, with age's flags", long_about = None)]
#[command(mut_group("to", |group| group.required(false)), mut_arg("identity", |arg| {
    arg.requires("direction").help("Use the secret keys in FILE, with -d or -e; may be repeated")
}))]
pub struct AgeForm {
    /// Encrypt, which is the default
    #[arg(short, long, group = "direction")]
    pub encrypt: bool,
    /// Decrypt
    #[arg(short, long, group = "direction", required_unless_present = "to")]
    #[arg(conflicts_with_all = PUBLIC_KEYS, conflicts_with_all = ["passphrase", "armor"])]
    pub decrypt: bool,
    /// With -d: write only LENGTH bytes of the plaintext from byte START on, or all from there
    #[arg(long, value_name = "START[:LENGTH]", requires = "decrypt")]
    pub range: Option<Range>,
    #[command(flatten)]
    pub flags: Encrypt,
}
