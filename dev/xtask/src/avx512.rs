//! The part `avx512`: known answers and traces of the AVX-512 back ends, under Bochs.

use crate::tools;
use anyhow::Result;
use std::path::PathBuf;
use xshell::{Shell, cmd};

const ICE_LAKE: &str = "corei7_icelake_u";

/// Bochs's processors, and the back end that the library must choose on each.
const MODELS: [(&str, &str); 2] =
    [("corei7_skylake_x", "avx512"), (ICE_LAKE, "avx512+vpclmul+gfni")];

pub fn test(sh: &Shell) -> Result<()> {
    on_each_model(sh, None)
}

/// Every vector operation against its model, and then every scheme.
pub fn long(sh: &Shell) -> Result<()> {
    let runner = format!("target.'cfg(unix)'.runner = [{:?}, {ICE_LAKE:?}]", runner(sh)?);
    cmd!(sh, "cargo test --locked --config {runner} --package codekem-arch --test arch").run()?;
    on_each_model(sh, Some("--long"))
}

pub fn on_each_model(sh: &Shell, form: Option<&str>) -> Result<()> {
    let runner = runner(sh)?;
    // The part `constant-time` has the same build.
    cmd!(sh, "cargo build --locked --release --package codekem-constant-time").run()?;
    let program = tools::target_dir(sh).join("release/codekem-constant-time");
    for (model, backend) in MODELS {
        cmd!(sh, "{runner} {model} {program} bochs {backend} {form...}").run()?;
    }
    Ok(())
}

/// Installs Bochs, and builds the program that moves another into it.
fn runner(sh: &Shell) -> Result<PathBuf> {
    crate::test::require(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "Linux on x86-64",
    )?;
    // This brings Bochs with it. The package `bochs` alone would bring a display for desktops.
    tools::library(sh, "bochs-term")?;
    // In this profile it does not wait for the other lane of the tests.
    cmd!(sh, "cargo build --locked --release --package codekem-bochs").run()?;
    Ok(tools::target_dir(sh).join("release/codekem-bochs"))
}
