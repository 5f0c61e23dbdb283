//! The libraries' public items and features. `dev/xtask/items` lists the items.

use super::Lines;
use crate::tools;
use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const PACKAGES: [&str; 5] =
    ["codekem", "codekem-device", "codekem-files", "codekem-lab", "codekem-rustls"];

/// rustdoc's JSON is unstable, and so are the paths that it gives to the standard library's types.
/// To move on, change this, update `public-api` if need be, and run `cargo xtask api --force`.
const TOOLCHAIN: &str = "1.95.0";

/// The crates whose types are in our signatures, so that a breaking release of theirs breaks ours.
const PUBLIC_DEPENDENCIES: [&str; 5] = ["getrandom", "hybrid-array", "kem", "rand_core", "zeroize"];

/// A shell whose Rust is [`TOOLCHAIN`]. If the user's is another, that is conda-forge's.
pub fn toolchain(sh: &Shell) -> Result<Shell> {
    let sh = sh.clone();
    if !cmd!(sh, "rustdoc --version").read()?.starts_with(&format!("rustdoc {TOOLCHAIN} ")) {
        let need = || format!("the snapshots need Rust {TOOLCHAIN}, or a conda client to fetch it");
        tools::use_rust(&sh, &tools::conda_rust(&sh, TOOLCHAIN, None)?.with_context(need)?)?;
    }
    Ok(sh)
}

pub fn snapshots(sh: &Shell) -> Result<Vec<(&'static str, Lines)>> {
    let sh = &toolchain(sh)?;
    // With all packages selected, the dependencies are those that the part `lint` has checked. The
    // JSON has a folder of its own, since Cargo would remove the pages.
    let (build, output) = (tools::target_dir(sh), tools::target_dir(sh).join("api"));
    sh.remove_path(&output)?;
    cmd!(sh, "cargo doc --locked --workspace --all-features --profile test --no-deps --lib")
        .env("CARGO_BUILD_BUILD_DIR", build)
        .env("CARGO_TARGET_DIR", &output)
        .env("RUSTDOC", sh.current_dir().join("dev/xtask/items/rustdoc.sh"))
        .env("CRATES", PACKAGES.join(" ").replace('-', "_"))
        .env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json")
        .run()?;

    let snapshot = |package: &'static str| {
        let json = output.join(format!("doc/{}.json", package.replace('-', "_")));
        let items = cmd!(sh, "cargo run --quiet --locked --package codekem-items -- {json}");
        let mut lines = manifest(sh, package)?;
        lines.extend(items.read()?.lines().map(String::from));
        Ok((package, lines))
    };
    PACKAGES.into_iter().map(snapshot).collect()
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
