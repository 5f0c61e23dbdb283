//! Joins the pieces of one key until it is whole, or says why it never is.

use super::bech32::{self, CHECKSUM_LEN, Checksum};
use super::typo::{self, Typo};
use super::{MISTYPED, prefix, prefix_of};
use crate::Error;
use crate::kinds::ssh;
use crate::text::after;
use crate::wiped::append;
use zeroize::Zeroizing;

/// More than any key of each kind has.
const MAX_BECH32_LEN: usize = 4 << 20;
const MAX_SSH_LEN: usize = 4 << 10;

/// A key that is not yet whole.
pub struct Unfinished {
    pub line: usize,
    /// The prefix, or the SSH type and a space, and then the rest without white space.
    pub text: Zeroizing<String>,
    prefix_len: usize,
    /// `None` for an SSH key.
    checksum: Option<Checksum>,
    /// The line and the column of each digit of a short key.
    places: Vec<(usize, usize)>,
    /// How many words it came in so far.
    pieces: usize,
    /// Whether its checksum has been right too early. That is allowed once.
    was_cut: bool,
}

impl Unfinished {
    /// If `text` starts a key: that key, and what follows its prefix.
    pub fn start(line: usize, text: &str) -> Option<(Self, &str)> {
        let (prefix, space, checksum) = match ssh::starts_with_type(text) {
            true => (text.split(char::is_whitespace).next()?, " ", None),
            false => prefix_of(text).map(|it| (it, "", Some(Checksum::of_prefix(it))))?,
        };
        let start = Zeroizing::new([prefix, space].concat());
        let (prefix_len, places) = (start.len(), Vec::new());
        let key =
            Self { line, text: start, prefix_len, checksum, places, pieces: 0, was_cut: false };
        Some((key, &text[prefix.len()..]))
    }

    /// Takes the characters with which `text` starts, and gives the rest.
    pub fn take<'a>(
        &mut self,
        text: &'a str,
        line: usize,
        column: impl Fn() -> usize,
    ) -> Result<&'a str, String> {
        let is_ssh = self.checksum.is_none();
        let belongs = |c: u8| c.is_ascii_alphanumeric() || is_ssh && b"+/=".contains(&c);
        let (piece, rest) = text.split_at(text.bytes().take_while(|&c| belongs(c)).count());
        let stranger = |offset: usize| {
            format!("no key has the character at {}", self.describe((line, column() + offset)))
        };
        if piece.is_empty() {
            return Err(stranger(0));
        }
        if self.text.len() + piece.len() > if is_ssh { MAX_SSH_LEN } else { MAX_BECH32_LEN } {
            return Err("it is too long".into());
        }
        if let Some(checksum) = self.checksum {
            self.checksum = Some(checksum.after(&bech32::digits(piece).map_err(stranger)?));
        }
        if !is_ssh && self.data().len() + piece.len() <= typo::MAX_DIGITS {
            self.places.extend((column()..).take(piece.len()).map(|column| (line, column)));
        }
        append(&mut self.text, piece);
        self.pieces += 1;
        Ok(rest)
    }

    fn data(&self) -> &str {
        &self.text[self.prefix_len..]
    }

    pub fn is_whole(&mut self) -> bool {
        let len = self.data().len();
        match self.checksum {
            // The parser names the kinds that it takes.
            None if !ssh::is_supported(self.text[..self.prefix_len].trim_end()) => true,
            None => len.is_multiple_of(4) && ssh::decode(self.data()).is_some(),
            Some(sum) if sum.syndrome() != 0 || len < CHECKSUM_LEN => false,
            Some(_) if self.pieces == 1 || self.was_cut => true,
            Some(_) => {
                self.was_cut = self.is_cut();
                !self.was_cut
            }
        }
    }

    /// Whether this is only the start of one of our public keys. One place in 2^30 has a right
    /// checksum by chance, and a wrapped McEliece key has some 2^15 ends of lines.
    fn is_cut(&self) -> bool {
        let is_short = |bytes: Zeroizing<Vec<u8>>| match codekem::Recipient::from_bytes(&bytes) {
            Err(codekem::Error::Length { expected, actual, .. }) => actual < expected,
            _ => false,
        };
        after(prefix::OUR_PUBLIC, &self.text)
            .is_some_and(|data| bech32::decode(prefix::OUR_PUBLIC, data).is_none_or(is_short))
    }

    /// Why the key never became whole.
    pub fn diagnosis(&self) -> String {
        if self.checksum.is_none() {
            return "its Base64 is no SSH key".into();
        }
        let digits = bech32::digits(self.data()).ok().filter(|it| it.len() == self.places.len());
        let start = Checksum::of_prefix(&self.text[..self.prefix_len]);
        let place = |at: usize| self.describe(self.places[at]);
        match digits.and_then(|digits| typo::locate(start, &digits)) {
            Some(Typo::Wrong(at)) => format!("check {}", place(at)),
            Some(Typo::TwoWrong(a, b)) => format!("check {} and {}", place(a), place(b)),
            Some(Typo::Extra(at)) => format!("there is one character too many at {}", place(at)),
            Some(Typo::MissingBefore(at)) if at < self.places.len() => {
                format!("a character is missing before {}", place(at))
            }
            Some(Typo::MissingBefore(_)) => "its last character is missing".into(),
            None => "its checksum is wrong".into(),
        }
    }

    fn describe(&self, (line, column): (usize, usize)) -> String {
        match line == self.line {
            true => format!("column {column}"),
            false => format!("column {column} of line {line}"),
        }
    }

    pub fn fault(&self, name: &str, cause: &str) -> Error {
        Error::key(name, Some(self.line), format_args!("{MISTYPED}: {cause}"))
    }
}
