use codekem_math::field::Field;
use codekem_rtl_check::{Bench, Log, refusal};
use rand::{RngExt, rngs::StdRng};

const N: usize = 67;
const T: usize = 8;

/// Its instances have 1, 2 and 3 lanes, so rounds of 9, 5 and 3 cycles.
fn small() -> Bench {
    Bench::new("ckem_weights_bench", &[("M", 7), ("N", N), ("T", T), ("Lanes", 1), ("Count", 3)])
}

fn elements<const M: usize>(rng: &mut StdRng, count: usize) -> Vec<u16> {
    (0..count).map(|_| rng.random_range(0..1 << M)).collect()
}

fn check<const M: usize>(bench: &mut Bench, instance: usize, g: &[u16], alphas: &[u16]) -> Log {
    let exchange = bench.exchange().send(2 * instance, g.iter().copied());
    let exchange = exchange.send(2 * instance + 1, alphas.iter().copied());
    let log = exchange.receive(instance, alphas.len()).within(1 << 20);
    for (&alpha, &beat) in alphas.iter().zip(&log.received[instance]) {
        let value = g.iter().rfold(1, |sum, term| Field::<M>::vartime_mul(sum, alpha) ^ term);
        assert_eq!([beat as u16, (beat >> 16) as u16], [alpha, Field::<M>::vartime_invert(value)]);
    }
    log
}

#[test]
fn weights_are_the_hosts_and_come_once_a_round() {
    let (mut bench, mut rng) = (small(), crate::rng());
    for (instance, round) in [9, 5, 3].into_iter().enumerate() {
        let mut timings = vec![];
        for stalls in [0, 30, 0, 95, 0, 70] {
            bench.stalls = stalls;
            let (mut g, mut alphas) = (elements::<7>(&mut rng, T), elements::<7>(&mut rng, N));
            // Element 0 is in every support, and is a root of the first g.
            alphas[rng.random_range(0..N)] = 0;
            g[0] *= u16::from(!timings.is_empty());
            let log = check::<7>(&mut bench, instance, &g, &alphas);
            timings.extend((stalls == 0).then_some(log.timing));
        }
        assert!(timings.iter().all(|timing| *timing == timings[0]));
        assert!(timings[0].received[instance].windows(2).all(|pair| pair[1] - pair[0] == round));
    }
}

#[test]
fn nothing_is_lost_while_the_output_is_blocked() {
    let (mut bench, mut rng) = (small(), crate::rng());
    for instance in 0..3 {
        let (g, alphas) = (elements::<7>(&mut rng, T), elements::<7>(&mut rng, N));
        let expected = check::<7>(&mut bench, instance, &g, &alphas);
        bench.exchange().send(2 * instance, g).within(100);
        let (mut sent, mut columns) = (0, vec![]);
        for _ in 0..N {
            let exchange = bench.exchange().send(2 * instance + 1, alphas[sent..].to_vec());
            let log = exchange.receive(instance, 2).for_at_most(rng.random_range(60..90));
            sent += log.timing.sent[2 * instance + 1].len();
            columns.extend_from_slice(&log.received[instance]);
        }
        assert_eq!(columns, expected.received[instance]);
    }
}

#[test]
fn a_job_after_a_reset_at_any_moment_is_right_and_leaves_no_past() {
    let mut rng = crate::rng();
    let mut state_after = |cut| {
        let mut bench = small();
        let exchange = (0..3).fold(bench.exchange(), |exchange, s| {
            let exchange = exchange.send(2 * s, elements::<7>(&mut rng, T));
            exchange.send(2 * s + 1, elements::<7>(&mut rng, N)).receive(s, N - s)
        });
        exchange.for_at_most(cut);
        bench.reset();
        (0..3).for_each(|instance| drop(check::<7>(&mut bench, instance, &[1; T], &[2; N])));
        bench.state()
    };
    let clean = state_after(1000);
    for cut in [3, 8, 9, 10, 17, 40, 101, 215, 350, 620] {
        assert!(state_after(cut) == clean, "{cut}");
    }
}

#[test]
fn impossible_widths_stop_elaboration() {
    assert!(refusal("ckem_weights", &[("Lanes", 0)]).contains("and Lanes at least 1."));
    assert!(refusal("ckem_gf_inverse", &[("Stages", 13)]).contains("must be from 1 to M - 1."));
}

mod long {
    use super::*;

    #[test]
    #[ignore = "a long simulation"]
    fn the_full_size_is_the_hosts() {
        for (lanes, cycles) in [(3, 278_617), (20, 42_013)] {
            let parameters = [("M", 13), ("N", 6960), ("T", 119), ("Lanes", lanes)];
            let mut bench = Bench::new("ckem_weights_bench", &parameters);
            let (g, alphas) = (elements::<13>(&mut crate::rng(), 119), Vec::from_iter(0..6960));
            assert_eq!(check::<13>(&mut bench, 0, &g, &alphas).cycles(), cycles);
        }
    }
}
