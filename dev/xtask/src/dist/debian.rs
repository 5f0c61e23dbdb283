//! The Debian package: the static programs, with man pages and completions.

use super::release::Release;
use super::{VERSION, licences};
use crate::packages::main_job;
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "usr/share/bash-completion/completions/codekem"),
    ("fish", "usr/share/fish/vendor_completions.d/codekem.fish"),
    ("zsh", "usr/share/zsh/vendor-completions/_codekem"),
];

const DESCRIPTION: &str = "\
code-based post-quantum file encryption
 codekem encrypts files and folders in the age format, to keys that combine
 HQC, BIKE or Classic McEliece with ML-KEM and X25519. Its plugin lets age
 use the same keys.";

pub fn package(sh: &Shell, out: &Path) -> Result<()> {
    ensure!(tools::find("dpkg-deb").is_some(), "this needs Debian's dpkg");
    tools::program(sh, "man", "man-db")?;
    let (release, scratch) = (Release::linux_x86_64(sh)?, tempfile::tempdir()?);
    let (stage, file) =
        (scratch.path().join("stage"), out.join(format!("codekem_{VERSION}_amd64.deb")));
    fill(&release, &stage)?;
    cmd!(sh, "chmod -R u=rwX,go=rX {stage}").quiet().run()?;
    cmd!(sh, "dpkg-deb --root-owner-group -Zxz --build {stage} {file}").ignore_stdout().run()?;
    try_package(&sh.clone(), &file, &scratch.path().join("root"))
}

fn fill(release: &Release, stage: &Path) -> Result<()> {
    let (sh, documents) = (&release.cross.sh, stage.join("usr/share/doc/codekem"));
    release.programs(&stage.join("usr/bin"))?;
    licences::write(&release.cross, "codekem-cli", Some(licences::GLIBC), &documents)?;
    sh.copy_file("README.md", &documents)?;
    sh.copy_file("CHANGELOG.md", documents.join("changelog"))?;

    let _dir = sh.push_dir(stage);
    let ([apache, mit], others) = (licences::OURS, licences::OTHERS);
    let terms = format!(
        "codekem is under {apache} or {mit} in this folder, as you choose.\n\
         {others} has the terms of what is linked into it.\n"
    );
    sh.write_file(documents.join("copyright"), terms)?;
    cmd!(sh, "{stage}/usr/bin/codekem man usr/share/man/man1").run()?;
    for (shell, path) in COMPLETIONS {
        sh.write_file(
            path,
            cmd!(sh, "{stage}/usr/bin/codekem completions {shell}").read()? + "\n",
        )?;
    }
    release.check_paths(stage)?;
    cmd!(sh, "gzip -9 --no-name --recursive usr/share/man {documents}/changelog").run()?;

    let files = cmd!(sh, "find usr -type f").read()?;
    let files = files.lines();
    sh.write_file("DEBIAN/md5sums", cmd!(sh, "md5sum {files...}").read()? + "\n")?;
    let size = cmd!(sh, "du -sk --apparent-size usr").read()?;
    let size = size.split_whitespace().next().context("du gives no size")?;
    let control = format!(
        "Package: codekem\nVersion: {VERSION}\nArchitecture: amd64\n\
         Maintainer: The codekem developers\nInstalled-Size: {size}\nSection: utils\n\
         Priority: optional\nDescription: {DESCRIPTION}\n"
    );
    Ok(sh.write_file("DEBIAN/control", control)?)
}

/// dpkg installs it into an empty system of its own, and removes it again.
fn try_package(sh: &Shell, file: &Path, root: &Path) -> Result<()> {
    sh.write_file(root.join("var/lib/dpkg/status"), "")?;
    sh.create_dir(root.join("var/lib/dpkg/updates"))?;
    // A container's dpkg may be set to leave man pages out.
    let options = ["--force-not-root", "--force-bad-path", "--log=/dev/null", "--path-include=*"];
    let dpkg = || cmd!(sh, "dpkg --root={root} {options...}").ignore_stdout();
    dpkg().arg("--install").arg(file).run()?;

    let _dir = sh.push_dir(sh.create_dir(root.join("home"))?);
    main_job(sh, || cmd!(sh, "{root}/usr/bin/codekem"))?;
    let page = cmd!(sh, "man --manpath={root}/usr/share/man codekem-encrypt").read()?;
    ensure!(page.contains("--armor"), "man shows no page for encrypt:\n{page}");
    let script = format!(". ../{} && complete -p codekem", COMPLETIONS[0].1);
    cmd!(sh, "bash -c {script}").ignore_stdout().run()?;

    dpkg().args(["--purge", "codekem"]).run()?;
    ensure!(!root.join("usr").exists(), "the package leaves files behind");
    Ok(())
}
