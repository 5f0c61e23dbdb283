//! The Niederreiter core's figures.

use super::{AREA, BALANCED, Figures, Preset, TIME};
use codekem::{Scheme, kem};
use codekem_arch::Backend;
use codekem_goppa::research::{Params, niederreiter};
use codekem_kat::FromFn;
use codekem_math::{bits, field::Field};
use codekem_rtl_check::{Bench, Log, Parameters};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::index};
use shake::{ExtendableOutput, Shake256};

const M: usize = 13;
const N: usize = 6960;
const T: usize = 119;
const SCHEME: Scheme = Scheme::named("mceliece6960119").unwrap();
const TOP: &str = "ckem_niederreiter_axi";
const SEEDS: u8 = 30;
const PATIENCE: u64 = 1 << 27;
const BARE: &[&str] = &["encrypt.cycles", "decrypt.cycles"];
const KEY_GEN: u8 = 1;
const ENCAP: u8 = 4;
const DECAP: u8 = 5;
const WIPE: u8 = 6;

pub fn measure(figures: &mut Figures) {
    for preset in [TIME, BALANCED, AREA] {
        let stem = &format!("niederreiter-core.{}", preset.name);
        let size = &[("M", M), ("N", N), ("T", T), ("Preset", preset.value)];
        let commands = &["keygen.cycles", "encap.cycles", "decap.cycles"];
        figures.group(stem, commands, || kem_cycles(size));
        figures.group(stem, BARE, || bare_cycles::<M>(N, T, size));
        figures.area(stem, "niederreiter", TOP, size);
    }
    figures.group("niederreiter-core", &["wipe.cycles"], || vec![wipe_cycles()]);

    // The sizes of the paper's Table 10. The smallest is the one that is routed.
    let small = |preset: Preset| [("M", 11), ("N", 2048), ("T", 50), ("Preset", preset.value)];
    other_size::<11>(figures, 2048, 50, AREA);
    figures.clock("niederreiter-core", "niederreiter", TOP, &small(AREA));
    other_size::<11>(figures, 2048, 50, BALANCED);
    figures.clock("niederreiter-core.2048-50.balanced", "niederreiter", TOP, &small(BALANCED));
    other_size::<12>(figures, 3307, 66, BALANCED);
    other_size::<13>(figures, 8192, 128, TIME);

    // The preset for time has too many wires for an ECP5 at those, so it is routed at McEliece's.
    other_size::<10>(figures, 1024, 50, TIME);
    let original = [("M", 10), ("N", 1024), ("T", 50), ("Preset", TIME.value)];
    figures.clock("niederreiter-core.1024-50.time", "niederreiter", TOP, &original);
}

fn other_size<const M: usize>(figures: &mut Figures, n: usize, t: usize, preset: Preset) {
    let stem = &format!("niederreiter-core.{n}-{t}.{}", preset.name);
    let size = &[("M", M), ("N", n), ("T", t), ("Preset", preset.value)];
    let params = Params::new(M, n, t).unwrap();
    figures.group(stem, &["keygen.cycles"], || vec![keygen_cycles(params, size)]);
    figures.group(stem, BARE, || bare_cycles::<M>(n, t, size));
    figures.area(stem, "niederreiter", TOP, size);
}

fn bytes(log: &Log, stream: usize) -> Vec<u8> {
    log.received[stream].iter().map(|&beat| beat as u8).collect()
}

/// The means of the commands KeyGen, Encap and Decap, from the command to its result.
fn kem_cycles(size: Parameters) -> Vec<f64> {
    let (mut bench, mut rng) =
        (Bench::new("ckem_kem_bench", size).erased(), StdRng::seed_from_u64(1));
    let mut totals = [0; 3];
    for seed in (0..SEEDS).map(|seed| [seed; 32]) {
        let ((public, _), mut random) = (kem::from_seed(SCHEME, &seed).unwrap(), Vec::new());
        let mut recorded = FromFn(|bytes: &mut [u8]| {
            rng.fill_bytes(bytes);
            random.extend_from_slice(bytes);
        });
        let (ciphertext, shared) = public.encapsulate(&mut recorded).unwrap();
        let both = [&ciphertext[..], shared.as_bytes()].concat();
        // The command's number, the stream and bytes that it takes, and what it gives.
        let calls: [(u8, _, &[u8], &[u8]); 3] = [
            (KEY_GEN, 1, &seed, &[]),
            (ENCAP, 2, &random, &both),
            (DECAP, 1, &ciphertext, shared.as_bytes()),
        ];
        for (total, (command, stream, input, output)) in totals.iter_mut().zip(calls) {
            let exchange = bench.exchange().send(0, [command]).send(stream, input.to_vec());
            let log = exchange.receive(0, output.len()).receive(1, 1).within(PATIENCE);
            assert_eq!((&bytes(&log, 0)[..], log.received[1][0] & 7), (output, 0));
            *total += log.cycles();
        }
    }
    totals.map(|total| (total / u64::from(SEEDS)) as f64).into()
}

