//! `keygen`, `pubkey` and `passwd`.

use crate::shared::flags::{PassphraseFile, Usage, scheme};
use crate::shared::keyring::User;
use crate::shared::streams::{self, Input, cannot_write, is_standard, is_stdout};
use crate::shared::streams::{new_key_paths, note, print, shown, write_key_pair};
use anyhow::{Result, anyhow, ensure};
use clap::Args;
use codekem::{Identity, Scheme, SysRng, Trust};
use codekem_files::{Error, Format, Identities, Recipients, UnlockedKeyFile};
use codekem_files::{identity_line, recipient_line};
use std::path::{Path, PathBuf};
use zeroize::Zeroizing;

#[derive(Args)]
pub struct Keygen {
    /// The scheme, one of those that `codekem list` shows
    #[arg(short, long, value_parser = scheme(), hide_possible_values = true)]
    #[arg(default_value_t = Scheme::DEFAULT)]
    pub scheme: Scheme,
    /// Protect the secret key with a passphrase
    #[arg(short, long)]
    pub passphrase: bool,
    #[command(flatten)]
    pub passphrase_file: PassphraseFile,
    /// Write NAME.key and NAME.pub, neither of which may exist [default: print the secret key]
    #[arg(short, long, value_name = "NAME")]
    pub output: Option<PathBuf>,
    /// Make no key, but print the public key of KEY, or write it to the file after -o
    #[arg(short = 'y', conflicts_with_all = ["scheme", "passphrase"])]
    pub convert: bool,
    /// With -y: the secret key's file [default: standard input]
    #[arg(requires = "convert")]
    pub key: Option<PathBuf>,
}

#[derive(Args)]
pub struct Passwd {
    #[command(flatten)]
    pub current: PassphraseFile,
    /// Take the new passphrase from FILE. For a key that has none, --passphrase-file does too
    #[arg(long, value_name = "FILE")]
    pub new_passphrase_file: Option<PathBuf>,
    /// Leave the key without a passphrase
    #[arg(long, conflicts_with = "new_passphrase_file")]
    pub remove: bool,
    /// The secret key's file
    pub key: PathBuf,
}

pub fn keygen(args: Keygen) -> Result<()> {
    let Keygen { scheme, passphrase, passphrase_file, output, convert, key } = args;
    let output = output.filter(|path| !is_stdout(path));
    if convert {
        return pubkey(&key.unwrap_or("-".into()), output.as_deref(), &passphrase_file);
    }
    let paths = output.as_deref().map(new_key_paths).transpose()?;
    let is_protected = passphrase || passphrase_file.passphrase_file.is_some();
    let passphrase =
        is_protected.then(|| passphrase_file.user(None)?.new_passphrase()).transpose()?;

    let identity = Identity::generate(scheme, &mut SysRng)?;
    let keys = identity.expand();
    let fingerprint = base16ct::lower::encode_string(&keys.recipient().fingerprint());
    let comments = format!("# codekem secret key, {scheme}\n# fingerprint: {fingerprint}\n");
    let mut secret =
        Zeroizing::new([comments.as_str(), &identity_line(&identity), "\n"].concat().into_bytes());
    if let Some(passphrase) = passphrase {
        let mut lock = Recipients::default();
        lock.push_passphrase(&passphrase);
        let plain = std::mem::take(&mut secret);
        lock.encrypt(&plain[..], &mut *secret, Format::Armored)?;
    }

    if let Some([secret_path, public_path]) = paths {
        let public = recipient_line(keys.recipient()) + "\n";
        write_key_pair((&secret_path, &secret), (&public_path, public.as_bytes()))?;
        note(format_args!("secret key:  {}", shown(&secret_path)));
        note(format_args!("public key:  {}", shown(&public_path)));
    } else {
        streams::print_secret(&secret)?;
        note("public key:  `codekem pubkey` prints it, from the secret key's file");
    }
    note(format_args!("fingerprint: {fingerprint}"));
    if scheme.trust() != Trust::Recommended {
        note(format_args!("{}: {scheme}: {}", scheme.trust(), scheme.reason()));
    }
    Ok(())
}

pub fn pubkey(path: &Path, output: Option<&Path>, passphrase: &PassphraseFile) -> Result<()> {
    streams::check_stdin(passphrase.passphrase_file.iter().chain([&path.into()]))?;
    let key = Input::open_key(path, output)?;
    let mut identities = Identities::with_prompt(passphrase.user(output)?);
    identities.read(&key.name, key.reader())?;
    let lines = identities.recipient_lines()?.join("\n") + "\n";
    output.map_or_else(|| print(&lines), |path| streams::replace(path, lines.as_bytes()))
}

pub fn passwd(Passwd { current, new_passphrase_file, remove, key }: Passwd) -> Result<()> {
    ensure!(!is_standard(&key), Usage("passwd replaces a key's file, and - is none"));
    streams::check_stdin(current.passphrase_file.iter().chain(&new_passphrase_file))?;
    let (name, user) = (shown(&key), current.user(None)?);
    let new_user = new_passphrase_file.map(|it| User::new(Some(&it), None)).transpose()?;
    let explain = |error| match error {
        Error::Read(error) => anyhow!(error).context(format!("cannot read {name}")),
        Error::Write(error) => anyhow!(error).context(cannot_write(&key)),
        _ => anyhow!(error),
    };
    let file = UnlockedKeyFile::open(&key, user.clone()).map_err(explain)?;

    let passphrase = match new_user {
        _ if remove => None,
        Some(new_user) => Some(new_user.new_passphrase()?),
        None if file.is_protected() => User::default().new_passphrase_or_none()?,
        None => Some(user.new_passphrase()?),
    };
    file.save(passphrase.as_deref().map(String::as_str)).map_err(explain)?;
    note(format_args!(
        "{name} has {} passphrase",
        if passphrase.is_some() { "a new" } else { "no" }
    ));
    Ok(())
}
