//! The `archive` figures: many small files against a shell loop over stock age, and a part of a
//! large file against the whole.

use crate::files::{GIB, STORAGE, bash, in_turns, make_keys};
use crate::tools;
use anyhow::Result;
use xshell::{Shell, cmd};

const FILES: usize = 2000;
const FILE_LEN: usize = 10_000;
const RANGE_LEN: u64 = 1_000_000;

/// Prints the figures, and gives their tables.
pub fn measure(sh: &Shell) -> Result<String> {
    let (codekem, stock) = (tools::codekem(sh)?, tools::age(sh)?);
    let scratch = tempfile::tempdir_in(STORAGE)?;
    let _dir = sh.push_dir(scratch.path());
    make_keys(sh, &codekem, &stock)?;
    let age = stock.join("age");
    let with_age = |script: &str| bash(sh, &format!("set -e; {script}")).arg(&age);

    let len = FILES * FILE_LEN;
    bash(
        sh,
        &format!("mkdir plain; head -c {len} /dev/urandom | split -a 3 -b {FILE_LEN} - plain/"),
    )
    .run()?;
    cmd!(sh, "{codekem} encrypt -R ours.pub -o ours plain").quiet().run()?;
    with_age(r#"mkdir age new; for f in plain/*; do "$1" -R age.pub -o age/${f#*/} $f; done"#)
        .run()?;

    let verify = [
        cmd!(sh, "{codekem} verify -i ours.key ours"),
        with_age(r#"for f in age/*; do "$1" -d -i age.key $f > /dev/null; done"#),
    ];
    // The loop is spared the `mv` that would put each file in place.
    let rekey = [
        cmd!(sh, "{codekem} rekey -i ours.key -R ours.pub ours"),
        with_age(
            r#"for f in age/*; do "$1" -d -i age.key $f | "$1" -R age.pub -o new/${f#*/}; done"#,
        ),
    ];
    let mut tables = format!("| {FILES} files | codekem | age | Speed-up |\n|---|--:|--:|--:|\n");
    for (name, commands) in [("verify", verify), ("rekey", rekey)] {
        let [ours, theirs] = in_turns(name, 7, commands, |_| Ok(()))?;
        println!("archive.{name}.speedup {:.1}", theirs / ours);
        tables += &format!("| {name} | {ours:.2} s | {theirs:.2} s | {:.1} |\n", theirs / ours);
    }
    cmd!(sh, "{codekem} decrypt -i ours.key -o back ours").quiet().run()?;
    cmd!(sh, "diff -r plain back").quiet().run()?;

    let script = format!(r#"head -c {GIB} /dev/urandom | "$1" encrypt -R ours.pub -o large"#);
    bash(sh, &script).arg(&codekem).run()?;
    let range = format!("{}:{RANGE_LEN}", GIB / 2);
    let reads = [
        cmd!(sh, "{codekem} decrypt -i ours.key --range {range} -o /dev/null large"),
        cmd!(sh, "{codekem} decrypt -i ours.key -o /dev/null large"),
    ];
    let [part, whole] = in_turns("range", 11, reads, |_| Ok(()))?.map(|seconds| 1e3 * seconds);
    println!("archive.range.share {:.4}", part / whole);
    tables += "\n| 1 GiB | 1 MB of it | The whole | Share |\n|---|--:|--:|--:|\n";
    Ok(tables + &format!("| decrypt | {part:.1} ms | {whole:.0} ms | {:.4} |\n", part / whole))
}
