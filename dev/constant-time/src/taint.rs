//! Valgrind's memcheck, with secrets marked undefined and no suppressions. It reports any branch
//! or address computed from one, whatever the values happen to be.

use crate::planted;
use anyhow::{Context, Result, ensure};
use codekem::Scheme;
use codekem::family::Sample;
use codekem::kem::{self, Encapsulator, PublicKey, SecretKey, SharedSecret};
use codekem_arch::{Backend, ct};
use codekem_kat::FromFn;
use rand::{CryptoRng, Rng, SeedableRng, rngs::StdRng};
use std::cmp::Reverse;
use std::process::{Command, Output};
use std::sync::Mutex;

/// Valgrind's exit status when it finds a leak.
const LEAK: i32 = 77;

/// Valgrind hides VPCLMULQDQ and AVX-512. The trace covers the back ends that have them.
pub fn can_run(backend: Backend) -> bool {
    ["portable", "avx2"].contains(&backend.name())
}

/// What to check on a back end. The slowest schemes, with the largest keys, are first.
fn schemes(backend: Backend, is_long: bool) -> Vec<&'static str> {
    let sample = match (is_long, backend) {
        (true, _) => Sample::Covered,
        // It has the same source as the others, and takes several times as long.
        (false, Backend::Portable(_)) => Sample::Path,
        (false, _) => Sample::Size,
    };
    let mut schemes = Vec::from_iter(Scheme::sample(sample));
    schemes.sort_by_key(|scheme| Reverse(scheme.public_key_len()));
    schemes.into_iter().map(Scheme::name).collect()
}

pub fn check(is_long: bool) -> Result<()> {
    for (name, _) in [planted::BRANCH, planted::ADDRESS] {
        ensure!(
            valgrind("planted", name)?.status.code() == Some(LEAK),
            "Valgrind missed the planted {name}"
        );
        println!("taint: found the planted {name}");
    }
    let jobs = Backend::available().filter(|&backend| can_run(backend)).flat_map(|backend| {
        schemes(backend, is_long).into_iter().map(move |scheme| (backend.name(), scheme))
    });
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let work = || {
        while let Some((backend, scheme)) = next() {
            let output = valgrind(backend, scheme)?;
            ensure!(
                output.status.success(),
                "{scheme} on {backend}:\n{}",
                String::from_utf8_lossy(&output.stderr)
            );
            println!("taint: {scheme} on {backend} is clean");
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let other = scope.spawn(work);
        work().and(other.join().expect("a worker panicked"))
    })
}

fn valgrind(backend: &str, subject: &str) -> Result<Output> {
    Command::new("valgrind")
        .args(["--quiet", "--default-suppressions=no", &format!("--error-exitcode={LEAK}")])
        .arg(std::env::current_exe()?)
        .args(["tainted", backend, subject])
        .output()
        .context("cannot run valgrind")
}

/// Seeded randomness that Valgrind takes for a secret.
fn secret_rng() -> impl CryptoRng {
    let mut rng = StdRng::seed_from_u64(1);
    FromFn(move |bytes: &mut [u8]| {
        rng.fill_bytes(bytes);
        ct::classify(bytes);
    })
}

/// Runs under Valgrind: one planted leak, on a byte that has been through a whole exchange.
/// That shows too that no step on the way drops the mark.
pub fn run_planted(name: &str) -> Result<()> {
    let (_, leak) = [planted::BRANCH, planted::ADDRESS]
        .into_iter()
        .find(|leak| leak.0 == name)
        .context("no such leak")?;
    let rng = &mut secret_rng();
    let (public_key, secret_key) = kem::generate("mceliece348864f".parse()?, rng)?;
    let (ciphertext, _) = public_key.encapsulate(rng)?;
    leak(&secret_key.decapsulate(&ciphertext)?.as_bytes()[0]);
    Ok(())
}

/// Runs under Valgrind: every operation of one scheme.
pub fn run(scheme: Scheme) -> Result<()> {
    let rng = &mut secret_rng();
    let (public_key, secret_key) = kem::generate(scheme, rng)?;
    let public_key = PublicKey::from_bytes(scheme, public_key.as_bytes())?;
    let mut secret_bytes = secret_key.as_bytes().to_vec();
    ct::classify(&mut secret_bytes[..]);
    let secret_key = SecretKey::from_bytes(scheme, &secret_bytes)?;
    let prepared = secret_key.prepare();

    let receive = |ciphertext: &mut [u8], sent: SharedSecret| -> Result<()> {
        for valid in [true, false] {
            ensure!((secret_key.decapsulate(ciphertext)? == sent) == valid);
            ensure!((prepared.decapsulate(ciphertext)? == sent) == valid);
            ciphertext[0] ^= 1;
        }
        Ok(())
    };
    let (mut ciphertext, sent) = public_key.encapsulate(rng)?;
    receive(&mut ciphertext, sent)?;

    let count = scheme.least_batch().unwrap_or(1);
    let mut sent = public_key.encapsulate_batch(count, rng)?;
    sent[0].0[0] ^= 1;
    let received = prepared.decapsulate_batch(&Vec::from_iter(sent.iter().map(|sent| &sent.0)));
    for (i, (received, (_, sent))) in received.into_iter().zip(sent).enumerate() {
        ensure!((received? == sent) == (i > 0));
    }

    let mut stream = Encapsulator::new(scheme, rng)?;
    public_key.as_bytes().chunks(10_000).try_for_each(|piece| stream.update(piece))?;
    let sent = stream.finish(&mut ciphertext)?;
    receive(&mut ciphertext, sent)
}
