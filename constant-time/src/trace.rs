//! Different secrets must give the same instructions, addresses and division operands.
//!
//! Valgrind does not look at divisions, so this covers them. It also counts instructions on
//! the real processor.

use crate::planted;
use crate::tracer::{Trace, Watch, trace};
use anyhow::{Result, ensure};
use codekem::Scheme;
use codekem::kem::{self, Buffers, PublicKey, SecretKey};
use codekem_arch::Backend;
use codekem_kat::FromFn;
use rand::{CryptoRng, SeedableRng, rngs::StdRng, seq::SliceRandom};
use std::hint::black_box;

/// One scheme for each field, with the most code between them.
const SCHEMES: &[&str] = &["mceliece348864pcf", "mceliece6960119f"];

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
    for backend in Backend::available() {
        backend.choose();
        for (i, name) in SCHEMES.iter().enumerate() {
            // Stepping is slow, and Valgrind has been through the branches and addresses of all.
            let step = i == 0 && backend.name() == fastest;
            check_scheme(name.parse()?, if step { Watch::Everything } else { Watch::Divisions })?;
        }
    }
    Ok(())
}

fn check_scheme(scheme: Scheme, watch: Watch) -> Result<()> {
    let seeds = [1, 2].map(|byte| vec![byte; scheme.seed_len()]);
    let [mut public, mut secret, mut scratch] =
        [scheme.public_key_len(), scheme.secret_key_len(), scheme.scratch_len()]
            .map(|len| vec![0; len]);
    compare(scheme, "keygen", Watch::Divisions, &seeds, &mut |seed| {
        let buffers = Buffers { public: &mut public, secret: &mut secret, scratch: &mut scratch };
        black_box(kem::from_seed_in(scheme, seed, buffers).is_ok());
    })?;

    let (public_key, secret_key) = kem::from_seed(scheme, &seeds[0])?;
    let (_, other_key) = kem::from_seed(scheme, &seeds[1])?;
    let randomness = [1, 2].map(first_try_randomness);
    let mut ciphertext = vec![0; scheme.ciphertext_len()];
    compare(scheme, "encap", watch, &randomness, &mut |bytes| {
        black_box(public_key.encapsulate_into(&mut replay(bytes), &mut ciphertext).is_ok());
    })?;

    compare(
        scheme,
        "decap",
        watch,
        &decapsulations(&public_key, &secret_key, &other_key)?,
        &mut |input| {
            let (key, ciphertext) = input.split_at(scheme.secret_key_len());
            black_box(
                SecretKey::from_bytes(scheme, key)
                    .and_then(|key| key.decapsulate(ciphertext))
                    .is_ok(),
            );
        },
    )
}

/// Secret keys followed by ciphertexts: two valid ones, a damaged one, and one for another key.
fn decapsulations(
    public_key: &PublicKey,
    secret_key: &SecretKey,
    other_key: &SecretKey,
) -> Result<[Vec<u8>; 4]> {
    let rng = &mut StdRng::seed_from_u64(3);
    let (first, second) = (public_key.encapsulate(rng)?.0, public_key.encapsulate(rng)?.0);
    let mut damaged = first.clone();
    damaged[0] ^= 1;
    let inputs =
        [(secret_key, &first), (secret_key, &second), (secret_key, &damaged), (other_key, &first)];
    Ok(inputs.map(|(key, ciphertext)| [key.as_bytes(), ciphertext].concat()))
}

/// Bytes from which Classic McEliece's sampler rejects nothing, since rejections are public.
fn first_try_randomness(seed: u64) -> Vec<u8> {
    let mut positions: Vec<u16> = (0..3488).collect();
    positions.shuffle(&mut StdRng::seed_from_u64(seed));
    positions.iter().flat_map(|position| position.to_le_bytes()).collect()
}

fn compare(
    scheme: Scheme,
    operation: &str,
    watch: Watch,
    inputs: &[Vec<u8>],
    work: &mut dyn FnMut(&[u8]),
) -> Result<()> {
    let traces = traces(watch, inputs, work)?;
    let subject = format!("{scheme} {operation} on {}", codekem::backend());
    ensure!(
        traces.iter().all(|trace| *trace == traces[0]),
        "{subject} depends on its secrets: {traces:?}"
    );
    let watched = if watch == Watch::Everything { "instructions" } else { "divisions" };
    println!(
        "trace: {subject}: the same {} {watched} for {} secrets",
        traces[0].instructions,
        inputs.len()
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
