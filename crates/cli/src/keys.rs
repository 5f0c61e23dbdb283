//! `keygen`, `pubkey` and `inspect`.

use crate::args::{Keygen, Usage};
use crate::research;
use crate::streams::{Input, is_standard, note, print, write_key_pair};
use crate::terminal::{Terminal, new_passphrase};
use anyhow::{Context, Result, anyhow, ensure};
use codekem::research::Label;
use codekem::{Identity, SysRng, Trust};
use codekem_files::{Error, Format, Identities, Recipients, identity_line, recipient_line};
use std::io::Read;
use std::path::{Path, PathBuf, is_separator};
use zeroize::Zeroizing;

pub fn keygen(Keygen { scheme, passphrase, output }: Keygen) -> Result<()> {
    let [secret_path, public_path] = new_key_paths(&output)?;
    let passphrase = passphrase.then(new_passphrase).transpose()?;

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
    let public = recipient_line(keys.recipient()) + "\n";
    write_key_pair((&secret_path, &secret), (&public_path, public.as_bytes()))?;

    note(format_args!("secret key:  {}", secret_path.display()));
    note(format_args!("public key:  {}", public_path.display()));
    note(format_args!("fingerprint: {fingerprint}"));
    if scheme.trust() != Trust::Recommended {
        note(format_args!("{}: {scheme}: {}", scheme.trust(), scheme.reason()));
    }
    Ok(())
}

/// NAME.key and NAME.pub, neither of which exists. `-o alice.key` means `-o alice`.
pub fn new_key_paths(name: &Path) -> Result<[PathBuf; 2]> {
    ensure!(
        !is_standard(name) && !name.to_string_lossy().ends_with(is_separator),
        Usage("-o takes the name that the two files share, as in -o alice")
    );
    let has_extension = name.extension().is_some_and(|extension| extension == "key");
    let stem = if has_extension { name.with_extension("") } else { name.into() };
    let paths = [".key", ".pub"].map(|extension| {
        let mut path = stem.clone();
        path.as_mut_os_string().push(extension);
        path
    });
    // Writing checks this too, but only after a passphrase has been typed and the keys made.
    for path in &paths {
        ensure!(!path.exists(), "{} already exists, and keys are never replaced", path.display());
    }
    Ok(paths)
}

pub fn pubkey(path: &Path) -> Result<()> {
    let key = Input::open(path)?;
    let mut identities = Identities::with_prompt(Terminal);
    identities.read(&key.name, key.file)?;
    print(identities.recipient_lines()?.join("\n") + "\n")
}

pub fn inspect(path: &Path) -> Result<()> {
    let input = Input::open(path)?;
    let start = input.read_up_to(Label::MAX_LEN as u64)?;
    let Input { name, file } = input;
    if start.starts_with(Label::PREFIX.as_bytes()) {
        return print(research::describe(Label::split(&start).context(name)?.0));
    }
    print(codekem_files::inspect(&name, start.chain(file)).map_err(|error| match error {
        Error::Key { .. } => anyhow!(error),
        _ => anyhow!(error).context(name),
    })?)
}
