//! What sealing and opening cost, over the three KEMs that they are made of.

use crate::report::{Row, geometric_mean, microseconds, table};
use crate::{DECAP, DECAP_PREPARED, ENCAP, ENCAP_PREPARED, ML_KEM, Operation, family};
use anyhow::{Context, Result};

/// Each figure, with the sender's operation and the receiver's. An identity is a seed.
const FIGURES: [(&str, [Operation; 2]); 2] = [
    ("overhead", [ENCAP, Operation { name: "decap-seed", ..DECAP }]),
    ("overhead-prepared", [ENCAP_PREPARED, DECAP_PREPARED]),
];

/// The whole, then its parts. Each takes the time of the fastest of its implementations.
const COLUMNS: [(&str, &[&str]); 4] = [
    ("codekem", &["codekem-seal"]),
    ("HQC", &["codekem"]),
    ("ML-KEM-768", ML_KEM),
    ("X25519", &["x25519"]),
];

/// Prints the figures, and gives their tables.
pub fn measure() -> Result<String> {
    let implementations = COLUMNS.map(|(_, implementations)| implementations).concat();
    let (mut summaries, mut medians) = (Vec::new(), Vec::new());
    for (figure, operations) in FIGURES {
        let mut overheads = Vec::new();
        for scheme in family("hqc") {
            let rows = crate::measure(&implementations, &operations, scheme)?;
            let sides = rows.iter().map(times).collect::<Result<Vec<_>>>()?;
            overheads.push(overhead(&sides));
            for (row, times) in rows.iter().zip(sides) {
                let label = format!("`{scheme}` {}", job(row.operation));
                medians.push((label, times.into_iter().map(microseconds).collect()));
            }
        }
        let mean = geometric_mean(overheads.iter().copied());
        println!("seal.{figure} {mean:.2}");
        let values = [mean].into_iter().chain(overheads).map(|value| format!("{value:.2}"));
        summaries.push((format!("`seal.{figure}`"), values.collect()));
    }
    let schemes = family("hqc").map(|scheme| format!("`{scheme}`"));
    let overheads = ["Mean".into()].into_iter().chain(schemes).collect();
    let parts = COLUMNS.map(|(title, _)| title.into()).into();
    Ok(table("Figure", overheads, summaries.into_iter())
        + "\n"
        + &table("Median, µs", parts, medians.into_iter()))
}

/// The time for each of [`COLUMNS`].
fn times(row: &Row) -> Result<Vec<f64>> {
    let time = |(title, names)| row.fastest(names).with_context(|| format!("{title} did not run"));
    COLUMNS.into_iter().map(time).collect()
}

/// The time of the whole over that of the parts, each added up over both sides.
fn overhead(sides: &[Vec<f64>]) -> f64 {
    let whole: f64 = sides.iter().map(|times| times[0]).sum();
    whole / sides.iter().flat_map(|times| &times[1..]).sum::<f64>()
}

/// What the library calls the job that a KEM's operation serves.
fn job(operation: &str) -> String {
    operation.replace("encap", "seal").replace("decap", "open").replace("-seed", "")
}

#[test]
fn the_overhead_is_over_the_fastest_of_each_part_on_each_side() {
    let side = |[whole, hqc, aws_lc, graviola, x25519]: [f64; 5]| {
        let ours = [("codekem-seal", whole), ("codekem", hqc)];
        let theirs = [("aws-lc", aws_lc), ("graviola", graviola), ("x25519", x25519)];
        Row { scheme: "hqc-1", operation: "encap", medians: [&ours[..], &theirs].concat() }
    };
    let mut rows = [side([10.0, 3.0, 1.0, 2.0, 4.0]), side([20.0, 5.0, 9.0, 3.0, 4.0])];
    assert_eq!(overhead(&rows.each_ref().map(|row| times(row).unwrap())), 1.5);

    rows[0].medians.pop();
    assert_eq!(times(&rows[0]).unwrap_err().to_string(), "X25519 did not run");
}
