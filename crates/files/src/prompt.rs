//! Questions for the user, from us and from other people's plugins.

use crate::{Error, Result};
use age::secrecy::SecretString;
use std::io;
use std::sync::Arc;
use zeroize::Zeroizing;

/// A way to reach the user, for passphrases and for plugins that need a PIN or a touch.
pub trait Prompt: Send + Sync + 'static {
    /// Asks for a secret, which must not be echoed.
    fn secret(&self, question: &str) -> io::Result<Zeroizing<String>>;

    /// Asks a plugin's question whose answer is no secret. By default it goes unanswered.
    fn ask(&self, _question: &str) -> Option<String> {
        None
    }

    /// Shows a plugin's message. By default it is dropped.
    fn show(&self, _message: &str) {}
}

/// A [`Prompt`] or none, in the shape that the age crate takes.
#[derive(Clone, Default)]
pub struct User(Option<Arc<dyn Prompt>>);

impl User {
    pub fn new(prompt: impl Prompt) -> Self {
        Self(Some(Arc::new(prompt)))
    }

    pub fn passphrase(&self, question: &str) -> Result<SecretString> {
        let prompt = self.0.as_ref().ok_or_else(|| io::Error::other("no prompt was set"));
        let secret = prompt.and_then(|prompt| prompt.secret(question)).map_err(Error::Prompt)?;
        Ok(secret.as_str().into())
    }
}

impl age::Callbacks for User {
    fn display_message(&self, message: &str) {
        if let Some(prompt) = &self.0 {
            prompt.show(message);
        }
    }

    fn confirm(&self, message: &str, yes: &str, no: Option<&str>) -> Option<bool> {
        let question = format!("{message} (y: {yes}, n: {})", no.unwrap_or("cancel"));
        Some(self.request_public_string(&question)?.starts_with(['y', 'Y']))
    }

    fn request_public_string(&self, question: &str) -> Option<String> {
        self.0.as_ref()?.ask(question)
    }

    fn request_passphrase(&self, question: &str) -> Option<SecretString> {
        self.passphrase(question).ok()
    }
}
