//! A crate's public items, as the pages of `cargo doc` declare them.
//!
//! rustdoc's JSON changes between toolchains, and a library that reads it follows one of them.
//! The pages of Rust 1.89 and 1.95 give the same lines here, and the part `lint` has built them.

use super::Lines;
use super::text::{between, braces, one_line, split_outside, without};
use crate::tools;
use anyhow::Result;
use xshell::{Shell, cmd};

/// The crates whose types are in our signatures, so that a breaking release of theirs breaks ours.
const PUBLIC_DEPENDENCIES: [&str; 5] = ["getrandom", "hybrid-array", "kem", "rand_core", "zeroize"];

pub fn snapshot(sh: &Shell, package: &str) -> Result<Lines> {
    let name = package.replace('-', "_");
    let pages = tools::target_dir(sh).join("doc").join(&name);
    let mut lines = manifest(sh, package)?;

    let index = sh.read_file(pages.join("index.html"))?;
    let exports = between(&index, "<code>pub use ", "</code>");
    lines.extend(exports.map(|it| format!("pub use {}", plain(it, &name))));

    let all = sh.read_file(pages.join("all.html"))?;
    let items = between(&all, "class=\"all-items\"", "</ul>");
    for link in items.flat_map(|list| between(list, "<a href=\"", "</a>")) {
        let Some((page, path)) = link.split_once("\">") else { continue };
        let page = sh.read_file(pages.join(page))?;
        lines.extend(item(&page, &name).iter().map(|line| format!("{path}: {line}")));
    }
    Ok(lines)
}

fn manifest(sh: &Shell, package: &str) -> Result<Lines> {
    let tree = "tree --locked --edges normal --prefix none --depth 1 --format";
    let tree = || cmd!(sh, "cargo").args(tree.split(' ')).args(["{p} {f}", "--package", package]);
    let (all, default) = (tree().arg("--all-features").read()?, tree().read()?);
    let mut lines = Lines::new();
    for (kind, tree) in [("feature", &all), ("default feature", &default)] {
        let features = tree.lines().take(1).filter_map(|line| line.rsplit_once(") "));
        let features = features.flat_map(|(_, list)| list.split_terminator(','));
        lines.extend(
            features
                .filter(|&it| it != "default" && !it.starts_with('_'))
                .map(|it| format!("{kind} {it}")),
        );
    }
    // The others share its `Zeroizing`.
    for (name, version) in all.lines().filter_map(|line| line.split_once(" v")) {
        if package == "codekem" && PUBLIC_DEPENDENCIES.contains(&name) {
            let parts = version.split('.').take(if version.starts_with("0.") { 2 } else { 1 });
            lines.insert(format!("dependency {name} {}", Vec::from_iter(parts).join(".")));
        }
    }
    Ok(lines)
}

/// The lines of one item's page.
fn item(page: &str, name: &str) -> Lines {
    let heading = between(page, "class=\"sub-heading\"", "</div>").next().unwrap_or_default();
    if !heading.contains(&format!("src/{name}/")) {
        return ["from a dependency".into()].into();
    }
    let mut lines = Lines::new();
    for html in between(page, "<pre class=\"rust item-decl\">", "</pre>") {
        lines.extend(declaration(&mark_open_variants(plain(html, name), page)));
    }

    let (own, automatic) = page.split_once("<h2 id=\"synthetic-impl").unwrap_or((page, ""));
    let automatic = automatic.split("<h2 id=\"blanket-impl").next().unwrap_or_default();
    let mut within = String::new();
    for (id, header) in sections(own, name) {
        let is_inherent = !within.is_empty() && !within.contains(" for ");
        if id.starts_with("impl-") {
            within = header;
            if within.contains(" for ") && !within.contains(" StructuralPartialEq ") {
                lines.insert(within.clone());
            }
        } else if is_inherent && id.starts_with("associatedconstant.") {
            // Toolchains spell its value differently.
            let (constant, _) = header.split_once(" = ").unwrap_or((&header, ""));
            lines.insert(format!("{within} {{ {constant} }}"));
        } else if is_inherent || (!within.is_empty() && id.starts_with("associatedtype.")) {
            lines.insert(format!("{within} {{ {header} }}"));
        }
    }
    // Toolchains differ in which others they know.
    let is_promised = |it: &String| it.contains(" Send for ") || it.contains(" Sync for ");
    lines.extend(sections(automatic, name).map(|(_, header)| header).filter(is_promised));
    lines
}

/// Older toolchains leave a variant's `#[non_exhaustive]` out of the declaration, but all say it
/// above its fields.
fn mark_open_variants(mut text: String, page: &str) -> String {
    for fields in between(page, "class=\"sub-variant\" id=\"variant.", "sub-variant-field") {
        let bare = format!(" {} {{", fields.split('.').next().unwrap_or_default());
        let marked = format!(" #[non_exhaustive]{bare}");
        if fields.contains("toggle non-exhaustive") && !text.contains(&marked) {
            text = text.replace(&bare, &marked);
        }
    }
    text
}

