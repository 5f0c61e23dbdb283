//! Tracing an operation with different secrets, under any tracer.

use crate::planted::Leak;
use crate::tracer::{Trace, Watch, difference, trace};
use anyhow::{Result, ensure};
use codekem::Scheme;
use codekem::kem::{self, Buffers};
use codekem_kat::FromFn;
use rand::{CryptoRng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use std::hint::black_box;

/// Fails unless the tracer tells secrets apart by this leak, and only different ones.
pub fn find_planted(watch: Watch, (name, leak): (&str, Leak)) -> Result<()> {
    let traces = traces(watch, &[vec![2], vec![2], vec![3]], &mut |secret| leak(&secret[0]))?;
    ensure!(
        traces[0] == traces[1] && traces[1] != traces[2],
        "the tracer missed the planted {name}"
    );
    println!("trace: found the planted {name}");
    Ok(())
}

/// Rejections are public, so stepping through key generation needs two seeds whose keys are made
/// without one. These serve the sample of paths.
pub fn first_draw_seeds(scheme: Scheme) -> [Vec<u8>; 2] {
    let bytes = if scheme.name() == "hqc-1" { [3, 5] } else { [1, 2] };
    bytes.map(|byte| vec![byte; scheme.seed_len()])
}

/// Makes and prepares two keys.
pub fn check_keygen(scheme: Scheme, watch: Watch, seeds: [Vec<u8>; 2]) -> Result<()> {
    let lengths = [
        scheme.public_key_len(),
        scheme.secret_key_len(),
        scheme.scratch_len(),
        scheme.prepared_key_len(),
    ];
    let [mut public, mut secret, mut scratch, mut prepared] = lengths.map(|len| vec![0; len]);
    compare(&subject(scheme, "keygen"), watch, &seeds, &mut |seed| {
        let buffers = Buffers { public: &mut public, secret: &mut secret, scratch: &mut scratch };
        let keys = kem::from_seed_in(scheme, seed, buffers);
        black_box(keys.and_then(|(_, key)| key.prepare_in(&mut prepared)).is_ok());
    })
}

/// Encapsulates and decapsulates.
pub fn check_exchange(scheme: Scheme, watch: Watch) -> Result<()> {
    let seeds = [1, 2].map(|byte| vec![byte; scheme.seed_len()]);
    let (public_key, secret_key) = kem::from_seed(scheme, &seeds[0])?;
    let randomness = [1, 2].map(first_try_randomness);
    let mut ciphertext = vec![0; scheme.ciphertext_len()];
    let encapsulation = compare(&subject(scheme, "encap"), watch, &randomness, &mut |bytes| {
        black_box(public_key.encapsulate_into(&mut replay(bytes), &mut ciphertext).is_ok());
    });

    // Two valid ciphertexts, a damaged one, and one for another key. Loading is not traced.
    let rng = &mut StdRng::seed_from_u64(3);
    let (first, second) = (public_key.encapsulate(rng)?.0, public_key.encapsulate(rng)?.0);
    let damaged = [&[first[0] ^ 1], &first[1..]].concat();
    let other_key = kem::from_seed(scheme, &seeds[1])?.1;
    let (mut prepared, mut traces) = (vec![0; scheme.prepared_key_len()], Vec::new());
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
    match (encapsulation, judge(&subject(scheme, "decap"), watch, &traces)) {
        (Err(first), Err(second)) => Err(second.context(first)),
        (first, second) => first.and(second),
    }
}

/// Encapsulates and decapsulates the smallest batch, if the scheme has code for batches.
#[cfg(target_arch = "x86_64")]
pub fn check_batch(scheme: Scheme, watch: Watch) -> Result<()> {
    let Some(count) = scheme.least_batch() else { return Ok(()) };
    let (public_key, secret_key) = kem::from_seed(scheme, &vec![1; scheme.seed_len()])?;
    let randomness = [1, 2].map(first_try_randomness);
    let randomness = randomness.map(|bytes| repeat_first_draws(&public_key, &bytes, count));
    compare(&subject(scheme, "encap batch"), watch, &randomness, &mut |bytes| {
        black_box(public_key.encapsulate_batch(count, &mut replay(bytes)).is_ok());
    })?;

    // A batch's addresses may depend on its ciphertexts, so it is the key that changes. The right
    // one rejects a damaged ciphertext, and the wrong one rejects all.
    let mut sent = public_key.encapsulate_batch(count, &mut StdRng::seed_from_u64(3))?;
    sent[0].0[0] ^= 1;
    let ciphertexts = Vec::from_iter(sent.iter().map(|(ciphertext, _)| ciphertext));
    let other_key = kem::from_seed(scheme, &vec![2; scheme.seed_len()])?.1;
    let (mut prepared, mut traces) = (vec![0; scheme.prepared_key_len()], Vec::new());
    // Unrolled, the loop could keep each key in a place of its own.
    for key in black_box(vec![&secret_key, &other_key]) {
        let key = key.prepare_in(&mut prepared)?;
        traces.push(trace(watch, &mut || _ = black_box(key.decapsulate_batch(&ciphertexts)))?);
    }
    judge(&subject(scheme, "decap batch"), watch, &traces)
}

/// As much of `bytes` as one encapsulation draws, `count` times over.
#[cfg(target_arch = "x86_64")]
fn repeat_first_draws(key: &kem::PublicKey, bytes: &[u8], count: usize) -> Vec<u8> {
    let mut drawn = 0;
    let _ = key.encapsulate(&mut FromFn(|out: &mut [u8]| {
        out.copy_from_slice(&bytes[drawn..][..out.len()]);
        drawn += out.len();
    }));
    bytes[..drawn].repeat(count)
}

fn subject(scheme: Scheme, operation: &str) -> String {
    format!("{scheme} {operation} on {}", codekem::backend())
}

/// Bytes from which Classic McEliece's sampler rejects nothing, since rejections are public.
fn first_try_randomness(seed: u64) -> Vec<u8> {
    let mut positions: Vec<u16> = (0..3488).collect();
    positions.shuffle(&mut StdRng::seed_from_u64(seed));
    positions.iter().flat_map(|position| position.to_le_bytes()).collect()
}

pub fn compare(
    subject: &str,
    watch: Watch,
    inputs: &[Vec<u8>],
    work: &mut dyn FnMut(&[u8]),
) -> Result<()> {
    judge(subject, watch, &traces(watch, inputs, work)?)
}

fn judge(subject: &str, watch: Watch, traces: &[Trace]) -> Result<()> {
    ensure!(
        traces.iter().all(|trace| *trace == traces[0]),
        "{subject} depends on its secrets: {}",
        difference(traces)
    );
    println!(
        "trace: {subject}: the same {} {} for {} secrets",
        traces[0].instructions,
        watch.name(),
        traces.len()
    );
    Ok(())
}

/// Traces `work` on each input, always at the same address.
pub fn traces(watch: Watch, inputs: &[Vec<u8>], work: &mut dyn FnMut(&[u8])) -> Result<Vec<Trace>> {
    let mut place = inputs[0].clone();
    // The first call detects the processor, and fills a key's cache.
    if watch.runs_untraced() {
        work(&place);
    }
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
