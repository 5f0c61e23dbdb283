//! `kem`: a scheme's three operations, its key files, and its known answers.

use crate::shared::bare_keys::{self, Format};
use crate::shared::flags::Named;
use crate::shared::raw_files::{CIPHERTEXT, file_name, print_secret, read, write_encapsulation};
use crate::shared::streams::{self, Input, print, write_key, write_key_pair};
use crate::shared::terminal::Progress;
use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use codekem::kem::{self, Key};
use codekem::{Scheme, SysRng};
use codekem_kat::Drbg;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Written {
    /// How to write a key [default: der or pem if the file's name ends so, or else raw]
    #[arg(long, value_name = "FORMAT")]
    format: Option<Format>,
}

#[derive(Subcommand)]
pub enum Kem {
    /// Make a key pair, in files that must not exist
    Keygen {
        #[command(flatten)]
        of: Named,
        #[command(flatten)]
        written: Written,
        /// The public key's file
        pk: PathBuf,
        /// The secret key's file
        sk: PathBuf,
    },
    /// Write a key in another format, to a file that must not exist
    Convert {
        #[command(flatten)]
        of: Named,
        #[command(flatten)]
        written: Written,
        /// Write the public key, even of a secret one
        #[arg(long)]
        public: bool,
        /// The key's file
        key: PathBuf,
        /// The new file
        out: PathBuf,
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

pub fn run(command: Kem) -> Result<()> {
    match command {
        Kem::Keygen { of, written, pk, sk } => {
            let paths = (file_name(&sk)?, file_name(&pk)?);
            let (public, secret) = kem::generate(of.scheme, &mut SysRng)?;
            let public = Format::choose(written.format, &pk).encode(&Key::Public(public));
            let secret = Format::choose(written.format, &sk).encode(&Key::Secret(secret));
            write_key_pair((paths.0, &secret), (paths.1, &public))
        }
        Kem::Convert { of, written, public, key, out } => {
            let out = file_name(&out)?;
            let key = match bare_keys::read_either(Input::open(&key)?, of.scheme)? {
                Key::Secret(key) if public => Key::Public(key.public_key()?),
                key => key,
            };
            let bytes = Format::choose(written.format, out).encode(&key);
            write_key(out, &bytes, matches!(key, Key::Secret(_)))
        }
        Kem::Encap { of, pk, ct } => encap(of.scheme, &pk, file_name(&ct)?),
        Kem::Decap { of, sk, ct } => {
            streams::check_stdin([&sk, &ct])?;
            let key = bare_keys::read_secret(Input::open(&sk)?, of.scheme)?;
            let ciphertext = read(Input::open(&ct)?, of.scheme, CIPHERTEXT)?;
            print_secret(key.decapsulate(&ciphertext)?.as_bytes())
        }
        Kem::Kat { of, count } => kat(of.scheme, count),
    }
}

fn encap(scheme: Scheme, pk: &Path, ct: &Path) -> Result<()> {
    let key = bare_keys::read_public(Input::open_key(pk, Some(ct))?, scheme)?;
    let (ciphertext, secret) = key.encapsulate(&mut SysRng)?;
    write_encapsulation(ct, &ciphertext, secret.as_bytes())
}

fn kat(scheme: Scheme, count: usize) -> Result<()> {
    let mut progress = Progress::steps(count).unless(io::stdout().is_terminal());
    print(format!("# {}\n\n", scheme.title()))?;
    for (index, seed) in codekem_kat::seeds().take(count).enumerate() {
        let mut drbg = Drbg::new(&seed);
        let (public, secret) = kem::generate(scheme, &mut drbg)?;
        let (ciphertext, shared) = public.encapsulate(&mut drbg)?;
        let agreed = secret.decapsulate(&ciphertext)?.as_bytes() == shared.as_bytes();
        ensure!(agreed, "record {index} decapsulates to another secret");

        let fields: [(&str, &[u8]); 5] = [
            ("seed", &seed),
            ("pk", public.as_bytes()),
            ("sk", secret.as_bytes()),
            ("ct", &ciphertext),
            ("ss", shared.as_bytes()),
        ];
        let line = |(name, bytes)| format!("{name} = {}\n", base16ct::upper::encode_string(bytes));
        print(format!("count = {index}\n{}\n", fields.map(line).concat()))?;
        progress.advance(1);
    }
    Ok(())
}
