//! `cargo xtask measure`: a group's figures, and its tables in the docs.

use crate::{files, tools};
use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const PAGE: &str = "docs/performance.md";

pub fn run(sh: &Shell, group: &str, write: bool) -> Result<()> {
    if write {
        // Find out now, not after minutes of measuring.
        splice(&sh.read_file(PAGE)?, group, "")?;
    }
    let tables = if group == "files" { files::measure(sh)? } else { bench(sh, group)? };
    if write {
        sh.write_file(PAGE, splice(&sh.read_file(PAGE)?, group, &tables)?)?;
    }
    Ok(())
}

/// Runs a group of the package that links the peers, and gives its tables.
fn bench(sh: &Shell, group: &str) -> Result<String> {
    tools::peer_builders(sh)?;
    if group == "patterson" {
        tools::botan_worker(sh)?;
    }
    let scratch = tempfile::tempdir()?;
    let tables = scratch.path().join("tables.md");
    cmd!(sh, "cargo run --release --locked --package codekem-bench -- {group} --markdown {tables}")
        .run()?;
    Ok(sh.read_file(tables)?)
}

/// Puts `tables` between the group's two marks.
pub fn splice(page: &str, group: &str, tables: &str) -> Result<String> {
    let (open, close) = (format!("<!-- {group} -->"), format!("<!-- /{group} -->"));
    let missing = || format!("the page has no {open} followed by {close}");
    let (before, rest) = page.split_once(&open).with_context(missing)?;
    let (_, after) = rest.split_once(&close).with_context(missing)?;
    Ok(format!("{before}{open}\n\n{}\n\n{close}{after}", tables.trim()))
}

#[test]
fn only_the_groups_own_tables_are_replaced() {
    let page = "<!-- a -->1<!-- /a --> x <!-- b -->2<!-- /b --> y";
    let expected = "<!-- a -->1<!-- /a --> x <!-- b -->\n\n3\n\n<!-- /b --> y";
    assert_eq!(splice(page, "b", "3\n").unwrap(), expected);
    assert!(splice(page, "c", "3").is_err());
}
