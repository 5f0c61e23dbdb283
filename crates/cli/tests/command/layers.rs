//! Subcommands use the shared helpers, and nothing uses a subcommand but the list of them.

use std::path::{Path, PathBuf};

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// Whether source at this depth of modules, counted from a subcommand's top, reaches sideways.
fn reaches_out(source: &str, depth: usize) -> bool {
    source.split("crate::").skip(1).any(|path| !path.starts_with("shared::"))
        || source.contains(&"super::".repeat(depth + 1))
}

#[test]
fn imports_point_only_at_the_shared_helpers() {
    assert!(reaches_out("use crate::commands::kem;", 1) && reaches_out("use super::kem;", 0));
    assert!(!reaches_out("use crate::shared::table; use super::args;", 1));

    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for layer in ["commands", "shared"].map(|name| source.join(name)) {
        for file in files_below(&layer) {
            let below = file.strip_prefix(&layer).unwrap().components().count() - 1;
            let depth = below.saturating_sub(usize::from(file.ends_with("mod.rs")));
            let text = std::fs::read_to_string(&file).unwrap();
            assert!(!reaches_out(&text, depth), "{}", file.display());
        }
    }
}
