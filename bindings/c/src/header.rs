//! Generates `include/codekem.h`, and checks that the committed one is the same.
//!
//! It reads the few kinds of public item that this crate has, as rustfmt lays them out, and panics
//! at any other.

use crate::status::TEXTS;
use codekem::Scheme;

const MODULES: [&str; 5] = [
    include_str!("status.rs"),
    include_str!("scheme.rs"),
    include_str!("kem.rs"),
    include_str!("keys.rs"),
    include_str!("seal.rs"),
];

const COLUMNS: usize = 100;

/// `codekem_public_key` for `PublicKey`.
fn c_name(name: &str) -> String {
    let words = name.chars().map(|c| if c.is_uppercase() { format!("_{c}") } else { c.into() });
    format!("codekem{}", words.collect::<String>().to_lowercase())
}

/// Declares `name` with a Rust type.
fn declare(name: &str, rust: &str) -> String {
    if let Some(target) = rust.strip_prefix("*const ") {
        return format!("const {}", declare(&format!("*{name}"), target));
    }
    if let Some(target) = rust.strip_prefix("*mut ") {
        return declare(&format!("*{name}"), target);
    }
    match rust {
        "" => format!("void {name}"),
        "u8" => format!("uint8_t {name}"),
        "usize" => format!("size_t {name}"),
        "c_char" | "c_int" | "c_void" => format!("{} {name}", &rust[2..]),
        _ if rust.starts_with(char::is_uppercase) => format!("{} {name}", c_name(rust)),
        _ => panic!("no C type for {rust}"),
    }
}

/// Declares a parameter or a field, `name: Type`.
fn binding(rust: &str) -> String {
    let (name, of_type) = rust.trim().split_once(": ").unwrap();
    declare(name, of_type)
}

/// Declares a function, from what follows the parenthesis that opens its parameters.
fn prototype(prefix: &str, name: &str, rest: &str) -> String {
    let (parameters, result) = rest.split_once(')').unwrap();
    let result = result.trim_matches([' ', '-', '>', '{', ';']);
    let parameters = parameters.split(',').filter(|it| !it.trim().is_empty()).map(binding);
    let mut lines = vec![format!("{prefix}{}(", declare(name, result))];
    let indent = " ".repeat(lines[0].len());
    for parameter in parameters {
        let line = lines.last_mut().unwrap();
        if line.ends_with('(') {
            *line += &parameter;
        } else if line.len() + parameter.len() + ", );".len() <= COLUMNS {
            *line += &format!(", {parameter}");
        } else {
            line.push(',');
            lines.push(format!("{indent}{parameter}"));
        }
    }
    format!("{});\n", lines.join("\n")).replace("()", "(void)")
}

fn comment(indent: &str, lines: &[&str]) -> String {
    let text = lines.join(&format!("\n{indent} * "));
    let full = lines.last().is_some_and(|last| indent.len() + last.len() + 6 > COLUMNS);
    format!("{indent}/* {text}{}*/\n", if full { format!("\n{indent} ") } else { " ".into() })
}

fn status_enum() -> String {
    let variants = TEXTS.iter().map(|&(status, text)| {
        let name = c_name(&format!("{status:?}")).to_uppercase();
        format!("    /* {} */\n    {name} = {}", text.to_str().unwrap(), status as u8)
    });
    let variants = variants.collect::<Vec<_>>().join(",\n");
    format!("typedef enum codekem_status {{\n{variants}\n}} codekem_status;\n")
}

fn fields<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let field = |line: &str| match line.trim().split_once(' ').unwrap() {
        ("///", text) => comment("    ", &[text]),
        ("pub", field) => format!("    {};\n", binding(field.trim_end_matches(','))),
        _ => panic!("no C for {line}"),
    };
    lines.take_while(|line| *line != "}").map(field).collect()
}

fn declarations(module: &str) -> String {
    let mut lines = module.lines();
    let title = lines.next().unwrap().trim_start_matches("//! ");
    let (mut out, mut docs) = (format!("\n/* ---- {title} */\n"), Vec::new());
    while let Some(line) = lines.next() {
        if let Some(text) = line.strip_prefix("/// ") {
            docs.push(text);
        } else if let Some(item) = line.strip_prefix("pub ") {
            let mut item = item.to_string();
            while !item.ends_with(['{', ';']) {
                item += lines.next().unwrap();
            }
            let (head, rest) = item.split_once('(').unwrap_or((&item, ""));
            out += &format!("\n{}", comment("", &std::mem::take(&mut docs)));
            out += &match head.split_whitespace().collect::<Vec<_>>()[..] {
                ["enum", "Status", "{"] => status_enum(),
                ["struct", name, "{"] => {
                    let name = c_name(name);
                    format!("typedef struct {name} {{\n{}}} {name};\n", fields(&mut lines))
                }
                ["struct", name] => format!("typedef struct {0} {0};\n", c_name(name)),
                ["type", name, .., "fn"] => {
                    prototype("typedef ", &format!("(*{})", c_name(name)), rest)
                }
                [.., "\"C\"", "fn", name] => prototype("", name, rest),
                _ => panic!("no C for {item}"),
            };
        } else if !line.starts_with("#[") {
            docs.clear();
        }
    }
    out
}

fn nist(scheme: Scheme) -> String {
    let prefix = format!("CODEKEM_{}", scheme.name().to_uppercase().replace('-', ""));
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
        .replace("@DECLARATIONS@", &MODULES.map(declarations).concat())
        .replace("@SCHEMES@", &Scheme::all().map(nist).collect::<String>());
    let path = "include/codekem.h";
    if std::env::var_os("WRITE_HEADER").is_some() {
        std::fs::write(path, &header).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == header;
    assert!(is_current, "{path} is stale: run WRITE_HEADER=1 cargo test --package codekem-c");
}
