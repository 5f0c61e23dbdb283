//! The decoders that we ship.

use crate::experiment::Judge;
use crate::{Affine, Error, Experiment, Params, Setup, Tuning};
use codekem_arch::Backend;
use codekem_mdpc::research::decoding::{self, Decoder, Rule};

/// Anything as long as this could be a secret in the wrong place, so no error repeats it.
const SECRET_LEN: usize = 32;

/// The names of the built-in decoders.
pub fn decoders() -> impl Iterator<Item = &'static str> {
    Rule::ALL.into_iter().map(|rule| rule.name())
}

impl Experiment {
    /// An experiment on one of the built-in [`decoders`]. It refuses a value in `tuning` that
    /// this decoder does not have.
    pub fn new(decoder: &str, params: Params, tuning: &Tuning, seed: u64) -> Result<Self, Error> {
        let rule: Rule = decoder.parse().map_err(|_| match decoder.len() {
            ..SECRET_LEN => Error::UnknownDecoder(decoder.into()),
            _ => Error::Parameters("there is no decoder with so long a name"),
        })?;
        let tuning = inward(tuning)?;
        let build = move || Decoder::new(Backend::current(), params.0, rule, &tuning);
        let tuning = outward(build().map_err(Error::Parameters)?.tuning());
        let setup = Setup { decoder: rule.name().into(), params, tuning, seed };
        Ok(Self::with(setup, move || -> Judge {
            let mut decoder = build().expect("it was built once before");
            Box::new(move |trial| decoder.trial(&trial.key, &trial.error))
        }))
    }
}

/// The decoders count slopes and intercepts in units of 10⁻⁸.
const ONE: f64 = decoding::Affine::ONE as f64;

fn inward(tuning: &Tuning) -> Result<decoding::Tuning, Error> {
    let units = |value: f64| match value >= 0.0 {
        true => Ok((value * ONE).round() as u64),
        false => Err(Error::Parameters("slope and intercept must be at least 0")),
    };
    let line = |Affine { slope, intercept, floor }| {
        Ok(decoding::Affine { slope: units(slope)?, intercept: units(intercept)?, floor })
    };
    let Tuning { thresholds, delta, passes, attempts, affine } = tuning.clone();
    let affine = affine.map(line).transpose()?;
    Ok(decoding::Tuning { thresholds, delta, passes, attempts, affine })
}

fn outward(tuning: decoding::Tuning) -> Tuning {
    let decoding::Tuning { thresholds, delta, passes, attempts, affine } = tuning;
    let affine = affine.map(|decoding::Affine { slope, intercept, floor }| Affine {
        slope: slope as f64 / ONE,
        intercept: intercept as f64 / ONE,
        floor,
    });
    Tuning { thresholds, delta, passes, attempts, affine }
}
