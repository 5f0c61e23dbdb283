//! The code generator alone, with the host's verdicts, at a size where every failure can be met.

use super::model::{FIRST, Job, Outcome};
use codekem_rtl_check::{Bench, Timing, refusal};
use std::collections::HashMap;

const M: usize = 6;
const N: usize = 53;
const T: usize = 2;

/// Seeds whose first attempts have equal keys, as one in two million has.
const EQUAL_KEYS: [u32; 2] = [1_711_342, 2_323_736];

fn bench() -> Bench {
    Bench::new("ckem_code_generator_bench", &[("M", M), ("N", N), ("T", T)])
}

fn job(number: u32) -> Job {
    Job::new::<M>(N, T, number)
}

/// Gives each attempt's outcome and timing, from its first byte of s to the next attempt's.
fn check(bench: &mut Bench, job: &Job) -> Vec<(Outcome, Vec<Timing>)> {
    let mut log = bench.exchange().send(0, job.seed).receive(0, 1).within(1000);
    let timings = job.attempts.iter().map(|attempt| {
        assert_eq!(log.received[0], [1 << 8 | u128::from(attempt.s[0])]);
        let count = match attempt.outcome {
            Outcome::EqualKeys | Outcome::LowDegree => 0,
            Outcome::Dependent => M * T,
            Outcome::Accepted => N,
        };
        let given = bench.exchange().receive(0, attempt.s.len() - 1).receive(1, count).within(9000);
        assert!(given.received[0].iter().copied().eq(attempt.s[1..].iter().map(|&it| it.into())));
        for (i, (&column, &alpha)) in given.received[1].iter().zip(&attempt.support).enumerate() {
            assert_eq!((column as u16, column & FIRST != 0), (alpha, i == 0));
        }

        log = match attempt.outcome {
            Outcome::EqualKeys | Outcome::LowDegree => bench.exchange().receive(0, 1).within(9000),
            Outcome::Dependent => {
                // The verdict comes while the columns are blocked, and two are left to drain.
                bench.exchange().receive(2, 1).for_at_most(100);
                bench.exchange().send(1, [0u8]).within(100);
                let log = bench.exchange().receive(0, 1).receive(1, 2).within(1000);
                assert!(log.received[1].iter().all(|column| column & FIRST == 0));
                log
            }
            Outcome::Accepted => {
                assert_eq!(given.received[1], job.columns);
                let idle = bench.exchange().receive(1, 1).receive(2, 1).for_at_most(100);
                assert_eq!(idle.cycles(), 0, "nothing may come before the verdict");
                bench.exchange().send(1, [1u8]).receive(2, 1).within(100)
            }
        };
        (attempt.outcome, vec![given.timing, log.timing.clone()])
    });
    timings.collect()
}

#[test]
fn codes_are_the_hosts_and_attempts_that_end_alike_take_the_same_cycles() {
    let (mut steady, mut stalled) = (bench(), bench());
    stalled.stalls = 40;
    let mut timings = HashMap::<_, Vec<_>>::new();
    for job in (0..100).chain(EQUAL_KEYS).map(job) {
        check(&mut stalled, &job);
        for (outcome, timing) in check(&mut steady, &job) {
            timings.entry(outcome).or_default().push(timing);
        }
    }
    assert_eq!(timings.len(), 4, "every outcome must be met");
    for (outcome, all) in timings {
        assert!(all.len() > 1, "{outcome:?} is met only once");
        all.iter().for_each(|timing| assert_eq!(*timing, all[0], "{outcome:?}"));
    }
}

#[test]
fn a_reset_at_any_moment_leaves_nothing_behind() {
    let last = (0..).map(job).find(|job| job.attempts.len() == 1).unwrap();
    let (mut fresh, mut used) = (bench(), bench());
    check(&mut fresh, &last);
    let state = fresh.state();
    for cycles in (0..2400).step_by(13) {
        let exchange = used.exchange().send(0, [0xc3u8; 32]);
        exchange.receive(0, 100).receive(1, N).for_at_most(cycles);
        used.reset();
        check(&mut used, &last);
        assert!(used.state() == state, "a reset after {cycles} cycles");
    }
}

#[test]
fn a_code_without_a_message_stops_elaboration() {
    let message = refusal("ckem_code_generator", &[("M", 6), ("N", 12), ("T", 2)]);
    assert!(message.contains("A code needs T >= 2 and M * T < N <= 2^M."));
}
