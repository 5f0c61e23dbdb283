//! `bench`: the median time of each KEM operation, on one thread.

use crate::shared::streams::print;
use crate::shared::table::table;
use crate::shared::terminal::Progress;
use anyhow::Result;
use codekem::{Scheme, SysRng, kem};
use serde_json::{Value, json};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Each operation runs for this long, and at least `MIN_RUNS` times.
const BUDGET: Duration = Duration::from_millis(150);
const MIN_RUNS: usize = 9;

pub fn run(mut schemes: Vec<Scheme>, json: bool) -> Result<()> {
    if schemes.is_empty() {
        schemes.extend(Scheme::all());
    }
    let mut progress = Progress::steps(schemes.len());
    let mut results = Vec::new();
    for scheme in schemes {
        results.push((scheme, measure(scheme)?));
        progress.advance(1);
    }
    drop(progress);

    let backend = codekem::backend();
    if json {
        let results = results.iter().map(|(scheme, times)| {
            json!({
                "name": scheme.name(),
                "keygen_us": times.keygen,
                "encap_us": times.encap,
                "decap_us": times.decap,
                "encap_prepared_us": times.encap_prepared,
                "decap_prepared_us": times.decap_prepared,
            })
        });
        let report = json!({ "backend": backend, "schemes": results.collect::<Value>() });
        return print(format!("{report:#}\n"));
    }
    let rows = results.iter().map(|(scheme, times)| {
        let [keygen, encap, decap, encap_prepared, decap_prepared] =
            [times.keygen, times.encap, times.decap, times.encap_prepared, times.decap_prepared]
                .map(|time| format!("{time:.1}"));
        [scheme.to_string(), keygen, encap, decap, encap_prepared, decap_prepared]
    });
    let heads = ["scheme", "keygen", "encap", "decap", "encap, prepared", "decap, prepared"];
    let table = table(heads, rows.collect());
    print(format!("Median microseconds on one thread, {backend} back end\n\n{table}"))
}

/// `encap` and `decap` start from the key's bytes.
struct Times {
    keygen: f64,
    encap: f64,
    decap: f64,
    encap_prepared: f64,
    decap_prepared: f64,
}

fn measure(scheme: Scheme) -> Result<Times> {
    let (public, secret) = kem::generate(scheme, &mut SysRng)?;
    let (ciphertext, _) = public.encapsulate(&mut SysRng)?;
    let prepared = secret.prepare();
    let load_public = || kem::PublicKey::from_bytes(scheme, black_box(public.as_bytes()));
    let load_secret = || kem::SecretKey::from_bytes(scheme, black_box(secret.as_bytes()));
    Ok(Times {
        keygen: median(|| kem::generate(scheme, &mut SysRng))?,
        encap: median(|| load_public()?.encapsulate(&mut SysRng))?,
        decap: median(|| load_secret()?.decapsulate(&ciphertext))?,
        encap_prepared: median(|| public.encapsulate(&mut SysRng))?,
        decap_prepared: median(|| prepared.decapsulate(black_box(&ciphertext)))?,
    })
}

/// In microseconds.
fn median<T>(mut operation: impl FnMut() -> Result<T, codekem::Error>) -> Result<f64> {
    let mut times = Vec::new();
    let begun = Instant::now();
    while times.len() < MIN_RUNS || begun.elapsed() < BUDGET {
        let start = Instant::now();
        black_box(operation()?);
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2].as_nanos() as f64 / 1e3)
}
