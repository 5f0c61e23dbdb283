//! The subcommands and flags that the programs' help shows, and the keys of their JSON.

use super::Lines;
use super::text::{between, one_line};
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

/// The lab's JSON is a stored format, and has fixtures instead.
const REPORTS: [&str; 5] = [
    "list --json",
    "research list --json",
    "bench --json hqc-1",
    "verify --json -i v1-hqc.key v1-hqc.age",
    "inspect --json -i v1-hqc.key v1-hqc.age v1-hqc.pub",
];

/// `built` holds the programs.
pub fn snapshot(sh: &Shell, built: &Path) -> Result<Lines> {
    let run = |line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let command = cmd!(sh, "{built}/{program}").args(arguments.split_whitespace());
        command.env_remove("CLICOLOR_FORCE").env("COLUMNS", "100").read()
    };
    let _dir = sh.push_dir("crates/files/tests/fixtures");
    let mut lines = Lines::new();
    let mut commands = vec!["age-plugin-codekem".to_string(), "codekem".into()];
    while let Some(command) = commands.pop() {
        let help = run(&format!("{command} -h"))?;
        let names =
            entries(&help, "Commands:").filter_map(|it| it.split(' ').next().map(String::from));
        commands
            .extend(names.filter(|name| name != "help").map(|name| format!("{command} {name}")));
        lines.extend(parse(&help).iter().map(|line| format!("{command}: {line}")));
    }
    for report in REPORTS {
        for line in run(&format!("codekem {report}"))?.lines() {
            // The names of the schemes are arguments elsewhere.
            let Some((key, _)) = line.split_once("\": ") else { continue };
            let kept =
                if key.trim() == "\"name" { one_line(line) } else { format!("{}\"", key.trim()) };
            lines.insert(format!("codekem {report}: {kept}"));
        }
    }
    Ok(lines)
}

/// The entries under each heading that ends so, unwrapped. Two spaces follow an entry's name.
fn entries(help: &str, heading: &str) -> impl Iterator<Item = String> {
    let sections = help.split("\n\n").filter_map(|section| section.split_once('\n'));
    let lines = sections.filter(|(title, _)| title.ends_with(heading)).flat_map(|it| it.1.lines());
    let mut entries: Vec<String> = Vec::new();
    for line in lines {
        match entries.last_mut().filter(|_| line.starts_with("       ")) {
            Some(entry) => *entry += line,
            None => entries.push(line.trim_start().into()),
        }
    }
    entries.into_iter()
}

fn parse(help: &str) -> Lines {
    let usage = help.lines().filter(|line| line.starts_with("Usage: "));
    let mut lines: Lines = usage.map(|line| line.replace(" [OPTIONS]", "")).collect();
    for entry in entries(help, ":").filter(|entry| entry.starts_with(['-', '<', '['])) {
        let (name, about) = entry.split_once("  ").unwrap_or((&entry, ""));
        let about = one_line(about);
        lines.insert(name.into());
        // One of several words is a description, and no value.
        let default = between(&about, "[default: ", "]").filter(|it| !it.contains(' '));
        lines.extend(default.map(|it| format!("{name} is by default {it}")));
        let values = between(&about, "[possible values: ", "]").flat_map(|list| list.split(", "));
        lines.extend(values.map(|value| format!("{name} may be {value}")));
    }
    lines
}

#[test]
fn additions_and_breaks_are_told_apart() {
    use super::Change;
    let help = "Plot\n\nUsage: plot [OPTIONS] <IN>\n\nOptions:
  -o, --output <OUT>    Write to OUT [default: -]
      --against <AXIS>  The axis [possible
                        values: t, r]";
    for (from, to, expected) in [
        ("Write to OUT", "The file", Change::None),
        ("t, r", "t, r, w", Change::Addition),
        ("Options:", "Options:\n      --json  Print JSON", Change::Addition),
        ("t, r", "t", Change::Break),
        ("-o, ", "    ", Change::Break),
        ("default: -", "default: plot.svg", Change::Break),
        ("<IN>", "--against <AXIS> <IN>", Change::Break),
    ] {
        assert_eq!(super::change_by(parse, help, from, to), expected, "{to}");
    }
}
