//! Windows on x86-64: built with MinGW-w64, and run under Wine.

use super::cross::{Cross, Std, package_folders, run_tests};
use crate::tools;
use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";
const PACKAGES: [&str; 3] = ["-pcodekem-cli", "-pcodekem-files", "-pcodekem"];

pub fn test(sh: &Shell) -> Result<()> {
    let cross = toolchain(sh)?;
    let tests = ["--lib", "--test=files", "--test=windows"];
    let lint = cross.cargo("clippy").args(PACKAGES).args(tests).arg("--bins");
    lint.args(["--profile=test", "--", "-D", "warnings"]).run()?;

    let folders = package_folders(sh, TARGET)?;
    let mut kits = folders.iter().map(|folder| folder.join("tests/testdata/testkit"));
    cross.sh.set_var("AGE_TEST_KIT", kits.find(|kit| kit.is_dir()).context("no test kit")?);
    let test = || cross.cargo("test").args(PACKAGES);
    run_tests(test().args(tests))?;
    run_tests(test().args(["--test=known_answers", "--", "--ignored", "emulated_"])).map(drop)
}

/// Its shell runs `wine` in a prefix of our own.
pub fn toolchain(sh: &Shell) -> Result<Cross> {
    tools::program(sh, COMPILER, "gcc-mingw-w64-x86-64-win32")?;
    tools::library(sh, "wine64")?;
    tools::program(sh, "wine", "wine")?;
    let cross = Cross::new(sh, TARGET, Std::FromSource)?;
    cross.set("RUNNER", "wine");

    let (sh, prefix) = (&cross.sh, cross.dir.join("wine"));
    sh.set_var("WINEPREFIX", &prefix);
    sh.set_var("WINEDEBUG", "-all");
    // It would offer to download the first two, and put entries into the user's menus.
    sh.set_var("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    // Wine stores names in the locale's encoding.
    sh.set_var("LC_ALL", "C.UTF-8");
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !library.is_file() {
        eprintln!("Setting Wine up in {}", prefix.display());
        cmd!(sh, "wine wineboot --init").run()?;
    }
    if !library.is_file() {
        let source = "dev/xtask/src/ports/process_prng.c";
        cmd!(sh, "{COMPILER} -O2 -Wall -Wextra -Werror -shared {source} -o {library}").run()?;
    }
    Ok(cross)
}
