//! The snapshots in `dev/api/` of all that users program against.
//!
//! A snapshot is a sorted set of lines, cut so that a compatible change only adds some. What cannot
//! grow, such as an exhaustive enum or a command's required arguments, is therefore one line.

mod c;
mod command;
mod hardware;
mod js;
mod rust;
mod text;

use crate::tools;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use xshell::{Shell, cmd};

type Lines = BTreeSet<String>;

const GRIFFE: &str = "griffelib==2.4.1";

/// The most that may have changed for the snapshots to be rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    None,
    Addition,
    Break,
}

/// The part `api`. Its builds are those of the parts `lint` and `python`.
pub fn test(sh: &Shell) -> Result<()> {
    rewrite(sh, Change::None)?;
    let sh = rust::toolchain(sh)?;
    Ok(cmd!(sh, "cargo test --locked --package codekem-items --profile dev").run()?)
}

/// Compares the tree with the snapshots, and rewrites them if no more than `allowed` has changed.
pub fn rewrite(sh: &Shell, allowed: Change) -> Result<()> {
    let (snapshots, mut worst) = (take(sh)?, Change::None);
    let path = |name| format!("dev/api/{name}.txt");
    for (name, new) in &snapshots {
        ensure!(!new.is_empty(), "nothing was found for {}", path(name));
        let old = sh.read_file(path(name)).unwrap_or_default().lines().map(String::from).collect();
        let (change, report) = difference(&old, new);
        if change > Change::None {
            eprintln!("{}:\n{report}", path(name));
        }
        worst = worst.max(change);
    }
    match worst {
        Change::None => eprintln!("The {} snapshots are current", snapshots.len()),
        _ if worst <= allowed => {
            for (name, lines) in &snapshots {
                sh.write_file(
                    path(name),
                    String::from_iter(lines.iter().flat_map(|it| [it, "\n"])),
                )?;
            }
        }
        Change::Addition => {
            bail!("the API has grown: to promise the new lines, run `cargo xtask api`")
        }
        Change::Break => {
            bail!(
                "the API is broken: restore the lines that are gone (docs/reference/stability.md)"
            )
        }
    }
    Ok(())
}

fn difference(old: &Lines, new: &Lines) -> (Change, String) {
    let gone = old.difference(new).map(|line| format!("   GONE  {line}\n"));
    let added = new.difference(old).map(|line| format!("  added  {line}\n"));
    let change = match (old.is_subset(new), old == new) {
        (false, _) => Change::Break,
        (true, false) => Change::Addition,
        (true, true) => Change::None,
    };
    (change, gone.chain(added).collect())
}

fn take(sh: &Shell) -> Result<Vec<(&'static str, Lines)>> {
    let mut snapshots = rust::snapshots(sh)?;
    let python = tools::environment(sh, "griffe", GRIFFE)?.join("python");
    let python = cmd!(sh, "{python} bindings/python/api.py").read()?;
    snapshots.extend([
        ("c", c::snapshot(sh, "bindings/c/include")?),
        ("command", command::snapshot(sh, &tools::test_build(sh)?)?),
        ("firmware", c::snapshot(sh, "firmware/include/codekem")?),
        ("hardware", hardware::snapshot(sh)?),
        ("js", js::snapshot(sh)?),
        ("python", python.lines().map(String::from).collect()),
    ]);
    Ok(snapshots)
}

/// What kind of change it is when `parse` meets `old` with `from` replaced by `to`.
#[cfg(test)]
fn change_by(parse: fn(&str) -> Lines, old: &str, from: &str, to: &str) -> Change {
    assert!(old.contains(from), "{from}");
    difference(&parse(old), &parse(&old.replace(from, to))).0
}
