//! From our errors to the codes of the package's exceptions, which `lib/errors.ts` explains.

use codekem_files::Error as Files;

pub type Result<T> = std::result::Result<T, Failure>;

pub struct Failure {
    pub code: &'static str,
    pub cause: String,
}

fn code(error: &codekem::Error) -> &'static str {
    use codekem::Error::*;
    match error {
        UnknownScheme { .. } | UnknownRevision { .. } | UnknownVersion { .. } | OlderKey { .. } => {
            "unsupported"
        }
        WrongScheme { .. } => "wrong-key",
        Unopenable => "unopenable",
        Randomness => "randomness",
        _ => "invalid-input",
    }
}

impl From<codekem::Error> for Failure {
    fn from(error: codekem::Error) -> Self {
        Self { code: code(&error), cause: error.to_string() }
    }
}

impl From<Files> for Failure {
    fn from(error: Files) -> Self {
        let code = match &error {
            Files::Codekem(error) => code(error),
            Files::NotEncrypted => "not-encrypted",
            Files::NoMatch(_) => "wrong-key",
            Files::WrongPassphrase => "wrong-passphrase",
            Files::Key { cause, .. } if *cause == Files::WrongPassphrase.to_string() => {
                "wrong-passphrase"
            }
            Files::Armor(_) | Files::Header(_) | Files::HeaderMac | Files::Truncated => "damaged",
            Files::Damaged { .. } | Files::TrailingData => "damaged",
            Files::Memory { .. } => "memory",
            _ => "invalid-input",
        };
        Self { code, cause: error.to_string() }
    }
}
