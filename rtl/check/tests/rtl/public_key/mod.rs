mod long;
mod model;

use codekem_rtl_check::{Bench, refusal};
use model::{Key, Size, beats, encrypt, export, generate, import, random_error};
use rand::RngExt;

/// Neither M·T = 35 nor K = 90 is a multiple of 8 or of a width, and both take several strips.
const ODD: Size = Size(7, 125, 5);
const NARROW: &[(&str, usize)] = &[("Lanes", 8), ("Width", 24), ("Panel", 4)];

fn narrow() -> Bench {
    ODD.bench("ckem_public_key_bench", NARROW)
}

/// Every job gives the host's bytes, with and without stalls, in cycles that no secret changes.
fn check_jobs(size: Size, widths: &[(&str, usize)]) {
    let (mut bench, mut rng) = (size.bench("ckem_public_key_bench", widths), crate::rng());
    let mut timings = Vec::new();
    for seed in 0..6 {
        bench.stalls = if seed < 3 { 0 } else { 40 };
        let (own, other) = (Key::new(size, seed), Key::new(size, seed + 100));
        let error = random_error(size, &mut rng, seed as usize * size.1 / 5);
        let logs = [
            generate(&mut bench, &own),
            encrypt(&mut bench, &own, &error),
            export(&mut bench, &own.bytes),
            import(&mut bench, &other.bytes, true),
            encrypt(&mut bench, &other, &error),
            export(&mut bench, &other.bytes),
        ];
        timings.push(logs.map(|log| log.timing));
        // An export may end a little after its last byte.
        bench.exchange().receive(2, 1).for_at_most(1000);
    }
    assert!(timings[0] == timings[1] && timings[0] == timings[2]);
}

#[test]
fn keys_and_syndromes_are_the_hosts() {
    check_jobs(ODD, NARROW);
    check_jobs(Size(8, 203, 7), &[("Preset", 2)]);
}

#[test]
fn the_verdict_is_0_just_for_dependent_columns_and_the_next_attempt_follows() {
    let (mut bench, mut rng, key) = (narrow(), crate::rng(), Key::new(ODD, 0));
    bench.stalls = 20;
    let (mut columns, mut verdicts) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        let mut attempt = key.columns.clone();
        attempt.iter_mut().for_each(|column| column[1] = rng.random_range(1..1 << ODD.0));
        columns.extend(beats(&attempt));
        verdicts.push(u128::from(ODD.is_systematic(&attempt)));
    }
    assert!(verdicts.contains(&0) && verdicts.contains(&1));
    let log = bench.exchange().send(0, columns).receive(0, verdicts.len()).within(1 << 20);
    assert!(log.received[0].iter().map(|beat| beat & 1).eq(verdicts));
}

#[test]
fn a_first_column_abandons_an_unfinished_attempt() {
    let (mut bench, old, new) = (narrow(), Key::new(ODD, 0), Key::new(ODD, 1));
    for count in 1..ODD.1 {
        bench.exchange().send(0, beats(&old.columns[..count])).within(1 << 16);
        generate(&mut bench, &new);
        export(&mut bench, &new.bytes);
    }
}

#[test]
fn a_key_that_is_not_whole_counts_as_zeros() {
    let (mut bench, mut key) = (narrow(), Key::new(ODD, 0));
    let zeros = vec![0; key.bytes.len()];
    generate(&mut bench, &key);
    bench.reset();
    export(&mut bench, &key.bytes);

    bench.exchange().send(0, beats(&key.columns)).within(1 << 16);
    bench.reset();
    export(&mut bench, &zeros);

    generate(&mut bench, &key);
    key.columns[34] = key.columns[0];
    let log = bench.exchange().send(0, beats(&key.columns)).receive(0, 1).within(1 << 16);
    assert_eq!(log.received[0][0] & 1, 0);
    export(&mut bench, &zeros);
    let log = bench.exchange().send(3, [0xffu8; 16]).receive(3, 5).within(1 << 16);
    assert!(log.received[3].iter().map(|&beat| beat as u8).eq([0xff, 0xff, 0xff, 0xff, 0x07]));
}

#[test]
fn padding_in_a_key_is_reported_and_dropped_and_in_an_error_ignored() {
    let (mut bench, key) = (narrow(), Key::new(ODD, 0));
    for (byte, bit) in [(11, 2), (12 * 20 - 1, 5), (key.bytes.len() - 1, 7)] {
        let mut bytes = key.bytes.clone();
        bytes[byte] |= 1 << bit;
        import(&mut bench, &bytes, false);
        export(&mut bench, &key.bytes);
    }
    let error = [[0u8; 15].as_slice(), &[0xe0]].concat();
    let log = bench.exchange().send(3, error).receive(3, 5).within(1 << 16);
    assert!(log.received[3].iter().all(|&beat| beat as u8 == 0));
}

#[test]
fn a_reset_in_any_job_leaves_nothing_after_a_generation_and_an_encryption() {
    let (mut bench, mut rng) = (narrow(), crate::rng());
    let (old, new, error) = (Key::new(ODD, 0), Key::new(ODD, 1), random_error(ODD, &mut rng, 5));
    let wipe = |bench: &mut Bench| {
        // The state includes the bench's inputs, where a withdrawn beat stays.
        let idle = [u128::from_ne_bytes([0xa5; 16])];
        bench.exchange().send(1, idle).send(2, idle).for_at_most(1);
        bench.reset();
        generate(bench, &new);
        encrypt(bench, &new, &error);
        bench.state()
    };
    let state = wipe(&mut narrow());
    for cycles in (1..6000).step_by(37) {
        let exchange = bench.exchange().send(0, beats(&old.columns)).receive(0, 1);
        let exchange = exchange.send(1, old.bytes.clone()).receive(1, 1);
        let exchange = exchange.send(2, [0u8]).receive(2, old.bytes.len());
        let exchange = exchange.send(3, rng.random::<[u8; 32]>()).receive(3, 10);
        exchange.for_at_most(cycles);
        assert!(wipe(&mut bench) == state, "a reset after {cycles} cycles");
    }
}

#[test]
fn key_generation_works_alone() {
    let size = Size(6, 64, 4);
    let mut bench = size.bench("ckem_public_key_bench", &[("WithEncrypt", 0), ("Lanes", 8)]);
    for key in [Key::new(size, 0), Key::new(size, 1)] {
        assert_eq!(bench.exchange().send(3, [0u8]).for_at_most(100).cycles(), 0);
        generate(&mut bench, &key);
        export(&mut bench, &key.bytes);
    }
}

#[test]
fn encryption_works_alone() {
    let (size, mut rng) = (Size(6, 64, 4), crate::rng());
    let mut bench = size.bench("ckem_encrypt_bench", &[]);
    bench.stalls = 30;
    for key in [Key::new(size, 0), Key::new(size, 1)] {
        import(&mut bench, &key.bytes, true);
        for position in 0..64 {
            encrypt(&mut bench, &key, &[position]);
            encrypt(&mut bench, &key, &random_error(size, &mut rng, 4));
        }
    }
}

#[test]
fn illegal_parameters_stop_elaboration() {
    let refused = |parameters| refusal("ckem_public_key", parameters);
    assert!(refused(&[("N", 8193)]).contains("N above M*T and at most 2^M."));
    assert!(refused(&[("N", 1547)]).contains("N above M*T and at most 2^M."));
    assert!(refused(&[("Width", 144)]).contains("Width a multiple of Lanes."));
}
