//! Turns the arguments into a command, in our form or in age's, and never repeats a secret.

use crate::commands::{AgeForm, Command};
use crate::shared::flags::{NO_VALUE, Usage};
use crate::shared::process;
use crate::shared::redact::{SECRET_WORD_LEN, redact};
use crate::shared::streams::{STDOUT_FAILED, print};
use anyhow::{Context, Result, bail};
use clap::Parser;
use clap::error::ErrorKind;
use codekem_files::internal::mentions_secret;
use std::io::IsTerminal;
use std::path::Path;

const KEY_AS_ARGUMENT: &str = "a secret key is given by the name of its file, not by its text";

/// `None` once help has been printed.
pub fn parse() -> Result<Option<Command>> {
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let parsed = match words.first().is_some_and(|first| starts_ages_form(first)) {
        true => AgeForm::try_parse().map(Command::from),
        false => Command::try_parse(),
    };
    // Any later message may name a path. The parser of public keys never quotes one.
    let is_safe = |index: usize| {
        let is_recipient = index > 0 && ["-r", "--recipient"].contains(&words[index - 1].as_str());
        parsed.is_ok() && (is_recipient || Path::new(&words[index]).exists())
    };
    let others = (0..words.len()).filter(|&index| !is_safe(index)).map(|index| &*words[index]);
    let others: Vec<&str> = others.collect();
    if mentions_secret(&others.join(" ")) || others.iter().any(|word| is_base64_secret(word)) {
        bail!(Usage(KEY_AS_ARGUMENT));
    }

    match parsed {
        Ok(command) => Ok(Some(command)),
        Err(help) if !help.use_stderr() => {
            match process::stdout().context(STDOUT_FAILED)?.is_terminal() {
                true => help.print().context(STDOUT_FAILED)?,
                false => print(help.to_string())?,
            }
            Ok(None)
        }
        Err(error) if may_quote_passphrase(&error, &words) => bail!(Usage(NO_VALUE)),
        Err(error) if redact(&error.to_string()) != error.to_string() => {
            bail!(Usage("an argument is wrong, and is not repeated since it may be a secret key"))
        }
        Err(error) => error.exit(),
    }
}

/// Whether an argument looks like the inside of a key in PEM, or like a raw one in Base64, perhaps
/// after an option's name. A path has far more slashes.
fn is_base64_secret(argument: &str) -> bool {
    let count = |class: fn(&u8) -> bool| argument.bytes().filter(class).count();
    let is_base64 = |c: u8| c.is_ascii_alphanumeric() || b"+/=- \r\n".contains(&c);
    let len = argument.len();
    len >= SECRET_WORD_LEN
        && argument.bytes().all(is_base64)
        && count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase)) >= len / 5
        && count(|c| b"/- ".contains(c)) <= len / 12
        && (argument.contains('\n') || argument.ends_with('='))
}

fn starts_ages_form(first: &str) -> bool {
    first.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&first)
}

fn may_quote_passphrase(error: &clap::Error, words: &[String]) -> bool {
    let has_value = |pair: &[String]| {
        ["-p", "--passphrase"].contains(&pair[0].as_str()) && !pair[1].starts_with('-')
    };
    match error.kind() {
        ErrorKind::TooManyValues => words.iter().any(|word| word.starts_with("--passphrase=")),
        ErrorKind::UnknownArgument => words.windows(2).any(has_value),
        _ => false,
    }
}
