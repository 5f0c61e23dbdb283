//! Prints a line for each public item in a file of rustdoc's JSON. It is apart from `xtask`, which
//! every chore waits for, so that only the snapshots wait for its dependencies.

use anyhow::{Context, Result, ensure};
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<()> {
    let json = env::args().nth(1).context("usage: codekem-items CRATE.json")?;
    let lines = lines(Path::new(&json)).with_context(|| format!("cannot read {json}"))?;
    lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// The lines of `public-api`. An item that must not gain members also names those that it has, so
/// that a new one changes its line.
fn lines(json: &Path) -> Result<BTreeSet<String>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let Crate { index, paths, .. } = read(json)?;
    let mut lines = BTreeSet::new();
    for public in api.items() {
        let (item, parent) = (&index[&public.id()], public.parent_id().map(|id| &index[&id]));
        if is_unpromised(item) || parent.is_some_and(|parent| is_implied(item, parent)) {
            continue;
        }
        if let ItemEnum::Use(export) = &item.inner {
            let target = export.id.and_then(|id| paths.get(&id));
            let is_foreign = target.is_some_and(|target| target.crate_id != item.crate_id);
            ensure!(is_foreign, "`{public}` is from a hidden module, so its members are missing");
        }
        lines.insert(match closed_members(item, |id| &index[id]) {
            Some(members) => {
                let names = Vec::from_iter(members.iter().filter_map(|it| it.name.as_deref()));
                format!("{public} {{ {} }}", names.join(", "))
            }
            None => public.to_string(),
        });
    }
    Ok(lines)
}

fn read(json: &Path) -> Result<Crate> {
    let text = fs::read_to_string(json)?;
    let mut parser = serde_json::Deserializer::from_str(&text);
    // RustCrypto's sizes are deeply nested types.
    parser.disable_recursion_limit();
    Ok(Crate::deserialize(&mut parser)?)
}

/// Of the traits that the compiler implements, we promise only `Send` and `Sync`. The head of an
/// inherent `impl` stays, since it has the bounds of its methods.
fn is_unpromised(item: &Item) -> bool {
    let ItemEnum::Impl(block) = &item.inner else { return false };
    let name = block.trait_.as_ref().map(|it| it.path.as_str());
    let is_thread_safety = matches!(name, Some("Send" | "Sync")) && !block.is_negative;
    (block.is_synthetic && !is_thread_safety) || name == Some("StructuralPartialEq")
}

/// That a type has a trait says which methods it has.
fn is_implied(item: &Item, parent: &Item) -> bool {
    matches!(item.inner, ItemEnum::Function(_))
        && matches!(&parent.inner, ItemEnum::Impl(block) if block.trait_.is_some())
}

/// The members that a program must spell out in full, to match, build or implement the item.
fn closed_members<'a>(item: &Item, find: impl Fn(&Id) -> &'a Item) -> Option<Vec<&'a Item>> {
    let ids = match &item.inner {
        _ if item.attrs.contains(&Attribute::NonExhaustive) => return None,
        ItemEnum::Trait(it) => {
            return Some(it.items.iter().map(find).filter(|it| is_required(it)).collect());
        }
        ItemEnum::Enum(it) => &it.variants,
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => fields,
            StructKind::Unit => return Some(Vec::new()),
            // A tuple's line has its fields already.
            StructKind::Plain { .. } | StructKind::Tuple(_) => return None,
        },
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Struct { fields, .. } => fields,
            VariantKind::Plain | VariantKind::Tuple(_) => return None,
        },
        _ => return None,
    };
    Some(ids.iter().map(find).collect())
}

fn is_required(member: &Item) -> bool {
    match &member.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => true,
    }
}

#[test]
fn additions_keep_every_line_and_breaks_lose_one() {
    const SOURCE: &str = "
        #[non_exhaustive] pub enum Open { A, #[non_exhaustive] B { x: u8 }, D { z: u8 } }
        pub enum Closed { C }
        pub struct Literal { pub y: u8 }
        pub struct Unit;
        #[derive(Clone)] pub struct Key { inner: Box<u8> }
        impl Key { pub fn get(&self, of: a::Same) {} }
        pub trait Bus { fn read(&self); fn wait(&self) {} }
        pub mod a { pub struct Same; }
        pub mod b { pub struct Same; }";
    let scratch = tempfile::tempdir().unwrap();
    let lines_of = |source: &str| {
        fs::write(scratch.path().join("toy.rs"), source).unwrap();
        let mut rustdoc = std::process::Command::new("rustdoc");
        rustdoc.env("RUSTC_BOOTSTRAP", "1");
        rustdoc.args(["--edition=2024", "-Zunstable-options", "--output-format=json", "toy.rs"]);
        assert!(rustdoc.current_dir(&scratch).status().unwrap().success());
        lines(&scratch.path().join("doc/toy.json"))
    };
    assert!(lines_of("#[doc(hidden)] pub mod a { pub enum E { A } } pub use a::E;").is_err());

    let old = lines_of(SOURCE).unwrap();
    let changed = |from: &str, to: &str| lines_of(&SOURCE.replacen(from, to, 1)).unwrap();

    for (from, to) in [("of:", "renamed:"), ("Box<u8>", "Box<u8>, more: u8")] {
        assert_eq!(changed(from, to), old, "{to}");
    }
    for (from, to) in [
        ("{ A,", "{ A, More,"),
        ("x: u8", "x: u8, more: u8"),
        ("Box<u8>", "Box<u8>, pub more: u8"),
        ("impl Key {", "impl Key { pub fn more() {}"),
        ("Bus {", "Bus { fn more(&self) {}"),
    ] {
        let new = changed(from, to);
        assert!(new.is_superset(&old) && new.len() == old.len() + 1, "{to}: {new:#?}");
    }
    for (from, to, gone) in [
        ("{ C }", "{ C, More }", "pub enum toy::Closed"),
        ("z: u8", "z: u8, more: u8", "pub toy::Open::D"),
        ("y: u8", "y: u8, pub more: u8", "pub struct toy::Literal"),
        ("y: u8", "y: u8, more: u8", "pub struct toy::Literal"),
        ("Unit;", "Unit { more: u8 }", "pub struct toy::Unit"),
        ("#[derive(Clone)]", "", "impl core::clone::Clone"),
        ("Box<u8>", "std::cell::Cell<u8>", "impl core::marker::Sync"),
        ("a::Same", "b::Same", "pub fn toy::Key::get"),
        ("Bus {", "Bus { fn more(&self);", "pub trait toy::Bus"),
        ("wait(&self) {}", "wait(&self);", "pub trait toy::Bus"),
    ] {
        let new = changed(from, to);
        let lost = Vec::from_iter(old.difference(&new));
        assert!(matches!(lost[..], [line] if line.starts_with(gone)), "{to}: {lost:#?}");
    }
}
