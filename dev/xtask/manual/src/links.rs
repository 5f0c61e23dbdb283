//! Every relative link in the README and the docs leads to what it names.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut text) = (Vec::<String>::new(), String::new());
    for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::Heading(_)) => {
                let mut stem = text.to_lowercase().replace(' ', "-");
                stem.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
                let mut names =
                    (0..).map(|i| if i == 0 { stem.clone() } else { format!("{stem}-{i}") });
                anchors.push(names.find(|name| !anchors.contains(name)).unwrap());
            }
            _ => (),
        }
    }
    anchors
}

/// Each relative link's target, and its text if that starts as code.
fn links(page: &str) -> Vec<(String, Option<String>)> {
    let events = Vec::from_iter(Parser::new_ext(page, Options::ENABLE_TABLES));
    let link = |pair: &[Event]| {
        let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = &pair[0]
        else {
            return None;
        };
        let code = if let Event::Code(code) = &pair[1] { Some(code.to_string()) } else { None };
        (!dest_url.contains("://")).then(|| (dest_url.to_string(), code))
    };
    events.windows(2).filter_map(link).collect()
}

/// What is wrong with the links of `page`, which is the text at `path`.
fn faults(path: &Path, page: &str) -> Vec<String> {
    let fault = |(link, code): (String, Option<String>)| {
        let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let target = if file.is_empty() { path.into() } else { path.with_file_name(file) };
        let text = fs::read_to_string(&target).unwrap_or_default();
        let is_page = target.extension().is_some_and(|ending| ending == "md");
        // Code that links to source names its path, or an item in it.
        let is_there = |code: String| {
            let name = code.rsplit("::").next().unwrap_or_default().trim_end_matches('/');
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            file.contains(name) || words.any(|word| word == name)
        };
        let fault = if !target.exists() {
            "no such file"
        } else if !anchor.is_empty() && !anchors(&text).iter().any(|name| name == anchor) {
            "no such heading"
        } else if !is_page && !code.is_none_or(is_there) {
            "no such name"
        } else {
            return None;
        };
        Some(format!("{link}: {fault}"))
    };
    links(page).into_iter().filter_map(fault).collect()
}

fn docs() -> Vec<PathBuf> {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files = entries(crate::root().join("docs")).flat_map(entries);
    files.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

#[test]
fn every_link_resolves() {
    let mut report = String::new();
    for path in docs().into_iter().chain([crate::root().join("README.md")]) {
        for fault in faults(&path, &fs::read_to_string(&path).unwrap()) {
            report += &format!("\n{}: {fault}", path.file_name().unwrap().display());
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn the_readme_leads_to_every_page() {
    let links = links(&crate::read("README.md").unwrap());
    assert!(!docs().is_empty());
    for path in docs() {
        let name = path.strip_prefix(crate::root()).unwrap().display().to_string();
        assert!(links.iter().any(|(link, _)| *link == name), "README.md has no link to {name}");
    }
}

#[test]
fn broken_links_are_found() {
    let page = "[a](README.md#limits) [`workspace`](Cargo.toml) [`dev/`](dev) [b](https://b)\n\n\
                | x |\n|-|\n| ![c](c.svg) [d](README.md#d) [`works`](Cargo.toml) |";
    let expected =
        ["c.svg: no such file", "README.md#d: no such heading", "Cargo.toml: no such name"];
    assert_eq!(faults(&crate::root().join("page.md"), page), expected);
    assert_eq!(anchors("# What `-o` does\n## A's γ\n## A's γ"), ["what--o-does", "as-γ", "as-γ-1"]);
}
