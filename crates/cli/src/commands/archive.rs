//! `verify` and `rekey`.

use crate::shared::flags::{PUBLIC_KEYS, PublicKeys, SecretKeys, Usage};
use crate::shared::folders::{sum_up, watched};
use crate::shared::redact::redact;
use crate::shared::streams::{self, is_standard, print};
use anyhow::{Result, anyhow, ensure};
use clap::{ArgGroup, Args};
use codekem_files::Error;
use codekem_files::archive::{self, Entry, Lockout, Report};
use serde_json::{Value, json};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    pub secret: SecretKeys,
    /// Print the outcome for each file as JSON
    #[arg(long)]
    pub json: bool,
    /// The files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("to").required(true).multiple(true).args(PUBLIC_KEYS)))]
pub struct Rekey {
    #[command(flatten)]
    pub secret: SecretKeys,
    #[command(flatten)]
    pub public: PublicKeys,
    /// Go ahead even if none of the keys after -i will open the files afterwards
    #[arg(long)]
    pub allow_lockout: bool,
    /// The files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
}

pub fn verify(Verify { secret, json, mut paths }: Verify) -> Result<()> {
    streams::check_stdin(secret.paths().chain(&paths))?;
    for path in paths.iter_mut().filter(|path| is_standard(path)) {
        ensure!(!io::stdin().is_terminal(), Usage("name the files to verify, or pipe one in"));
        *path = PathBuf::from("/dev/stdin");
    }
    let outcome = secret.load(None).and_then(|identities| {
        Ok(watched(!json, |progress| archive::verify(&identities, &paths, progress))?)
    });
    if json {
        print(redact(&format!("{:#}\n", to_json(&outcome))))?;
    }
    outcome.map(|report| sum_up("verified", &report))
}

fn to_json(outcome: &Result<Report>) -> Value {
    let report = match outcome.as_ref().map_err(|error| error.downcast_ref()) {
        Ok(report) | Err(Some(Error::Incomplete(report))) => report,
        Err(_) => &Report::default(),
    };
    let file = |Entry { path, outcome, .. }: &Entry| {
        json!({
            "path": path.to_string_lossy(),
            "ok": outcome.is_ok(),
            "plaintext_bytes": outcome.as_ref().ok(),
            "error": outcome.as_ref().err().map(Error::to_string),
        })
    };
    json!({
        "ok": outcome.is_ok(),
        "error": outcome.as_ref().err().map(|error| format!("{error:#}")),
        "checked": report.entries.len(),
        "failed": report.failures(),
        "plaintext_bytes": report.plaintext_len(),
        "files": report.entries.iter().map(file).collect::<Value>(),
    })
}

pub fn rekey(Rekey { secret, public, allow_lockout, paths }: Rekey) -> Result<()> {
    const ADVICE: &str = "add -i with the secret key of a new recipient, or list your own public \
                          key. To hand the files over for good, add --allow-lockout";
    ensure!(!paths.iter().any(|it| is_standard(it)), Usage("rekey replaces files, and - is none"));
    streams::check_stdin(secret.paths().chain(&public.recipients_file))?;
    let (identities, recipients) = (secret.load(None)?, public.load(None)?);
    let lockout = if allow_lockout { Lockout::Allow } else { Lockout::Refuse };
    match watched(true, |it| archive::rekey(&identities, &recipients, &paths, lockout, it)) {
        Err(error @ Error::Lockout) => Err(anyhow!("{error}: {ADVICE}")),
        outcome => Ok(outcome.map(|report| sum_up("re-encrypted", &report))?),
    }
}
