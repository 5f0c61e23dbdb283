//! The command and the plugin with their licences: tarballs for Linux, and a zip for Windows.

use super::release::Release;
use super::{VERSION, licences};
use crate::c::prints;
use crate::packages::main_job;
use crate::ports::cross::{Cross, Std};
use crate::{ports, tools};
use anyhow::Result;
use std::path::Path;
use xshell::{Shell, cmd};

pub fn linux_x86_64(sh: &Shell, out: &Path) -> Result<()> {
    archive(&Release::linux_x86_64(sh)?, "linux-x86_64", "env", out)
}

pub fn linux_aarch64(sh: &Shell, out: &Path) -> Result<()> {
    tools::program(sh, "qemu-aarch64", "qemu-user")?;
    let cross = Cross::new(sh, "aarch64-unknown-linux-gnu", Std::Installed)?;
    cross.use_gcc("aarch64-linux-gnu", "arm64")?;
    archive(&Release::new(cross)?, "linux-aarch64", "qemu-aarch64", out)
}

pub fn windows(sh: &Shell, out: &Path) -> Result<()> {
    tools::program(sh, "zip", "zip")?;
    tools::program(sh, "unzip", "unzip")?;
    archive(&Release::new(ports::windows::toolchain(sh)?)?, "windows-x86_64", "wine", out)
}

/// `runner` starts the programs on this machine.
fn archive(release: &Release, system: &str, runner: &str, out: &Path) -> Result<()> {
    let (sh, name) = (&release.cross.sh, format!("codekem-{VERSION}-{system}"));
    let (stage, home) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (folder, home) = (stage.path().join(&name), home.path());
    release.programs(&folder)?;
    let runtime = if release.is_for_windows() { licences::MINGW } else { licences::GLIBC };
    licences::write(&release.cross, "codekem-cli", Some(runtime), &folder)?;
    sh.copy_file("README.md", &folder)?;
    release.check_paths(&folder)?;

    let _dir = sh.push_dir(stage.path());
    cmd!(sh, "chmod -R u=rwX,go=rX {name}").quiet().run()?;
    let suffix = if release.is_for_windows() {
        cmd!(sh, "zip -q -r -9 -X {out}/{name}.zip {name}").run()?;
        cmd!(sh, "unzip -q {out}/{name}.zip -d {home}").run()?;
        ".exe"
    } else {
        let anonymous = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner"];
        cmd!(sh, "tar {anonymous...} -czf {out}/{name}.tar.gz {name}").run()?;
        cmd!(sh, "tar -xzf {out}/{name}.tar.gz -C {home}").run()?;
        ""
    };

    let _dir = sh.push_dir(home);
    let start = |program| cmd!(sh, "{runner} {home}/{name}/{program}{suffix}");
    prints(start("age-plugin-codekem").arg("--version"), &format!("age-plugin-codekem {VERSION}"))?;
    main_job(sh, || start("codekem"))
}
