use codekem_arch::{Backend, dispatch};
use codekem_math::field::Field;
use codekem_math::recurrence::minimal_polynomial;
use codekem_rtl_check::{Bench, Log, refusal};
use rand::{RngExt, rngs::StdRng, seq::index::sample};

const T: usize = 5;

/// Its streams have 1 to 6 lanes.
fn small() -> Bench {
    Bench::new("ckem_berlekamp_massey_bench", &[("M", 5), ("T", T), ("Lanes", 1), ("Count", 6)])
}

/// The syndromes of errors of this weight, the first of which may be at element 0.
fn syndromes<const M: usize>(rng: &mut StdRng, t: usize, weight: usize, zero: bool) -> Vec<u16> {
    let mut sequence = vec![0; 2 * t];
    for (i, position) in sample(rng, (1 << M) - 1, weight).into_iter().enumerate() {
        let alpha = if zero && i == 0 { 0 } else { position as u16 + 1 };
        let mut term = rng.random_range(1..1 << M);
        for element in &mut sequence {
            *element ^= term;
            term = Field::<M>::vartime_mul(term, alpha);
        }
    }
    sequence
}

/// Runs a job, compares it with the host, and gives the length too.
fn check<const M: usize>(bench: &mut Bench, stream: usize, sequence: &[u16]) -> (Log, usize) {
    let t = sequence.len() / 2;
    let mut expected = vec![0; t + 1];
    let length =
        dispatch!(Backend::current(), |l| minimal_polynomial::<_, M>(l, sequence, &mut expected));
    let exchange = bench.exchange().send(stream, sequence.iter().copied());
    let log = exchange.receive(stream, t + 1).within(10_000);
    let beats = &log.received[stream];
    assert!(beats.iter().all(|beat| beat >> 16 == length.into()), "{sequence:?}: {beats:x?}");
    if length as usize <= t {
        assert_eq!(beats.iter().map(|&beat| beat as u16).collect::<Vec<_>>(), expected);
    }
    (log, length as usize)
}

fn cycles(t: usize, lanes: usize) -> u64 {
    let columns = (2 * t).div_ceil(lanes).max(2);
    ((2 * t).next_multiple_of(columns) + 2 * t * columns + 2 * t + 8) as u64
}

#[test]
fn every_length_is_the_hosts_and_takes_the_same_cycles() {
    let (mut bench, mut rng) = (small(), crate::rng());
    for (stream, stalls) in (0..6).flat_map(|stream| [(stream, 0), (stream, 60)]) {
        bench.stalls = stalls;
        let mut timings = vec![];
        for (weight, zero) in (0..=2 * T).flat_map(|weight| [(weight, false), (weight, true)]) {
            let (log, length) =
                check::<5>(&mut bench, stream, &syndromes::<5>(&mut rng, T, weight, zero));
            assert!(weight > T || length == weight);
            // Zeros in front force any length, and many discrepancies of zero.
            let sparse: Vec<u16> = (1..=2 * T)
                .map(|i| if i > weight { rng.random_range(0..2) } else { u16::from(i == weight) })
                .collect();
            let (other, length) = check::<5>(&mut bench, stream, &sparse);
            assert!(length >= weight);
            assert!(stalls > 0 || log.cycles() == cycles(T, stream + 1), "{}", log.cycles());
            timings.extend([log.timing, other.timing]);
        }
        assert!(stalls > 0 || timings.iter().all(|timing| *timing == timings[0]));
    }
}

#[test]
fn a_job_after_a_reset_at_any_moment_is_right_and_leaves_no_past() {
    let mut rng = crate::rng();
    let last = syndromes::<5>(&mut rng, T, 0, false);
    let state_after = |first: &[u16], cut| {
        let mut bench = small();
        let exchange = (0..6).fold(bench.exchange(), |exchange, stream| {
            exchange.send(stream, first.iter().copied()).receive(stream, T + 1)
        });
        exchange.for_at_most(cut);
        bench.reset();
        (0..6).for_each(|stream| drop(check::<5>(&mut bench, stream, &last)));
        bench.state()
    };
    let clean = state_after(&last, 200);
    for cut in (1..80).step_by(5) {
        assert!(state_after(&syndromes::<5>(&mut rng, T, T, true), cut) == clean, "{cut}");
    }
}

#[test]
fn no_lanes_stop_elaboration() {
    assert!(refusal("ckem_berlekamp_massey", &[("Lanes", 0)]).contains("must be at least 1."));
}

mod long {
    use super::*;

    #[test]
    #[ignore = "a long simulation"]
    fn the_full_size_is_the_hosts() {
        let (parameters, mut rng) = ([("M", 13), ("T", 119), ("Lanes", 30)], crate::rng());
        let mut bench = Bench::new("ckem_berlekamp_massey_bench", &parameters);
        for weight in 0..125 {
            let sequence = syndromes::<13>(&mut rng, 119, weight, weight % 2 == 1);
            assert_eq!(check::<13>(&mut bench, 0, &sequence).0.cycles(), cycles(119, 30));
        }
    }
}
