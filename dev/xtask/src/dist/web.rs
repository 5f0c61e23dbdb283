//! The npm package and the page.

use super::licences;
use super::release::Release;
use crate::js;
use crate::ports::cross::{Cross, Std};
use anyhow::Result;
use std::path::Path;
use xshell::Shell;

pub fn package_and_page(sh: &Shell, out: &Path) -> Result<()> {
    let release = Release::new(Cross::new(sh, js::TARGET, Std::Installed)?)?;
    let modules = js::modules(&release.cross.sh)?;
    modules.iter().try_for_each(|module| release.check_paths(module))?;
    let scratch = tempfile::tempdir()?;
    licences::write(&release.cross, "codekem-js", None, scratch.path())?;
    let built = js::assemble(sh, &modules, Some(&scratch.path().join(licences::OTHERS)))?;
    for name in [js::TARBALL, js::PAGE] {
        sh.copy_file(built.join(name), out)?;
    }
    js::try_installed(sh, out)
}
