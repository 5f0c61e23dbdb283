//! Times codekem beside its peers, and prints `name value` for each figure.

mod lab;
mod report;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use codekem_bench::Worker;
use report::{Report, Row};
use std::{path::PathBuf, process::Command};

/// Some schemes, and the implementations they are compared with.
struct Group {
    name: &'static str,
    schemes: &'static [&'static str],
    /// For each operation and scheme, the fastest of these is the peer.
    peers: &'static [&'static str],
    /// Reported apart, where installed.
    optional: &'static [&'static str],
    operations: &'static [Operation],
}

struct Operation {
    name: &'static str,
    samples: usize,
    calls_per_sample: u32,
}

const ENCAP_BATCH: Operation = Operation { name: "encap-batch", samples: 21, calls_per_sample: 1 };
const DECAP_BATCH: Operation = Operation { name: "decap-batch", ..ENCAP_BATCH };

/// For the schemes whose keys are quick to make, and need no preparing once loaded. BIKE's batches
/// are mere loops, so they are not timed.
const SMALL_KEY_OPERATIONS: &[Operation] = &[
    Operation { name: "keygen", samples: 101, calls_per_sample: 8 },
    Operation { name: "encap", samples: 101, calls_per_sample: 16 },
    Operation { name: "decap", samples: 101, calls_per_sample: 8 },
    ENCAP_BATCH,
    DECAP_BATCH,
];

const GROUPS: &[Group] = &[
    Group {
        name: "hqc",
        schemes: &["hqc-1", "hqc-3", "hqc-5"],
        peers: &["hqc-kem"],
        optional: &[],
        operations: SMALL_KEY_OPERATIONS,
    },
    Group {
        name: "bike",
        schemes: &["bike-1", "bike-3", "bike-5"],
        peers: &["liboqs"],
        optional: &[],
        operations: SMALL_KEY_OPERATIONS.split_at(3).0,
    },
    Group {
        name: "patterson",
        schemes: &["goppa-2048-51", "goppa-4096-62", "goppa-6960-119"],
        peers: &["botan"],
        optional: &["botan-buffered"],
        operations: &[
            Operation { name: "keygen", samples: 15, calls_per_sample: 1 },
            Operation { name: "encrypt", samples: 101, calls_per_sample: 32 },
            Operation { name: "decrypt", samples: 101, calls_per_sample: 8 },
        ],
    },
    Group {
        name: "mceliece",
        schemes: &[
            "mceliece348864f",
            "mceliece460896f",
            "mceliece6688128f",
            "mceliece6960119f",
            "mceliece8192128f",
        ],
        peers: &["pqcrypto", "pq-mceliece", "liboqs"],
        optional: &["libmceliece"],
        operations: &[
            Operation { name: "keygen", samples: 15, calls_per_sample: 1 },
            Operation { name: "encap", samples: 101, calls_per_sample: 32 },
            Operation { name: "decap", samples: 101, calls_per_sample: 16 },
            Operation { name: "decap-prepared", samples: 101, calls_per_sample: 16 },
            ENCAP_BATCH,
            DECAP_BATCH,
        ],
    },
];

#[derive(Parser)]
struct Arguments {
    /// The figures to measure
    #[arg(value_parser = GROUPS.iter().map(|group| group.name).chain(["lab"]).collect::<Vec<_>>())]
    group: String,
    /// Also write the tables to this file
    #[arg(long)]
    markdown: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();

    let cargo = std::env::var_os("CARGO").unwrap_or("cargo".into());
    let build = ["build", "--quiet", "--release", "--package", env!("CARGO_PKG_NAME"), "--bins"];
    let built = Command::new(cargo).args(build).arg("--features=oqs/classic_mceliece").status()?;
    ensure!(built.success(), "cannot build the workers");

    // Workers inherit this, so that all take turns on one core.
    let core = core_affinity::get_core_ids().and_then(|mut cores| cores.pop());
    ensure!(core.is_some_and(core_affinity::set_for_current), "cannot keep to one core");

    let tables = match arguments.group.as_str() {
        "lab" => lab::measure()?,
        name => compare(GROUPS.iter().find(|group| group.name == name).context("no such group")?)?,
    };
    if let Some(path) = arguments.markdown {
        std::fs::write(path, tables)?;
    }
    Ok(())
}

/// Prints a group's figures, and gives its tables.
fn compare(group: &Group) -> Result<String> {
    let mut report = Report { group: group.name, peers: group.peers, rows: Vec::new() };
    for scheme in group.schemes {
        report.rows.extend(measure(group, scheme)?);
    }
    print!("{}", report.figures());
    Ok(report.markdown())
}

fn measure(group: &Group, scheme: &'static str) -> Result<Vec<Row>> {
    let mut workers = Vec::new();
    for &name in ["codekem"].iter().chain(group.peers).chain(group.optional) {
        match Worker::start(name, scheme)? {
            Some(worker) => workers.push((name, worker)),
            None if group.optional.contains(&name) => eprintln!("{name} is not installed"),
            None => anyhow::bail!("{name} does not start"),
        }
    }
    let mut rows = Vec::new();
    for operation in group.operations {
        let mut samples = vec![Vec::new(); workers.len()];
        for _ in 0..operation.samples {
            for ((_, worker), samples) in workers.iter_mut().zip(&mut samples) {
                samples.push(worker.time(operation.name, operation.calls_per_sample)?);
            }
        }
        let medians = workers.iter().zip(samples).map(|((name, _), mut samples)| {
            samples.sort_by(f64::total_cmp);
            (*name, samples[samples.len() / 2])
        });
        let row = Row { scheme, operation: operation.name, medians: medians.collect() };
        eprintln!("{row}");
        rows.push(row);
    }
    Ok(rows)
}
