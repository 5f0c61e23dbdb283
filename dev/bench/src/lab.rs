//! The lab's trials of Black-Gray-Flip, beside the peer's decapsulation at BIKE level 1.

use anyhow::{Context, Result, ensure};
use codekem_bench::Worker;
use codekem_lab::{Experiment, Params, Point, Tuning};
use std::{ops::ControlFlow, time::Instant};

const SAMPLES: u64 = 101;
const TRIALS_PER_SAMPLE: u64 = 1000;
const DECAPS_PER_SAMPLE: u32 = 32;

/// Prints the figure, and gives its table.
pub fn measure() -> Result<String> {
    let params = Params::new(2, 12323, 142, 134)?;
    let experiment = Experiment::new("BGF", params, &Tuning::default(), 1)?;
    let mut point = Point::new(experiment.setup());
    let mut peer = Worker::start("liboqs", "bike-1")?.context("liboqs does not start")?;

    let mut samples = [Vec::new(), Vec::new()];
    for sample in 0..SAMPLES {
        let trials = sample * TRIALS_PER_SAMPLE..(sample + 1) * TRIALS_PER_SAMPLE;
        let start = Instant::now();
        _ = experiment.extend(&mut point, trials, 1, |_| ControlFlow::Continue(()))?;
        samples[0].push(start.elapsed().as_secs_f64() / TRIALS_PER_SAMPLE as f64);
        samples[1].push(peer.time("decap", DECAPS_PER_SAMPLE)?);
    }
    let decoded = point.trials() - point.failures();
    ensure!(decoded == SAMPLES * TRIALS_PER_SAMPLE, "only {decoded} trials decoded");

    let [trial, decap] = samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2] * 1e6
    });
    let ratio = decap / trial;
    eprintln!("bike-1  codekem trial {trial:.1} µs  liboqs decap {decap:.1} µs");
    println!("lab.trials-per-peer-decap {ratio:.2}");
    Ok(format!(
        "| `lab.trials-per-peer-decap` | A trial, µs | liboqs's decapsulation, µs |\n\
         |--:|--:|--:|\n\
         | {ratio:.2} | {trial:.1} | {decap:.1} |\n"
    ))
}
