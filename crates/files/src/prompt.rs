//! Questions for the user, from us and from other people's plugins.

use crate::text::Lines;
use crate::{Error, Result};
use std::io::{self, Read};
use std::sync::Arc;
use zeroize::Zeroizing;

/// A way to reach the user, for passphrases and for plugins that need a PIN or a touch.
pub trait Prompt: Send + Sync + 'static {
    /// Asks for the passphrase of a file or a key, which must not be echoed. The answer stays in
    /// this process.
    fn secret(&self, question: &str) -> io::Result<Zeroizing<String>>;

    /// Asks a plugin's question whose answer is secret, such as a PIN. The answer goes to the
    /// program `age-plugin-{plugin}`. By default it goes unanswered.
    fn pin(&self, _plugin: &str, _question: &str) -> Option<Zeroizing<String>> {
        None
    }

    /// Asks a plugin's question whose answer is no secret. By default it goes unanswered.
    fn ask(&self, _question: &str) -> Option<String> {
        None
    }

    /// Shows a plugin's message. By default it is dropped.
    fn show(&self, _message: &str) {}
}

/// A [`Prompt`] or none.
#[derive(Clone, Default)]
pub struct User(Option<Arc<dyn Prompt>>);

impl User {
    pub fn new(prompt: impl Prompt) -> Self {
        Self(Some(Arc::new(prompt)))
    }

    pub fn prompt(&self) -> Option<&dyn Prompt> {
        self.0.as_deref()
    }

    pub fn passphrase(&self, question: &str) -> Result<Zeroizing<String>> {
        let prompt = self.prompt().ok_or_else(|| io::Error::other("no prompt was set"));
        prompt.and_then(|prompt| prompt.secret(question)).map_err(Error::Prompt)
    }
}

/// The passphrase in a file: its one line, without the line's end.
pub fn read_passphrase(input: impl Read) -> Result<Zeroizing<String>> {
    const MAX_KIB: usize = 64;
    let mut lines = Lines::new(input.take((MAX_KIB << 10) as u64 + 1));
    let passphrase = Zeroizing::new(String::from(lines.next_line()?.unwrap_or_default()));
    let mut has_more = false;
    while let Some(line) = lines.next_line()? {
        has_more |= !line.trim().is_empty();
    }
    if lines.consumed > MAX_KIB << 10 {
        Err(Error::Limit(MAX_KIB, "KiB"))
    } else if lines.is_lossy || passphrase.contains('\0') {
        Err(Error::other("it is not UTF-8, or UTF-16 with its mark"))
    } else if has_more {
        Err(Error::other("it has more than one line"))
    } else if passphrase.is_empty() {
        Err(Error::other("it is empty"))
    } else {
        Ok(passphrase)
    }
}
