//! Everything runs on a small thread. `cargo xtask test stack` repeats this without
//! optimisation and in release mode.

use codekem::family::Sample;
use codekem::{Identity, Scheme, SysRng, kem};

fn bare_kem(scheme: Scheme) -> Result<(), codekem::Error> {
    let (pk, sk) = kem::generate(scheme, &mut SysRng)?;
    let (mut ct, ss) = pk.encapsulate(&mut SysRng)?;
    assert_eq!(sk.decapsulate(&ct)?, ss);
    assert_eq!(in_pieces(&pk, &mut ct)?, sk.prepare().decapsulate(&ct)?);
    Ok(())
}

fn batches(scheme: Scheme) -> Result<(), codekem::Error> {
    let (pk, sk) = kem::generate(scheme, &mut SysRng)?;
    let count = scheme.least_batch().unwrap();
    let (cts, sent): (Vec<_>, Vec<_>) =
        pk.encapsulate_batch(count, &mut SysRng)?.into_iter().unzip();
    assert!(sk.decapsulate_batch(&cts).into_iter().eq(sent.into_iter().map(Ok)));
    Ok(())
}

fn in_pieces(pk: &kem::PublicKey, ct: &mut [u8]) -> Result<kem::SharedSecret, codekem::Error> {
    let mut stream = kem::Encapsulator::new(pk.scheme(), &mut SysRng)?;
    stream.update(pk.as_bytes())?;
    stream.finish(ct)
}

fn sealing(scheme: Scheme) -> Result<(), codekem::Error> {
    let keys = Identity::generate(scheme, &mut SysRng)?.expand();
    let sealed = codekem::seal(keys.recipient(), b"hello", b"", &mut SysRng)?;
    assert_eq!(*codekem::open(&keys, &sealed, b"")?, b"hello");
    Ok(())
}

fn run(
    kib: usize,
    schemes: impl Iterator<Item = Scheme>,
    work: fn(Scheme) -> Result<(), codekem::Error>,
) {
    let spawn =
        |scheme| std::thread::Builder::new().stack_size(kib << 10).spawn(move || work(scheme));
    for thread in schemes.map(spawn).collect::<Vec<_>>() {
        assert_eq!(thread.unwrap().join().unwrap(), Ok(()));
    }
}

/// Unoptimised, the whole table takes minutes. The release build has it all.
#[test]
fn every_kem_fits_128_kib() {
    let sample = if cfg!(debug_assertions) { Sample::Size } else { Sample::Covered };
    run(128, Scheme::sample(sample), bare_kem);
}

/// Each path through the code, and the deepest recursion.
#[test]
fn batches_fit_128_kib() {
    let schemes = Scheme::sample(Sample::Path).chain(Scheme::named("hqc-5"));
    run(128, schemes.filter(|scheme| scheme.least_batch().is_some()), batches);
}

#[cfg(not(debug_assertions))]
#[test]
fn sealing_fits_128_kib() {
    run(128, Scheme::all(), sealing);
}

/// Unoptimised, X-Wing alone takes about 128 KiB. `bike-5` takes the most of ours.
#[cfg(debug_assertions)]
#[test]
fn sealing_fits_192_kib_in_debug_builds() {
    run(192, [Scheme::DEFAULT, "bike-5".parse().unwrap()].into_iter(), sealing);
}
