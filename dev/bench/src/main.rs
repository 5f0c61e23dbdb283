//! Times codekem beside its peers, and prints `name value` for each figure.

mod lab;
mod report;
mod seal;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use codekem::Scheme;
use codekem_bench::Worker;
use report::{Report, Row};
use std::path::PathBuf;

/// Some schemes, and the implementations they are compared with.
struct Group {
    name: &'static str,
    schemes: fn() -> Vec<&'static str>,
    /// For each operation and scheme, the fastest of these is the peer.
    peers: &'static [&'static str],
    /// Reported apart.
    others: &'static [&'static str],
    /// Whether the fastest of [`ML_KEM`] is timed beside them.
    has_yardstick: bool,
    operations: &'static [Operation],
}

/// The libraries that are fastest at some operation of ML-KEM-768.
const ML_KEM: &[&str] = &["aws-lc", "graviola", "rustcrypto"];

/// The names of a family's schemes, in the table's order.
fn family(name: &'static str) -> impl Iterator<Item = &'static str> {
    Scheme::all().filter(move |scheme| scheme.family() == name).map(Scheme::name)
}

struct Operation {
    name: &'static str,
    samples: usize,
    calls_per_sample: u32,
}

const ENCAP_BATCH: Operation = Operation { name: "encap-batch", samples: 21, calls_per_sample: 1 };
const DECAP_BATCH: Operation = Operation { name: "decap-batch", ..ENCAP_BATCH };

const KEYGEN: Operation = Operation { name: "keygen", samples: 101, calls_per_sample: 8 };
const ENCAP: Operation = Operation { name: "encap", samples: 101, calls_per_sample: 16 };
const DECAP: Operation = Operation { name: "decap", samples: 101, calls_per_sample: 8 };
const ENCAP_PREPARED: Operation = Operation { name: "encap-prepared", ..ENCAP };
const DECAP_PREPARED: Operation = Operation { name: "decap-prepared", ..DECAP };

const GROUPS: &[Group] = &[
    Group {
        name: "hqc",
        schemes: || family("hqc").collect(),
        peers: &["hqc-authors"],
        others: &[],
        has_yardstick: true,
        operations: &[
            KEYGEN,
            ENCAP,
            DECAP,
            ENCAP_PREPARED,
            DECAP_PREPARED,
            ENCAP_BATCH,
            DECAP_BATCH,
        ],
    },
    Group {
        name: "bike",
        schemes: || family("bike").collect(),
        peers: &["liboqs"],
        others: &[],
        has_yardstick: true,
        operations: &[KEYGEN, ENCAP, DECAP, DECAP_PREPARED],
    },
    Group {
        name: "patterson",
        schemes: || vec!["goppa-2048-51", "goppa-4096-62", "goppa-6960-119"],
        peers: &["botan"],
        others: &["botan-buffered"],
        has_yardstick: false,
        operations: &[
            Operation { name: "keygen", samples: 15, calls_per_sample: 1 },
            Operation { name: "encrypt", samples: 101, calls_per_sample: 32 },
            Operation { name: "decrypt", samples: 101, calls_per_sample: 8 },
        ],
    },
    Group {
        name: "mceliece",
        // Not every peer has the `pc` sets, and `f` changes only key generation.
        schemes: || {
            family("mceliece").filter(|name| name.ends_with('f') && !name.contains("pc")).collect()
        },
        peers: &["pqcrypto", "pq-mceliece", "liboqs"],
        others: &["libmceliece"],
        // Its key generation is timed in single calls, which would find ML-KEM's code out of cache.
        has_yardstick: false,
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
    #[arg(value_parser = GROUPS.iter().map(|group| group.name).chain(["lab", "seal"]).collect::<Vec<_>>())]
    group: String,
    /// Also write the tables to this file
    #[arg(long)]
    markdown: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();

    // Workers inherit this, so that all take turns on one core.
    let core = core_affinity::get_core_ids().and_then(|mut cores| cores.pop());
    ensure!(core.is_some_and(core_affinity::set_for_current), "cannot keep to one core");

    let tables = match arguments.group.as_str() {
        "lab" => lab::measure()?,
        "seal" => seal::measure()?,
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
    let yardsticks = if group.has_yardstick { ML_KEM } else { &[] };
    let implementations = [&["codekem"], group.peers, group.others, yardsticks].concat();
    for scheme in (group.schemes)() {
        let rows = measure(&implementations, group.operations, scheme)?;
        report.rows.extend(rows.into_iter().map(|row| row.with_yardstick(yardsticks)));
    }
    print!("{}", report.figures());
    Ok(report.markdown())
}

/// Gives a row for each operation, at which the implementations take turns.
fn measure(
    implementations: &[&'static str],
    operations: &[Operation],
    scheme: &'static str,
) -> Result<Vec<Row>> {
    let mut workers = Vec::new();
    for &name in implementations {
        match Worker::start(name, scheme)? {
            Some(worker) => workers.push((name, worker)),
            None => eprintln!("{name} is missing, so nothing is compared with it"),
        }
    }
    let mut rows = Vec::new();
    for operation in operations {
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
