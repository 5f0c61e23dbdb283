//! `list`: the table of schemes.

use crate::shared::streams::print;
use crate::shared::table::table;
use anyhow::Result;
use codekem::Scheme;
use serde_json::{Value, json};

pub fn run(json: bool) -> Result<()> {
    if json {
        return print(format!("{:#}\n", Scheme::all().map(describe).collect::<Value>()));
    }
    // Schemes share their reasons, so those are notes below the table.
    let mut reasons = Vec::new();
    let mut rows = Vec::new();
    for scheme in Scheme::all() {
        let reason = scheme.reason().to_string();
        let note = reasons.iter().position(|known| *known == reason).unwrap_or_else(|| {
            reasons.push(reason);
            reasons.len() - 1
        });
        rows.push([
            format!("{scheme}{}", if scheme == Scheme::DEFAULT { " (default)" } else { "" }),
            scheme.category().to_string(),
            scheme.public_key_len().to_string(),
            scheme.secret_key_len().to_string(),
            scheme.ciphertext_len().to_string(),
            format!("{} [{}]", scheme.trust(), note + 1),
        ]);
    }
    let titles = ["scheme", "category", "public key", "secret key", "ciphertext", "trust"];
    let mut text =
        table(titles, rows) + "\nSizes are in bytes. Categories are NIST's, as claimed.\n";
    text.extend((1..).zip(reasons).map(|(number, reason)| format!("[{number}] {reason}\n")));
    print(text + "`codekem research list` shows the schemes that are for study only.\n")
}

fn describe(scheme: Scheme) -> Value {
    json!({
        "name": scheme.name(),
        "revision": scheme.revision(),
        "default": scheme == Scheme::DEFAULT,
        "trust": scheme.trust().to_string(),
        "reason": scheme.reason(),
        "category": scheme.category(),
        "public_key_bytes": scheme.public_key_len(),
        "secret_key_bytes": scheme.secret_key_len(),
        "ciphertext_bytes": scheme.ciphertext_len(),
        "shared_secret_bytes": scheme.shared_secret_len(),
        "recipient_bytes": scheme.recipient_len(),
    })
}
