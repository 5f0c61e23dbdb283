//! `kem`: a scheme's three operations on raw bytes, and its known answers.

use crate::shared::flags::Named;
use crate::shared::raw_files::{CIPHERTEXT, PUBLIC_KEY, SECRET_KEY};
use crate::shared::raw_files::{file_name, print_secret, read, write_encapsulation};
use crate::shared::streams::{self, Input, print, write_key_pair};
use crate::shared::terminal::Progress;
use anyhow::{Result, ensure};
use clap::Subcommand;
use codekem::kem::{self, PublicKey, SecretKey};
use codekem::{Scheme, SysRng};
use codekem_kat::Drbg;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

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

pub fn run(command: Kem) -> Result<()> {
    match command {
        Kem::Keygen { of, pk, sk } => {
            let paths = (file_name(&sk)?, file_name(&pk)?);
            let (public, secret) = kem::generate(of.scheme, &mut SysRng)?;
            write_key_pair((paths.0, secret.as_bytes()), (paths.1, public.as_bytes()))
        }
        Kem::Encap { of, pk, ct } => encap(of.scheme, &pk, file_name(&ct)?),
        Kem::Decap { of, sk, ct } => {
            streams::check_stdin([&sk, &ct])?;
            let key = read(Input::open(&sk)?, of.scheme, SECRET_KEY)?;
            let ciphertext = read(Input::open(&ct)?, of.scheme, CIPHERTEXT)?;
            let secret = SecretKey::from_bytes(of.scheme, &key)?.decapsulate(&ciphertext)?;
            print_secret(secret.as_bytes())
        }
        Kem::Kat { of, count } => kat(of.scheme, count),
    }
}

fn encap(scheme: Scheme, pk: &Path, ct: &Path) -> Result<()> {
    let key = read(Input::open_key(pk, Some(ct))?, scheme, PUBLIC_KEY)?;
    let (ciphertext, secret) = PublicKey::from_bytes(scheme, &key)?.encapsulate(&mut SysRng)?;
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
