//! Finds the keys in lines of text, as people paste, wrap and annotate them.
//!
//! A key starts with its prefix, or its SSH type. It goes on, over spaces and lines, until it is
//! whole: until its checksum is right, or its Base64 decodes. The rest of that line is its comment.
//!
//! The tests made on a key's characters ask for their class, such as letter or digit, and so come
//! out the same for every valid key.

use super::spot::key_offsets;
use super::unfinished::Unfinished;
use super::{Identity, MISTYPED, comment, is_separator};
use crate::error::MAX_KEYS;
use crate::{Error, Result};

/// After a key, a shorter word is a name, even if it starts as a key does.
const LEAST_KEY_LEN: usize = 24;

/// A key, and its place in a file.
pub struct Listed<T> {
    pub key: T,
    pub line: Option<usize>,
    /// What follows the key, or else the comment on the line above. It is safe to show.
    pub comment: Option<String>,
}

impl<T> From<T> for Listed<T> {
    fn from(key: T) -> Self {
        Self { key, line: None, comment: None }
    }
}

pub struct List<'a, T> {
    /// The file's, for messages.
    name: &'a str,
    /// Takes a key's text in one piece, or explains a word that is no key.
    parse: &'a dyn Fn(&str) -> Result<T>,
    keys: Vec<Listed<T>>,
    unfinished: Option<Unfinished>,
    comment_above: Option<String>,
    has_public_key: bool,
    /// The first line whose comment may hide a public key. Among secret keys that does no harm.
    doubtful_line: Option<usize>,
}

impl<'a, T> List<'a, T> {
    pub fn new(name: &'a str, parse: &'a dyn Fn(&str) -> Result<T>) -> Self {
        let (keys, unfinished, comment_above) = (Vec::new(), None, None);
        Self {
            name,
            parse,
            keys,
            unfinished,
            comment_above,
            has_public_key: false,
            doubtful_line: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.unfinished.is_none()
    }

    pub fn add_line(&mut self, number: usize, line: &str) -> Result<()> {
        let name = self.name;
        let fault = |cause: &str| Error::key(name, Some(number), cause);
        // What follows a key that has ended on this line.
        let mut tail: Option<&str> = None;
        let mut rest = line.trim_start_matches(is_separator);
        if rest.is_empty() {
            self.comment_above = None;
        }
        while !rest.is_empty() {
            let word_len = rest.find(is_separator).unwrap_or(rest.len());
            let is_name = || word_len < LEAST_KEY_LEN && key_offsets(rest, 1).next().is_none();
            let new = Unfinished::start(number, rest).filter(|_| tail.is_none() || !is_name());
            if rest.starts_with('#') || new.is_none() && tail.is_some() {
                self.add_comment(number, tail.unwrap_or(rest), tail.is_some());
                break;
            }
            if key_offsets(rest, word_len).any(|offset| offset > 0) {
                return Err(fault("a key runs into other text: give each key a line of its own"));
            }

            if let Some((key, after_prefix)) = new {
                self.check_finished()?;
                (self.unfinished, rest) = (Some(key), after_prefix);
                tail = None;
            } else if let Some(key) = &mut self.unfinished {
                let column = || line[..line.len() - rest.len()].chars().count() + 1;
                rest = key.take(rest, number, column).map_err(|cause| key.fault(name, &cause))?;
                if key.is_whole() {
                    tail = Some(rest);
                    self.finish_key()?;
                }
            } else if key_offsets(rest, rest.len()).next().is_some() {
                return Err(fault("other text comes before the key: put it after the key"));
            } else {
                let cause = (self.parse)(&rest[..word_len]).err();
                return Err(fault(&cause.map_or(MISTYPED.into(), |cause| cause.to_string())));
            }
            rest = rest.trim_start_matches(is_separator);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Listed<T>>> {
        self.check_finished()?;
        match self.doubtful_line {
            Some(line) if self.has_public_key => {
                Err(Error::key(self.name, Some(line), comment::HIDES_KEY))
            }
            _ if self.keys.is_empty() => Err(Error::key(self.name, None, "it holds no key")),
            _ => Ok(self.keys),
        }
    }

    fn finish_key(&mut self) -> Result<()> {
        let Some(Unfinished { text, line, .. }) = self.unfinished.take() else { return Ok(()) };
        if self.keys.len() == MAX_KEYS {
            return Err(Error::key(self.name, None, Error::Limit(MAX_KEYS, "keys in a key file")));
        }
        let key = (self.parse)(&text).map_err(|cause| Error::key(self.name, Some(line), cause))?;
        self.has_public_key |= !Identity::resembles(&text);
        self.keys.push(Listed { key, line: Some(line), comment: self.comment_above.take() });
        Ok(())
    }

    fn check_finished(&self) -> Result<()> {
        match &self.unfinished {
            Some(key) => Err(key.fault(self.name, &key.diagnosis())),
            None => Ok(()),
        }
    }

    fn add_comment(&mut self, number: usize, text: &str, follows_key: bool) {
        let hides_key = if follows_key { comment::tail_hides_key } else { comment::line_hides_key };
        if self.doubtful_line.is_none() && hides_key(text) {
            self.doubtful_line = Some(number);
        }
        match self.keys.last_mut().filter(|_| follows_key) {
            Some(key) => key.comment = comment::shown(text).or(key.comment.take()),
            None => self.comment_above = comment::shown(text),
        }
    }
}
