//! The keys and ciphertexts of the papers' schemes, and the warnings that go with them.

use crate::shared::flags::{Paths, Usage};
use crate::shared::streams::{Input, note};
use anyhow::{Context, Result, bail, ensure};
use codekem::research::{Kind, Label, Mode, Scheme};
use std::io::{self, IsTerminal};
use zeroize::Zeroizing;

/// More than any key has.
pub const MAX_KEY_LEN: u64 = 32 << 20;

pub fn warn(scheme: Scheme) {
    note(format_args!("{}: {scheme}: {}", scheme.trust(), scheme.reason()));
}

pub fn warn_of_encryption(scheme: Scheme, mode: Mode) {
    warn(scheme);
    if mode == Mode::Textbook {
        note("research: textbook encryption can be altered unnoticed, and may show the message");
    }
}

pub fn check_binary_output(paths: &Paths) -> Result<()> {
    ensure!(
        paths.output.is_some() || !io::stdout().is_terminal(),
        Usage("binary output would garble the terminal: use -o FILE, or -o - to insist")
    );
    Ok(())
}

/// Reads a ciphertext, unless its label shows that it is for another scheme or mode.
pub fn read_ciphertext(input: &Input, scheme: Scheme, mode: Mode) -> Result<Zeroizing<Vec<u8>>> {
    // The label is judged before the rest is read, which may be endless.
    let mut ciphertext = input.read_up_to(Label::MAX_LEN as u64)?;
    let (label, _) = Label::split(&ciphertext).context(input.name.clone())?;
    match label.kind() {
        Kind::Ciphertext(_) if label.scheme() != scheme => {
            bail!("{} is for {}, but the key is for {scheme}", input.name, label.scheme())
        }
        Kind::Ciphertext(Mode::Textbook) if mode != Mode::Textbook => {
            bail!("{} is textbook encryption, which is only decrypted with --textbook", input.name)
        }
        _ => ciphertext.extend(input.read_whole(u64::MAX)?.iter()),
    }
    Ok(ciphertext)
}
