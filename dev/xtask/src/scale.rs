//! The `scale` figures: how the command's time and memory grow when a job grows tenfold.

use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

const ROUNDS: usize = 3;

/// Each script sees the command as `$C` and the job's size as `$N`, and puts `$T` before what is
/// measured.
struct Job {
    name: &'static str,
    unit: &'static str,
    /// The smaller of the two sizes.
    size: u64,
    script: &'static str,
}

const JOBS: &[Job] = &[
    Job {
        name: "encrypt",
        unit: "MiB",
        size: 200,
        script: r#"head -c ${N}M /dev/zero | $T "$C" encrypt -R 1.pub | wc -c"#,
    },
    Job {
        name: "decrypt",
        unit: "MiB",
        size: 200,
        script: r#"head -c ${N}M /dev/zero | "$C" encrypt -R 1.pub | $T "$C" decrypt -i 1.key | wc -c"#,
    },
    Job {
        name: "encrypt-to-many",
        unit: "recipients",
        size: 100,
        script: r#"cat $(seq -f %g.pub $N) > all; echo x | $T "$C" encrypt -R all > $N.age"#,
    },
    Job {
        name: "decrypt-as-last",
        unit: "recipients",
        size: 100,
        script: r#"$T "$C" decrypt -i $N.key $N.age"#,
    },
    Job {
        name: "lab",
        unit: "trials",
        size: 20_000,
        script: r#"$T "$C" lab dfr --r 12323 --w 142 --t 134 --decoder BGF --trials $N"#,
    },
];

/// Prints the figures, and gives their table.
pub fn measure(sh: &Shell) -> Result<String> {
    tools::program(sh, "time", "time")?;
    let (codekem, scratch) = (tools::codekem(sh)?, tempfile::tempdir()?);
    let _dir = sh.push_dir(scratch.path());
    for name in (1..=1000).map(|number| number.to_string()) {
        cmd!(sh, "{codekem} keygen -o {name}").quiet().ignore_stderr().run()?;
    }
    let mut table = String::from(
        "| Job | Sizes | Processor time grows by | Peak memory, MiB |\n|---|---|--:|--:|\n",
    );
    for job @ Job { name, unit, size, .. } in JOBS {
        let (mut growth, mut peaks) = (Vec::new(), [0.0_f64; 2]);
        for _ in 0..ROUNDS {
            let [small, large] =
                [run(sh, &codekem, job, *size)?, run(sh, &codekem, job, 10 * size)?];
            growth.push(large.0 / small.0);
            peaks = [peaks[0].max(small.1), peaks[1].max(large.1)];
        }
        growth.sort_by(f64::total_cmp);
        let (time, [small, large]) = (growth[ROUNDS / 2], peaks);
        println!("scale.{name}.time {time:.1}\nscale.{name}.memory {:.1}", large / small);
        let sizes = format!("{size} and {} {unit}", 10 * size);
        table += &format!("| `{name}` | {sizes} | {time:.1} | {small:.1} and {large:.1} |\n");
    }
    Ok(table)
}

/// The seconds of processor time, and the peak resident MiB.
fn run(sh: &Shell, codekem: &Path, job: &Job, size: u64) -> Result<(f64, f64)> {
    // GNU time's clock is too coarse, so the shell reads that.
    let measured = r#"measured() {
        TIMEFORMAT='%3U %3S'; { time env time -f %M -o kib "$@" 2>&3; } 3>&2 2> seconds
    }"#;
    let script = format!("{measured}\nT=measured\n{}", job.script);
    let shell = cmd!(sh, "bash -e -o pipefail -c {script}").env("LC_ALL", "C");
    let output = shell.env("C", codekem).env("N", size.to_string()).ignore_status().output()?;
    ensure!(output.status.success(), "{}: {}", job.name, String::from_utf8_lossy(&output.stderr));
    let sum = |file| -> Result<f64> {
        let numbers = sh.read_file(file)?;
        let numbers = numbers.split_whitespace().map(str::parse::<f64>);
        numbers.sum::<Result<_, _>>().context("GNU time is needed")
    };
    Ok((sum("seconds")?, sum("kib")? / 1024.0))
}