/// The mean of KeyGen at a size that the standard does not have. Each key must decapsulate.
fn keygen_cycles(params: Params, size: Parameters) -> f64 {
    let mut bench = Bench::new("ckem_kem_bench", size).erased();
    let cycles = (0..SEEDS).map(|seed| {
        let exchange = bench.exchange().send(0, [KEY_GEN]).send(1, [seed; 32]);
        let cycles = exchange.receive(1, 1).within(PATIENCE).cycles();

        let keys = niederreiter::generate(Backend::current(), params, &[seed; 32], &mut |_| {});
        let (error, syndrome) = encryption(params, &keys.unwrap().0);
        let mut shared = [0; 32];
        Shake256::digest_xof([&[1], &error[..], &syndrome].concat(), &mut shared);
        let exchange = bench.exchange().send(0, [DECAP]).send(1, syndrome);
        assert_eq!(bytes(&exchange.receive(0, 32).receive(1, 1).within(PATIENCE), 0), shared);
        cycles
    });
    (cycles.sum::<u64>() / u64::from(SEEDS)) as f64
}

/// An error, and its syndrome.
fn encryption(params: Params, public: &niederreiter::PublicKey) -> (Vec<u8>, Vec<u8>) {
    let positions = index::sample(&mut StdRng::seed_from_u64(2), params.n(), params.t());
    let positions: Vec<u32> = positions.iter().map(|position| position as u32).collect();
    (bits::from_positions(params.n(), &positions), public.encrypt(&positions))
}

/// The memories are deepest in the preset for area.
fn wipe_cycles() -> f64 {
    let size = &[("M", M), ("N", N), ("T", T), ("Preset", AREA.value)];
    let mut bench = Bench::new("ckem_kem_bench", size).erased();
    bench.exchange().send(0, [WIPE]).receive(1, 1).within(PATIENCE).cycles() as f64
}

/// From an error to its syndrome and back, first byte in to last beat out, with the keys loaded.
fn bare_cycles<const M: usize>(n: usize, t: usize, size: Parameters) -> Vec<f64> {
    let params = Params::new(M, n, t).unwrap();
    let keys = niederreiter::generate(Backend::current(), params, &[0; 32], &mut |_| {});
    let (public, secret) = keys.unwrap();
    let (error, syndrome) = encryption(params, &public);

    let mut bench = Bench::new("ckem_encrypt_bench", size);
    bench.exchange().send(1, public.to_bytes()).receive(1, 1).within(PATIENCE);
    let encrypted =
        bench.exchange().send(3, error.clone()).receive(3, syndrome.len()).within(PATIENCE);
    assert_eq!(bytes(&encrypted, 3), syndrome);

    let secret = secret.to_bytes();
    let elements: Vec<_> =
        secret.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let (g, support) = elements.split_at(t);
    let columns = support.iter().enumerate().map(|(j, &alpha)| {
        let value = g.iter().rfold(1, |sum, term| Field::<M>::vartime_mul(sum, alpha) ^ term);
        let weight = Field::<M>::vartime_invert(value);
        u64::from(j == 0) << 32 | u64::from(weight) << 16 | u64::from(alpha)
    });
    let mut bench = Bench::new("ckem_decrypt_bench", size);
    bench.exchange().send(0, columns).within(PATIENCE);
    let exchange = bench.exchange().send(1, syndrome).receive(0, error.len()).receive(1, 1);
    let decrypted = exchange.within(PATIENCE);
    assert_eq!((bytes(&decrypted, 0), decrypted.received[1][0] & 1), (error, 1));
    vec![encrypted.cycles() as f64, decrypted.cycles() as f64]
}
