use codekem_rtl_check::{Bench, Log, refusal};
use rand::RngExt;
use shake::{ExtendableOutput, Shake256};

const RATE: usize = 136;
const OUTPUT: usize = 3 * RATE;

fn bench() -> Bench {
    Bench::new("ckem_shake256_bench", &[])
}

fn beats(message: &[u8]) -> impl Iterator<Item = u16> {
    (1..).zip(message).map(|(i, &byte)| u16::from(i == message.len()) << 8 | u16::from(byte))
}

/// Hashes at every width, after a reset.
fn check(bench: &mut Bench, message: &[u8]) -> Log {
    let mut expected = [0; OUTPUT];
    Shake256::digest_xof(message, &mut expected);
    bench.reset();
    let exchange = (0..3).fold(bench.exchange(), |it, stream| it.send(stream, beats(message)));
    let log =
        exchange.receive(0, OUTPUT).receive(1, OUTPUT / 4).receive(2, OUTPUT / 4).within(5000);
    for (beats, width) in log.received.iter().zip([1, 4, 4]) {
        let bytes = beats.iter().flat_map(|beat| beat.to_le_bytes().into_iter().take(width));
        assert!(bytes.eq(expected), "a message of {} bytes", message.len());
    }
    log
}

#[test]
fn lengths_around_the_rate_give_shake256() {
    let (mut bench, mut rng) = (bench(), crate::rng());
    for len in (1..6).chain(RATE - 5..RATE + 5).chain(2 * RATE - 2..2 * RATE + 2) {
        let [a, b, _] = [0, 0, 40].map(|stalls| {
            bench.stalls = stalls;
            check(&mut bench, &(0..len).map(|_| rng.random()).collect::<Vec<u8>>())
        });
        assert_eq!(a.timing, b.timing);
        for (stream, beats, permutation) in [(0, OUTPUT, 25), (2, OUTPUT / 4, 385)] {
            let cycles = (len / RATE + 1) * (RATE + permutation) + beats + 2 * permutation;
            assert_eq!(a.timing.received[stream].last(), Some(&(cycles as u64)));
        }
    }
}

#[test]
fn a_reset_at_any_moment_leaves_nothing_behind() {
    let (mut fresh, mut used) = (bench(), bench());
    check(&mut fresh, b"last");
    let state = fresh.state();
    for cycles in 0..600 {
        used.reset();
        let exchange = used.exchange().send(0, beats(&[7; 140])).send(1, beats(&[9; 140]));
        let exchange = exchange.send(2, beats(&[5; 100])).receive(2, OUTPUT);
        exchange.receive(0, OUTPUT).receive(1, OUTPUT).for_at_most(cycles);
        check(&mut used, b"last");
        assert!(used.state() == state, "a reset after {cycles} cycles");
    }
}

#[test]
fn a_width_that_does_not_divide_a_lane_stops_elaboration() {
    assert!(refusal("ckem_shake256", &[("OutBytes", 3)]).contains("must be 1, 2, 4 or 8."));
    assert!(refusal("ckem_shake256", &[("Slices", 24)]).contains("a power of two from 2 to 64."));
}
