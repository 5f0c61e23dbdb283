//! `lab`: measurements of QC-MDPC decoders.

mod args;
mod curves;
mod experiments;
mod job;
mod plot;
mod report;
mod results;
mod table5;
mod values;

pub use args::Lab;

use crate::shared::streams::print;
use anyhow::{Result, ensure};
use codekem_lab::internal::MAX_TRIALS;
use codekem_lab::{Error, Point, Replay, Setup};
use experiments::usage;
use job::Job;
use report::Printer;
use results::Kept;
use serde_json::{Value, json};

pub fn run(command: Lab) -> Result<()> {
    match command {
        Lab::Dfr(args) => dfr(args),
        Lab::Replay(args) => replay(args),
        Lab::Merge { from, report } => {
            let points = results::read(&from)?;
            let kept = Kept::create(&report.keep)?;
            let printer = Printer::start(&report, points.iter().map(|p| (p.setup(), p.trials())))?;
            points.iter().try_for_each(|point| printer.print(point))?;
            kept.write(&points)
        }
        Lab::Plot(args) => plot::run(args),
        Lab::Table(args) => table5::run(args),
    }
}

fn dfr(args: args::Dfr) -> Result<()> {
    let trials = args.first_trial..args.first_trial + args.trials;
    ensure!(trials.end <= MAX_TRIALS, usage(Error::Trials));
    let experiments = experiments::list(&args.experiments)?;
    let job = Job::open(&experiments, trials, &args.running, &args.report.keep)?;
    let printer =
        Printer::start(&args.report, experiments.iter().map(|e| (e.setup(), args.trials)))?;
    job.run(|point| printer.print(point))
}

fn replay(args: args::Replay) -> Result<()> {
    for (i, experiment) in experiments::list(&args.experiments)?.iter().enumerate() {
        let replay = experiment.replay(args.trial).map_err(usage)?;
        print(match args.json {
            true => replay_json(experiment.setup(), args.trial, &replay)?,
            false if i == 0 => replay_text(experiment.setup(), args.trial, &replay),
            false => format!("\n{}", replay_text(experiment.setup(), args.trial, &replay)),
        })?;
    }
    Ok(())
}

fn replay_json(setup: &Setup, trial: u64, replay: &Replay) -> Result<String> {
    // The experiment is described as in its results.
    let point: Value = serde_json::from_str(&Point::new(setup).to_json())?;
    let mut line = json!({});
    for key in ["version", "decoder", "n0", "r", "w", "t", "tuning", "seed"] {
        line[key] = point[key].clone();
    }
    line["trial"] = json!(trial);
    line["decoded"] = json!(replay.iterations.is_some());
    line["iterations"] = json!(replay.iterations);
    line["key"] = json!(replay.key);
    line["error"] = json!(replay.error);
    Ok(format!("{line}\n"))
}

fn replay_text(setup: &Setup, trial: u64, replay: &Replay) -> String {
    let Setup { decoder, params, tuning, seed, .. } = setup;
    let list =
        |list: &[u32]| list.iter().map(|position| format!(" {position}")).collect::<String>();
    let mut text = format!("decoder: {decoder} {tuning}\ncode: {params}\n");
    text += &format!("seed: {seed}\ntrial: {trial}\n");
    text.extend(replay.key.iter().enumerate().map(|(i, h)| format!("h{i}:{}\n", list(h))));
    text += &format!("error:{}\n", list(&replay.error));
    match replay.iterations {
        Some(iterations) => text + &format!("outcome: decoded in iteration {iterations}\n"),
        None => text + "outcome: failed\n",
    }
}
