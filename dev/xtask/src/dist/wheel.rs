//! The Python package for Linux on x86-64.

use super::licences;
use super::release::Release;
use crate::c::prints;
use crate::{python, tools};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub fn wheel(sh: &Shell, out: &Path) -> Result<()> {
    let packer = tools::environment(sh, "wheel", "wheel==0.45.1")?.join("wheel");
    let (maturin, release) = (python::maturin(sh)?, Release::linux_x86_64(sh)?);
    let (sh, target, scratch) = (&release.cross.sh, release.cross.target, tempfile::tempdir()?);
    let [built, opened, packed, prefix] =
        ["built", "opened", "packed", "venv"].map(|name| scratch.path().join(name));
    cmd!(sh, "{maturin} build --release --locked --target {target} --out {built}").run()?;

    let wheel = only(sh, &built)?;
    cmd!(sh, "{packer} unpack --dest {opened} {wheel}").ignore_stdout().run()?;
    let contents = only(sh, &opened)?;
    let about = contents.join(format!("codekem-{}.dist-info", super::VERSION));
    licences::write(&release.cross, "codekem-python", None, &about.join("licenses"))?;
    // maturin's list of the crates has the checkout's path in it.
    sh.remove_path(about.join("sboms"))?;
    release.check_paths(&contents)?;
    sh.create_dir(&packed)?;
    cmd!(sh, "{packer} pack --dest-dir {packed} {contents}").ignore_stdout().run()?;
    let wheel = only(sh, &packed)?;
    sh.copy_file(&wheel, out)?;

    let examples = sh.current_dir().join("bindings/python/examples");
    let _dir = sh.push_dir(scratch.path());
    cmd!(sh, "python3 -m venv {prefix}").run()?;
    cmd!(sh, "{prefix}/bin/pip install --quiet --no-index {wheel}").run()?;
    for example in ["seal.py", "files.py"] {
        prints(cmd!(sh, "{prefix}/bin/python -I {examples}/{example}"), "attack at dawn")?;
    }
    Ok(())
}

fn only(sh: &Shell, folder: &Path) -> Result<PathBuf> {
    sh.read_dir(folder)?.pop().with_context(|| format!("{} is empty", folder.display()))
}
