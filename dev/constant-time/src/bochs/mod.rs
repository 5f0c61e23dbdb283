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
use iced_x86::{Code, Mnemonic};

const WATCH: Watch = Watch::InBochs;

/// Checks the back end that the library chooses by itself, which must be `expected`. The form is
/// nothing, `--long`, or the name of a scheme that gets its part of the long form alone.
pub fn check(expected: &str, form: Option<&str>) -> Result<()> {
    let backend = Backend::current();
    ensure!(backend.name() == expected, "the library chose {}, not {expected}", backend.name());
    planted::all().try_for_each(|leak| find_planted(WATCH, leak))?;
    // A run is long, so it goes on after a failure.
    let mut failures = 0;
    let mut note = |result: Result<()>| {
        failures += result.inspect_err(|error| println!("FAILED: {error:#}")).is_err() as usize;
    };
    let schemes = match form {
        None => Vec::from_iter(Scheme::sample(Sample::Path).filter(is_quick)),
        Some("--long") => Vec::from_iter(Scheme::all()),
        Some(scheme) => vec![scheme.parse()?],
    };
    let (is_long, has_gfni) = (form.is_some(), matches!(backend, Backend::Gfni(..)));
    note(products::check_values(backend, if form == Some("--long") { 84 } else { 24 }));
    note(trace_products(backend));
    for scheme in schemes {
        // The back ends share all the code but their multiplications, which HQC has.
        let is_traced = is_long || has_gfni || scheme == Scheme::DEFAULT;
        if is_traced && scheme.is_in_sample(Sample::Size) {
            note(check_exchange(scheme, WATCH));
        }
        if scheme == Scheme::DEFAULT && has_gfni {
            note(check_use("GFNI", |code| code.mnemonic() == Mnemonic::Vgf2p8mulb));
        }
        note(check_answers(scheme, is_long));
        if is_long && scheme.is_in_sample(Sample::Path) {
            note(check_batch(scheme, WATCH));
            note(check_keygen(scheme, WATCH, first_draw_seeds(scheme)));
        }
    }
    ensure!(failures == 0, "{failures} checks failed on {expected}");
    Ok(())
}

/// Only the smallest keys of Classic McEliece are made in seconds.
fn is_quick(scheme: &Scheme) -> bool {
    scheme.public_key_len() < 300_000
}

fn trace_products(backend: Backend) -> Result<()> {
    products::check_traces(backend, WATCH)?;
    // These are the first traces of the library, and the planted leaks have neither instruction.
    match backend {
        Backend::Gfni(..) => check_use("VPCLMULQDQ on 512 bits", |code| {
            code == Code::EVEX_Vpclmulqdq_zmm_zmm_zmmm512_imm8
        }),
        _ => check_use("VPTERNLOG on 256 bits", |code| {
            code == Code::EVEX_Vpternlogq_ymm_k1z_ymm_ymmm256b64_imm8
        }),
    }
}

/// A name could hide another back end's code, but the instructions that ran cannot.
fn check_use(name: &str, is_it: fn(Code) -> bool) -> Result<()> {
    ensure!(step::has_seen(is_it), "{} did not use {name}", codekem::backend());
    println!("trace: {} used {name}", codekem::backend());
    Ok(())
}

fn check_answers(scheme: Scheme, is_whole: bool) -> Result<()> {
    answers::check(scheme, is_whole).with_context(|| {
        let affine = [Mnemonic::Vgf2p8affineqb, Mnemonic::Vgf2p8affineinvqb];
        let has_affine = step::has_seen(|code| affine.contains(&code.mnemonic()));
        let hint = ", which uses GFNI's affine maps. Bochs 2.7 complements their results";
        format!("{scheme} on {}{}", codekem::backend(), if has_affine { hint } else { "" })
    })
}
