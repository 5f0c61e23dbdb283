//! Generates `include/codekem.h`, and checks that the committed one is the same.

use codekem::Scheme;

/// In the header's order.
const MODULES: [&str; 7] = ["status", "scheme", "kem", "key_files", "keys", "batch", "seal"];

fn declarations() -> String {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let builder = MODULES.iter().fold(builder, |it, name| it.with_src(format!("src/{name}.rs")));
    let mut text = Vec::new();
    builder.generate().unwrap().write(&mut text);
    // cbindgen can prefix an enum's members only with its whole name.
    String::from_utf8(text).unwrap().replace("CODEKEM_STATUS_", "CODEKEM_")
}

fn nist(scheme: Scheme) -> String {
    let name = scheme.name().to_uppercase().replace('-', "").replace(['/', '.'], "_");
    let prefix = format!("CODEKEM_{name}");
    let macros = [
        ("ALGNAME", format!("\"{scheme}\"")),
        ("PUBLICKEYBYTES", scheme.public_key_len().to_string()),
        ("SECRETKEYBYTES", scheme.secret_key_len().to_string()),
        ("CIPHERTEXTBYTES", scheme.ciphertext_len().to_string()),
        ("BYTES", scheme.shared_secret_len().to_string()),
    ];
    let macros = macros.map(|(name, value)| format!("#define {prefix}_CRYPTO_{name} {value}\n"));
    format!("\n{}CODEKEM_DEFINE_NIST({prefix})\n", macros.concat())
}

#[test]
fn the_committed_header_is_current() {
    let header = include_str!("codekem.h.in")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@DEFAULT@", Scheme::DEFAULT.name())
        .replace("@DECLARATIONS@", &declarations())
        .replace("@SCHEMES@", &Scheme::all().map(nist).collect::<String>());
    let path = "include/codekem.h";
    if std::env::var_os("WRITE_HEADER").is_some() {
        std::fs::write(path, &header).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == header;
    assert!(is_current, "{path} is stale: run WRITE_HEADER=1 cargo test --package codekem-c");
}
