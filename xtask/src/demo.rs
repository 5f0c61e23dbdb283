//! `cargo xtask demo`: the main job, on a real file.

use crate::tools;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::time::Instant;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell, file: Option<PathBuf>) -> Result<()> {
    let codekem = tools::codekem(sh)?;
    let file = file.unwrap_or(codekem.clone());
    let size = file.metadata().with_context(|| format!("cannot open {}", file.display()))?.len();
    // The system's temporary directory may be too small for the file.
    let scratch = tempfile::tempdir_in(tools::target_dir(sh))?;
    let _dir = sh.push_dir(scratch.path());

    let mut times = String::new();
    for (step, command) in [
        ("keygen", cmd!(sh, "{codekem} keygen -o demo")),
        ("encrypt", cmd!(sh, "{codekem} encrypt -R demo.pub -o demo.age {file}")),
        ("decrypt", cmd!(sh, "{codekem} decrypt -i demo.key -o demo.out demo.age")),
    ] {
        let start = Instant::now();
        command.run()?;
        times += &format!("{step:8}{:9.1} ms\n", start.elapsed().as_secs_f64() * 1e3);
    }
    cmd!(sh, "cmp {file} demo.out").run().context("the decrypted file differs")?;

    println!("\n{}\n{times}", cmd!(sh, "{codekem} --version").read()?);
    println!("All {size} bytes of {} came back the same.", file.display());
    Ok(())
}
