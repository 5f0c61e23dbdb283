//! The npm package's declarations, as TypeScript writes them.

use super::Lines;
use anyhow::Result;
use xshell::{Shell, cmd};

/// The modules that declare what the entry points export.
const MODULES: [&str; 8] = ["bytes", "errors", "files", "hybrid", "index", "job", "kem", "schemes"];

pub fn snapshot(sh: &Shell) -> Result<Lines> {
    let (js, scratch) = (crate::js::npm(sh)?, tempfile::tempdir()?);
    let out = scratch.path();
    cmd!(js, "npx tsc --project tsconfig.build.json --removeComments --outDir {out}").run()?;
    let mut lines = Lines::new();
    for module in MODULES {
        let declarations = parse(&sh.read_file(out.join(format!("{module}.d.ts")))?);
        lines.extend(declarations.into_iter().map(|line| format!("{module}: {line}")));
    }
    Ok(lines)
}

/// Each export, and each member after the start of its class or type.
fn parse(declarations: &str) -> Lines {
    let (mut lines, mut owner) = (Lines::new(), "");
    for line in declarations.lines() {
        if line.starts_with("export ") {
            owner = line.trim_start_matches("export ").trim_start_matches("declare ");
            lines.insert(owner.into());
        } else if line.starts_with(' ') && !line.contains("private") {
            lines.insert(format!("{owner} {}", line.trim()));
        }
    }
    lines
}

#[test]
fn a_new_member_is_an_addition_and_a_new_argument_a_break() {
    use super::{Change, change_by};
    let old = "export declare class Key {\n    open(sealed: Bytes): Output;\n}\n";
    assert_eq!(change_by(parse, old, ";\n", ";\n    destroy(): void;\n"), Change::Addition);
    assert_eq!(change_by(parse, old, "Bytes", "Bytes, context: Data"), Change::Break);
}
