//! Our licences, and those of all that is linked into an artifact.

use crate::ports::cross::{Cross, package_folders};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use xshell::cmd;

pub const OURS: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
pub const OTHERS: &str = "THIRD-PARTY-LICENSES";

/// A C library that is linked in, and the files in which Debian has its terms.
pub type Runtime = (&'static str, &'static [&'static str]);

pub const GLIBC: Runtime = (
    "The GNU C Library. To link with another build of it, build codekem from its source",
    &["/usr/share/doc/libc6/copyright", "/usr/share/common-licenses/LGPL-2.1"],
);
pub const MINGW: Runtime =
    ("The runtime of MinGW-w64", &["/usr/share/doc/mingw-w64-common/copyright"]);

/// Writes all three files into a folder.
pub fn write(cross: &Cross, package: &str, runtime: Option<Runtime>, folder: &Path) -> Result<()> {
    let sh = &cross.sh;
    sh.create_dir(folder)?;
    OURS.iter().try_for_each(|name| sh.copy_file(name, folder))?;
    Ok(sh.write_file(folder.join(OTHERS), others(cross, package, runtime)?)?)
}

fn others(
    Cross { sh, target, .. }: &Cross,
    package: &str,
    runtime: Option<Runtime>,
) -> Result<String> {
    let tree = cmd!(sh, "cargo tree --locked --all-features --target {target} --package {package}");
    let form = ["--edges=normal,no-proc-macro", "--prefix=none", "--no-dedupe", "--format={p}|{l}"];
    let (tree, folders) = (tree.args(form).read()?, package_folders(sh, target)?);
    let crates = tree.lines().filter(|line| !line.starts_with("codekem"));

    let mut list = String::from(
        "codekem includes the work of others, under these terms. Their texts follow the list.\n\n\
         Rust's standard library: MIT OR Apache-2.0\n",
    );
    let mut users_of = BTreeMap::<String, Vec<&str>>::new();
    for (name, terms) in BTreeSet::from_iter(crates.filter_map(|line| line.split_once('|'))) {
        writeln!(list, "{name}: {terms}")?;
        let folder = folders.iter().find(|folder| folder.ends_with(name.replacen(" v", "-", 1)));
        for path in sh.read_dir(folder.with_context(|| format!("cannot find {name}"))?)? {
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            let starts = ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE"];
            if path.is_file() && starts.iter().any(|start| file.starts_with(start)) {
                let text = String::from_utf8_lossy(&fs::read(path)?).trim().to_owned();
                users_of.entry(text).or_default().push(name);
            }
        }
    }
    for (text, users) in users_of {
        write!(list, "\n==== {} ====\n\n{text}\n", users.join(", "))?;
    }
    if let Some((name, files)) = runtime {
        write!(list, "\n==== {name} ====\n")?;
        files.iter().try_for_each(|file| anyhow::Ok(write!(list, "\n{}", sh.read_file(file)?)?))?;
    }
    Ok(list)
}
