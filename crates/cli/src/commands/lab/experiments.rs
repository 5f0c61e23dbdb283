//! From the flags to the experiments, all of which are checked before any runs.

use super::args::Experiments;
use super::values::MAX_POINTS;
use crate::shared::flags::Usage;
use anyhow::{Context, Result, anyhow, ensure};
use codekem_lab::{Error, Experiment, Params, Tuning};

/// An experiment for each decoder, each r and each t, with t changing fastest.
pub fn list(args: &Experiments) -> Result<Vec<Experiment>> {
    let count = args.decoder.len().saturating_mul(args.r.0.len() * args.t.0.len());
    if count > MAX_POINTS {
        let limit = anyhow!("it has {count} points, and the limit is {MAX_POINTS}");
        return Err(limit.context(Usage("the sweep is too large")));
    }
    let mut codes = Vec::new();
    for (&r, &t) in args.r.0.iter().flat_map(|r| args.t.0.iter().map(move |t| (r, t))) {
        let Experiments { n0, w, .. } = *args;
        let params = Params::new(n0, r, w, t).map_err(usage);
        codes.push(params.with_context(|| format!("n0={n0} r={r} w={w} t={t} is impossible"))?);
    }

    let mut experiments: Vec<Experiment> = Vec::new();
    for name in &args.decoder {
        let decoder = codekem_lab::decoders().find(|known| known.eq_ignore_ascii_case(name));
        let decoder = decoder.expect("the parser knows the same names");
        let is_new = experiments.iter().all(|other| other.setup().decoder != decoder);
        ensure!(is_new, Usage("a decoder is named twice"));
        let tuning = tuning(args, decoder)?;
        for &params in &codes {
            let experiment = Experiment::new(decoder, params, &tuning, args.seed).map_err(usage);
            experiments.push(experiment.with_context(|| format!("{decoder} at {params}"))?);
        }
    }

    let unused = |has: fn(&Tuning) -> bool| !experiments.iter().any(|e| has(&e.setup().tuning));
    let flags = [
        ("--thresholds", args.thresholds.is_some() && unused(|t| t.thresholds.is_some())),
        ("--delta", args.delta.is_some() && unused(|t| t.delta.is_some())),
        ("--passes", args.passes.is_some() && unused(|t| t.passes.is_some())),
        ("--attempts", args.attempts.is_some() && unused(|t| t.attempts.is_some())),
        ("--affine", args.affine.is_some() && unused(|t| t.affine.is_some())),
    ];
    match flags.into_iter().find(|&(_, is_unused)| is_unused) {
        Some((flag, _)) => Err(anyhow!(Usage("none of these decoders has it")).context(flag)),
        None => Ok(experiments),
    }
}

/// Those of the values given that this decoder has. Its defaults for any code show which.
fn tuning(args: &Experiments, decoder: &str) -> Result<Tuning> {
    let sample = Experiment::new(decoder, Params::new(2, 4800, 90, 84)?, &Tuning::default(), 0)?;
    let mut tuning = sample.setup().tuning.clone();
    tuning.thresholds = tuning.thresholds.and(args.thresholds.clone());
    tuning.delta = tuning.delta.and(args.delta);
    tuning.passes = tuning.passes.and(args.passes);
    tuning.attempts = tuning.attempts.and(args.attempts);
    tuning.affine = tuning.affine.and(args.affine);
    Ok(tuning)
}

/// Marks the errors that are the command line's fault.
pub fn usage(error: Error) -> anyhow::Error {
    match error {
        Error::Parameters(reason) => anyhow!(Usage(reason)),
        Error::Trials => anyhow!(Usage("the trials' numbers must stay below 1e15")),
        other => other.into(),
    }
}
