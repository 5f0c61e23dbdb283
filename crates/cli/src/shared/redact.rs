//! Keeps what may be a secret among the arguments out of every message.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

/// No word that a person types is this long, and every secret in hex is longer.
pub const SECRET_WORD_LEN: usize = 40;

/// A message without those words of the arguments that could be a secret in hex, or a key without
/// its prefix. The name of a file that exists is no such word.
pub fn redact(message: &str) -> String {
    static SUSPECTS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let long_words = |argument: std::ffi::OsString| {
            let text = argument.to_string_lossy();
            let words = text.split(is_boundary).filter(|word| word.len() >= SECRET_WORD_LEN);
            words.filter(|_| !Path::new(&argument).exists()).map(String::from).collect::<Vec<_>>()
        };
        std::env::args_os().skip(1).flat_map(long_words).collect()
    });
    let hide = |piece: &str| {
        let word = piece.trim_end_matches(is_boundary);
        if SUSPECTS.contains(word) {
            piece.replacen(word, "(a long word)", 1)
        } else {
            piece.into()
        }
    };
    message.split_inclusive(is_boundary).map(hide).collect()
}

fn is_boundary(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '+'
}
