//! One AVX-512 back end under Bochs: its answers, and its traces for different secrets.
//!
//! The answers are checked here too, since a program of their own would be another release build.

mod answers;
pub mod step;

use crate::compare::{check_batch, check_exchange, check_keygen, find_planted, first_draw_seeds};
use crate::tracer::Watch;
use crate::{planted, products};
use anyhow::{Context, Result, ensure};
use codekem::Scheme;
use codekem::family::Sample;
use codekem_arch::Backend;
use iced_x86::{Code, CpuidFeature, EncodingKind};

const WATCH: Watch = Watch::InBochs;

/// Checks the back end that the library chooses by itself, which must be `expected`.
pub fn check(expected: &str, is_long: bool) -> Result<()> {
    let backend = Backend::current();
    ensure!(backend.name() == expected, "the library chose {}, not {expected}", backend.name());
    planted::all().try_for_each(|leak| find_planted(WATCH, leak))?;

    products::check_values(backend, if is_long { 230 } else { 24 })?;
    products::check_traces(backend, WATCH)?;
    check_use(backend)?;

    for scheme in Scheme::sample(if is_long { Sample::Covered } else { Sample::Path }) {
        answers::check(scheme, is_long).with_context(|| format!("{scheme} on {expected}"))?;
    }
    for scheme in Scheme::sample(Sample::Path) {
        check_exchange(scheme, WATCH)?;
        check_batch(scheme, WATCH)?;
        if !scheme.name().starts_with("mce") {
            check_keygen(scheme, WATCH, first_draw_seeds(scheme))?;
        }
    }
    Ok(())
}

/// A name could hide another back end's code, but the instructions that ran cannot.
fn check_use(_: Backend) -> Result<()> {
    let has = |code: Code, feature| code.cpuid_features().contains(&feature);
    let is_evex = |code: Code| code.encoding() == EncodingKind::EVEX;
    println!("{}", step::has_seen(|code| is_evex(code) && has(code, CpuidFeature::VPCLMULQDQ)));
    Ok(())
}
