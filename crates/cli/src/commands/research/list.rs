//! `research list`.

use crate::shared::streams::print;
use crate::shared::table::table;
use anyhow::Result;
use codekem::research::{Decoder, Scheme};
use serde_json::{Value, json};

pub fn run(json: bool) -> Result<()> {
    if json {
        return print(format!("{:#}\n", Scheme::all().map(entry).collect::<Value>()));
    }
    let row = |scheme: Scheme| {
        let [public, secret] = [scheme.public_key_len(), scheme.secret_key_len()];
        [scheme.to_string(), scheme.parameters(), public.to_string(), secret.to_string()]
    };
    let titles = ["scheme", "parameters", "public key", "secret key"];
    let mut reasons: Vec<_> =
        Scheme::all().map(|scheme| format!("{}: {}\n", scheme.family(), scheme.reason())).collect();
    reasons.dedup();
    print(format!(
        "{}\nSizes are in bytes, without a file's first line. All of these are for study only.\n{}",
        table(titles, Scheme::all().map(row).collect()),
        reasons.concat()
    ))
}

fn entry(scheme: Scheme) -> Value {
    json!({
        "name": scheme.to_string(),
        "family": scheme.family(),
        "parameters": scheme.parameters(),
        "trust": scheme.trust().to_string(),
        "reason": scheme.reason(),
        "modes": scheme.modes().iter().map(|mode| mode.name()).collect::<Value>(),
        "decoders": scheme.decoders().into_iter().map(Decoder::name).collect::<Value>(),
        "public_key_bytes": scheme.public_key_len(),
        "secret_key_bytes": scheme.secret_key_len(),
    })
}
