//! The comments in a list of keys.
//!
//! A public key in a comment may be one that was struck out. Or `cat` put it there, because the
//! file before it lacked its last line break, and then its owner would be left out.

use super::bech32;
use super::spot::{SURELY_A_KEY, key_offsets, mentions_secret};
use super::{Identity, is_separator};
use crate::text::printable;

const MAX_CHARACTERS: usize = 200;

pub const HIDES_KEY: &str = "a comment holds a public key: give it a line of its own, and if it is \
                             not to be used, start that line with # and then the key";

/// Whether a comment that has its line to itself holds a public key that is not plainly struck out:
/// by a `#` right before it, by a label such as `old:`, or as part of an address.
pub fn line_hides_key(comment: &str) -> bool {
    public_keys(comment).any(|offset| {
        let before = comment[..offset].trim_end_matches(|c| is_separator(c) || c == '-');
        before != "#" && !before.ends_with([':', '/'])
    })
}

/// Whether the comment after a key holds a public key, even one that has lost its prefix.
pub fn tail_hides_key(comment: &str) -> bool {
    let is_digits = |word: &str| {
        let is_hex = word.bytes().all(|c| c.is_ascii_hexdigit());
        word.len() >= SURELY_A_KEY && !is_hex && bech32::digits(word).is_ok()
    };
    let name = comment.split('#').next().unwrap_or_default();
    public_keys(comment).next().is_some()
        || name.split(|c: char| c == '1' || !c.is_ascii_alphanumeric()).any(is_digits)
}

fn public_keys(text: &str) -> impl Iterator<Item = usize> {
    key_offsets(text, text.len()).filter(|&offset| !Identity::resembles(&text[offset..]))
}

/// The comment as it is safe to show, if it says anything.
pub fn shown(comment: &str) -> Option<String> {
    let text = comment.trim_start_matches(|c| c == '#' || is_separator(c) && !"(<[".contains(c));
    let text = text.trim_end();
    let start = text.char_indices().nth(MAX_CHARACTERS).map_or(text, |it| &text[..it.0]);
    let has_long_word = start
        .split_whitespace()
        .any(|word| word.len() >= SURELY_A_KEY && !word.contains(char::is_lowercase));
    (!start.is_empty() && !mentions_secret(start) && !has_long_word).then(|| printable(start))
}