/// The anchor and the signature of each implementation and member.
fn sections<'a>(html: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, String)> {
    between(html, "<section id=\"", "</section>").filter_map(move |section| {
        let header = between(section, "class=\"code-header\">", "</h").next()?;
        Some((section, plain(header, name)))
    })
}

/// What may grow gets a line for each member.
fn declaration(text: &str) -> Vec<String> {
    const PRIVATE: &str = "/* private fields */";
    let Some([head, body, _]) = braces(text) else { return vec![text.into()] };
    let (mut lines, members) = if head.starts_with("pub trait") {
        let body = body.replace(" { ... }", " {..};");
        let (provided, required): (Vec<_>, Vec<_>) =
            split_outside(&body, ';').map(String::from).partition(|it| it.ends_with("{..}"));
        (vec![format!("{head} {{ {} }}", required.join("; "))], provided)
    } else if head.starts_with("#[non_exhaustive]") || body.ends_with(PRIVATE) {
        let members = split_outside(body, ',').filter(|&it| it != PRIVATE).flat_map(declaration);
        (vec![format!("{head} {{ .. }}")], members.collect())
    } else {
        (vec![text.into()], Vec::new())
    };
    lines.extend(members.iter().map(|member| format!("{head} {{ {member} }}")));
    lines
}

/// The text of a signature. The crate's own items get their paths, since some share a name.
fn plain(html: &str, name: &str) -> String {
    let html =
        without(html, "<summary", "</summary>").replace("<div", " <div").replace("</div>", " ");
    let mut text = String::new();
    for piece in html.split('<') {
        let (tag, content) = piece.split_once('>').unwrap_or(("", piece));
        let title = between(tag, "title=\"", "\"").find_map(|title| title.split_once(' '));
        let path = title.and_then(|(_, path)| path.strip_prefix(name)?.strip_prefix("::"));
        text += &match path {
            Some(path) if !tag.contains("class=\"associated") => format!("crate::{path}"),
            _ => content.into(),
        };
    }
    let code = text.lines().filter(|line| !line.trim_start().starts_with("// "));
    let text = Vec::from_iter(code).join(" ").replace(['ⓘ', '\u{a0}'], " ");
    one_line(
        &text
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&#39;", "'")
            .replace("&quot;", "\"")
            .replace("&amp;", "&"),
    )
}

#[test]
fn additions_and_breaks_are_told_apart() {
    use super::Change;
    const SOURCE: &str = "
        #[non_exhaustive] pub enum Open { A, #[non_exhaustive] B { x: u8 } }
        pub enum Closed { C }
        pub struct Literal { pub y: u8 }
        #[derive(Clone)] pub struct Key(Box<u8>);
        /// Docs for an implementation.
        impl Key { pub fn get(&self, of: a::Same) -> [u8; 2] { [0; 2] } }
        pub trait Bus { fn read(&self) -> [u8; 2]; }
        pub mod a { pub struct Same; }
        pub mod b { pub struct Same; }";
    let parse = |source: &str| {
        let sh = Shell::new().unwrap();
        let scratch = tempfile::tempdir().unwrap();
        sh.change_dir(scratch.path());
        sh.write_file("toy.rs", source).unwrap();
        cmd!(sh, "rustdoc --edition 2024 toy.rs").quiet().run().unwrap();
        let pages = ["enum.Open", "enum.Closed", "struct.Literal", "struct.Key", "trait.Bus"];
        let read = |page| item(&sh.read_file(format!("doc/toy/{page}.html")).unwrap(), "toy");
        pages.into_iter().flat_map(read).collect()
    };
    let (old, all) = (parse(SOURCE), |edits: &[(&str, &str)]| {
        parse(&edits.iter().fold(SOURCE.to_string(), |text, (from, to)| text.replace(from, to)))
    });
    let additions = [
        ("{ A,", "{ A, More,"),
        ("x: u8", "x: u8, more: u8"),
        ("impl Key {", "impl Key { pub fn more() {}"),
        ("Bus {", "Bus { fn more(&self) {}"),
    ];
    let grown: Lines = all(&additions);
    assert_eq!((super::difference(&old, &grown).0, grown.len() - old.len()), (Change::Addition, 4));

    let broken = all(&[
        ("{ C }", "{ C, More }"),
        ("y: u8", "y: u8, pub more: u8"),
        ("#[derive(Clone)]", ""),
        ("Box<u8>", "std::cell::Cell<u8>"),
        ("a::Same", "b::Same"),
        ("Bus {", "Bus { fn more(&self);"),
    ]);
    let gone = Vec::from_iter(old.difference(&broken));
    let starts =
        ["impl Clone", "impl Sync", "impl crate::Key", "pub enum", "pub struct", "pub trait"];
    assert_eq!(gone.len(), starts.len(), "{gone:#?}");
    assert!(gone.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{gone:#?}");
}
