use codekem_math::field::Field;
use codekem_rtl_check::{Bench, refusal};
use rand::RngExt;

fn check_field<const M: usize>() {
    let (mut bench, mut rng) = (Bench::new("ckem_gf_bench", &[("M", M)]), crate::rng());
    bench.stalls = 30;
    // Products are bilinear, so the pairs of powers of z settle them all.
    let powers = (0..M * M).map(|i| [1 << (i / M), 1 << (i % M)]);
    let pairs: Vec<[u16; 2]> =
        powers.chain((0..1 << M).map(|a| [a, rng.random_range(0..1 << M)])).collect();
    let beat = |[low, high]: [u16; 2]| u32::from(high) << 16 | u32::from(low);
    let exchange = bench.exchange().send(0, pairs.iter().copied().map(beat));
    let log = exchange.receive(0, pairs.len()).within(1 << 16);
    for (&[a, b], &found) in pairs.iter().zip(&log.received[0]) {
        assert_eq!(
            found as u32,
            beat([Field::<M>::vartime_mul(a, b), Field::<M>::vartime_mul(a, a)])
        );
    }
}

#[test]
fn products_and_squares_are_the_hosts() {
    check_field::<8>();
    check_field::<13>();
}

#[test]
fn a_field_that_is_too_large_stops_elaboration() {
    assert!(refusal("ckem_gf_mul", &[("M", 14)]).contains("M must be from 3 to 13."));
}

#[test]
fn the_saved_state_shows_what_a_register_holds() {
    let state_after = |beats: [u32; 2]| {
        let mut bench = Bench::new("ckem_gf_bench", &[("M", 8)]);
        bench.exchange().send(0, beats).receive(0, 2).within(10);
        bench.state()
    };
    assert!(
        state_after([1, 2]) == state_after([3, 2]) && state_after([1, 2]) != state_after([1, 3])
    );
}
