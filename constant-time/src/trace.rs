//! Different secrets must give the same instructions, addresses and division operands.
//!
//! Valgrind does not look at divisions and cannot run VPCLMULQDQ, so this covers both. It also
//! counts instructions on the real processor.

use crate::planted;
use crate::tracer::{Trace, Watch, trace};
use anyhow::{Result, ensure};
use codekem::Scheme;
use codekem::kem::{self, Buffers};
use codekem_arch::{Backend, Scratch};
use codekem_kat::FromFn;
use codekem_math::ring::{Period, Ring};
use rand::{CryptoRng, Rng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use std::hint::black_box;

/// Schemes with the most code between them, and whether to step through them on the fastest back
/// end. Stepping is slow, and Valgrind has seen all their code but the products.
const SCHEMES: &[(&str, bool)] = &[
    ("hqc-1", true),
    ("hqc-5", false),
    ("bike-1", false),
    ("mceliece348864pcf", true),
    ("mceliece6960119f", false),
];

pub fn check() -> Result<()> {
    for (watch, (name, leak)) in [
        (Watch::Everything, planted::BRANCH),
        (Watch::Everything, planted::ADDRESS),
        (Watch::Everything, planted::DIVISION),
        (Watch::Divisions, planted::DIVISION),
    ] {
        let traces = traces(watch, &[vec![2], vec![2], vec![3]], &mut |secret| leak(&secret[0]))?;
        ensure!(
            traces[0] == traces[1] && traces[1] != traces[2],
            "the tracer missed the planted {name}"
        );
        println!("trace: found the planted {name}");
    }
    let fastest = Backend::current().name();
    if !fastest.contains("vpclmul") {
        println!("trace: NOT RUN for VPCLMULQDQ, which this processor lacks");
    }
    for backend in Backend::available() {
        backend.choose();
        if backend.name().contains("vpclmul") {
            check_products(backend)?;
        }
        for &(name, step) in SCHEMES {
            let step = step && backend.name() == fastest;
            check_scheme(name.parse()?, if step { Watch::Everything } else { Watch::Divisions })?;
        }
    }
    Ok(())
}

/// Steps through everything that uses the back end's carry-less instructions: products, whose
/// sizes here reach each of Karatsuba's cases, and the squarings of an inversion.
fn check_products(backend: Backend) -> Result<()> {
    let mut memory = vec![0; Scratch::bytes_for(1 << 12)];
    for r in [251, 509, 1019, 1531, 2203, 3803] {
        let (ring, mut random) = (Ring::new(backend, r), vec![0; 2 * r.div_ceil(8)]);
        StdRng::seed_from_u64(r as u64).fill_bytes(&mut random);
        let inputs = [vec![0; random.len()], vec![0xff; random.len()], random];
        let mut work = |bytes: &[u8], leak: planted::Leak| {
            let (mut scratch, (a, b)) = (Scratch::new(&mut memory), bytes.split_at(r.div_ceil(8)));
            let [a, b, result] = [a, b, &[]].map(|bytes| ring.read(bytes, &mut scratch));
            if r < 512 {
                ring.invert(Period::of(r), a, result, scratch.lend());
            }
            ring.add_product(result, a, b, scratch);
            leak(&result[0][0]);
        };
        compare(&format!("the ring of r = {r}"), Watch::Everything, &inputs, &mut |bytes| {
            work(bytes, |_| {})
        })?;
        if r == 1531 {
            for (name, leak) in [planted::BRANCH, planted::ADDRESS] {
                let traces = traces(Watch::Everything, &inputs, &mut |bytes| work(bytes, leak))?;
                ensure!(
                    traces.iter().any(|trace| *trace != traces[0]),
                    "the tracer missed the {name} on a product"
                );
                println!("trace: found the {name} planted on a product");
            }
        }
    }
    Ok(())
}

fn check_scheme(scheme: Scheme, watch: Watch) -> Result<()> {
    let seeds = [1, 2].map(|byte| vec![byte; scheme.seed_len()]);
    let lengths = [
        scheme.public_key_len(),
        scheme.secret_key_len(),
        scheme.scratch_len(),
        scheme.prepared_key_len(),
    ];
    let [mut public, mut secret, mut scratch, mut prepared] = lengths.map(|len| vec![0; len]);
    compare(&format!("{scheme} keygen"), Watch::Divisions, &seeds, &mut |seed| {
        let buffers = Buffers { public: &mut public, secret: &mut secret, scratch: &mut scratch };
        let keys = kem::from_seed_in(scheme, seed, buffers);
        black_box(keys.and_then(|(_, key)| key.prepare_in(&mut prepared)).is_ok());
    })?;

    let (public_key, secret_key) = kem::from_seed(scheme, &seeds[0])?;
    let randomness = [1, 2].map(first_try_randomness);
    let mut ciphertext = vec![0; scheme.ciphertext_len()];
    compare(&format!("{scheme} encap"), watch, &randomness, &mut |bytes| {
        black_box(public_key.encapsulate_into(&mut replay(bytes), &mut ciphertext).is_ok());
    })?;

    // Two valid ciphertexts, a damaged one, and one for another key. Loading is not traced.
    let rng = &mut StdRng::seed_from_u64(3);
    let (first, second) = (public_key.encapsulate(rng)?.0, public_key.encapsulate(rng)?.0);
    let damaged = [&[first[0] ^ 1], &first[1..]].concat();
    let other_key = kem::from_seed(scheme, &seeds[1])?.1;
    let mut traces = Vec::new();
    for (key, input) in [
        (&secret_key, &first),
        (&secret_key, &second),
        (&secret_key, &damaged),
        (&other_key, &first),
    ] {
        let key = key.prepare_in(&mut prepared)?;
        ciphertext.copy_from_slice(input);
        traces.push(trace(watch, &mut || _ = black_box(key.decapsulate(&ciphertext).is_ok()))?);
    }
    judge(&format!("{scheme} decap"), watch, &traces)
}

/// Bytes from which Classic McEliece's sampler rejects nothing, since rejections are public.
fn first_try_randomness(seed: u64) -> Vec<u8> {
    let mut positions: Vec<u16> = (0..3488).collect();
    positions.shuffle(&mut StdRng::seed_from_u64(seed));
    positions.iter().flat_map(|position| position.to_le_bytes()).collect()
}

fn compare(
    subject: &str,
    watch: Watch,
    inputs: &[Vec<u8>],
    work: &mut dyn FnMut(&[u8]),
) -> Result<()> {
    judge(subject, watch, &traces(watch, inputs, work)?)
}

fn judge(subject: &str, watch: Watch, traces: &[Trace]) -> Result<()> {
    let subject = format!("{subject} on {}", codekem::backend());
    ensure!(
        traces.iter().all(|trace| *trace == traces[0]),
        "{subject} depends on its secrets: {traces:?}"
    );
    let watched = if watch == Watch::Everything { "instructions" } else { "divisions" };
    println!(
        "trace: {subject}: the same {} {watched} for {} secrets",
        traces[0].instructions,
        traces.len()
    );
    Ok(())
}

/// Traces `work` on each input, always at the same address.
fn traces(watch: Watch, inputs: &[Vec<u8>], work: &mut dyn FnMut(&[u8])) -> Result<Vec<Trace>> {
    let mut place = inputs[0].clone();
    // The first call detects the processor.
    work(&place);
    let mut traces = Vec::new();
    for input in inputs {
        place.copy_from_slice(input);
        traces.push(trace(watch, &mut || work(&place))?);
    }
    Ok(traces)
}

/// A generator that gives out `bytes`.
fn replay(mut bytes: &[u8]) -> impl CryptoRng {
    FromFn(move |out: &mut [u8]| {
        let next;
        (next, bytes) = bytes.split_at(out.len());
        out.copy_from_slice(next);
    })
}
