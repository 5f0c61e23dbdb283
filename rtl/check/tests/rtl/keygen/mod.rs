mod code_generator;
mod model;

use codekem_rtl_check::Bench;
use model::{FIRST, Job, Outcome};

const M: usize = 8;
const N: usize = 197;
const T: usize = 7;

/// Seeds whose first attempts have equal keys, as one in 130,000 has.
const EQUAL_KEYS: [u32; 2] = [218_038, 292_911];

fn bench(m: usize, n: usize, t: usize, preset: usize) -> Bench {
    Bench::new("ckem_keygen_bench", &[("M", m), ("N", n), ("T", t), ("Preset", preset)])
}

/// The cycles of a job, from its first byte of seed.
struct Cycles {
    /// The first column of each attempt that gave any.
    firsts: Vec<u64>,
    /// The accepted columns and then the key's bytes, counted from the first of those columns.
    accepted: Vec<u64>,
}

fn check(bench: &mut Bench, job: &Job) -> Cycles {
    // How many columns the rejected attempts give is not known, so time passes in equal steps.
    const STEP: u64 = 4000;
    let (mut beats, mut cycles) = (<[Vec<_>; 2]>::default(), <[Vec<_>; 2]>::default());
    let limit = job.attempts.len() as u64 * (100_000 + 10 * job.key.len() as u64);
    for start in (0..limit).step_by(STEP as usize) {
        let exchange = bench.exchange().send(0, job.seed.into_iter().filter(|_| start == 0));
        let log = exchange.receive(0, STEP as usize).receive(1, STEP as usize).for_at_most(STEP);
        for stream in 0..2 {
            beats[stream].extend(&log.received[stream]);
            cycles[stream].extend(log.timing.received[stream].iter().map(|cycle| start + cycle));
        }
        if beats[0].len() >= job.key.len() {
            break;
        }
    }
    let [key, columns]: [Vec<u128>; 2] = beats;
    assert!(key == job.key, "the key of {:?}", job.seed);
    assert!(columns.ends_with(&job.columns), "the columns of {:?}", job.seed);

    let firsts = columns.iter().zip(&cycles[1]).filter(|&(column, _)| column & FIRST != 0);
    let firsts: Vec<u64> = firsts.map(|(_, &cycle)| cycle).collect();
    let dependent = job.outcomes().into_iter().filter(|&it| it == Outcome::Dependent).count();
    assert_eq!(firsts.len(), dependent + 1);
    let accepted = cycles[1][columns.len() - job.columns.len()..].iter().chain(&cycles[0]);
    Cycles { accepted: accepted.map(|cycle| cycle - firsts[dependent]).collect(), firsts }
}

#[test]
fn keys_are_the_hosts_and_only_rejected_attempts_vary_in_cycles() {
    let (mut steady, mut stalled) = (bench(M, N, T, 0), bench(M, N, T, 0));
    stalled.stalls = 40;
    let jobs: Vec<_> = (0..12).chain(EQUAL_KEYS).map(|seed| Job::new::<M>(N, T, seed)).collect();
    assert!(jobs.iter().any(|job| job.attempts.len() == 1));
    assert!(jobs.iter().any(|job| job.attempts.len() > 4));

    let cycles: Vec<_> = jobs.iter().map(|job| check(&mut steady, job)).collect();
    for (i, (job, found)) in jobs.iter().zip(&cycles).enumerate() {
        check(&mut stalled, job);
        assert_eq!(job.attempts[0].outcome == Outcome::EqualKeys, i >= 12);
        assert_eq!(found.firsts[0], cycles[i / 12 * 12].firsts[0]);
        assert_eq!(found.accepted, cycles[0].accepted);
    }
}

#[test]
fn a_key_that_waits_is_not_lost_to_the_next_seed() {
    let (mut bench, [a, b]) = (bench(M, N, T, 0), [0, 1].map(|seed| Job::new::<M>(N, T, seed)));
    let exchange = bench.exchange().send(0, a.seed).send(0, b.seed);
    assert_eq!(exchange.receive(1, 100 * N).for_at_most(200_000).timing.sent[0].len(), 64);
    let log = bench.exchange().receive(0, 2 * a.key.len()).receive(1, 100 * N).for_at_most(200_000);
    assert!(log.received[0] == [a.key, b.key].concat() && log.received[1].ends_with(&b.columns));
}

#[test]
fn a_reset_at_any_moment_leaves_nothing_behind() {
    let mut jobs = (0..).map(|seed| Job::new::<M>(N, T, seed));
    let [old, last] = [2, 1].map(|count| jobs.find(|job| job.attempts.len() == count).unwrap());
    let (mut fresh, mut used) = (bench(M, N, T, 0), bench(M, N, T, 0));
    let Cycles { firsts, accepted } = check(&mut used, &old);
    let end = firsts.last().unwrap() + accepted.last().unwrap();
    check(&mut fresh, &last);
    let state = fresh.state();
    for cycles in (0..=30).map(|i| end * i / 30) {
        let exchange = used.exchange().send(0, old.seed);
        exchange.receive(0, old.key.len()).receive(1, 2 * N).for_at_most(cycles);
        used.reset();
        check(&mut used, &last);
        assert!(used.state() == state, "a reset after {cycles} cycles");
    }
}

mod long {
    use super::*;

    /// Checks a seed that takes two attempts, and that the first column comes `within` some cycles.
    fn check_size<const M: usize>(n: usize, t: usize, preset: usize, within: u64) {
        let job = (0..).map(|seed| Job::new::<M>(n, t, seed)).find(|job| job.attempts.len() == 2);
        let Cycles { firsts, accepted } = check(&mut bench(M, n, t, preset), &job.unwrap());
        println!("first columns at {firsts:?}; the key starts {} later", accepted[n]);
        assert!(firsts[0] <= within);
    }

    #[test]
    #[ignore = "a long simulation"]
    fn area_11_2048_50() {
        check_size::<11>(2048, 50, 0, 150_000);
    }

    #[test]
    #[ignore = "a long simulation"]
    fn balanced_12_3307_66() {
        check_size::<12>(3307, 66, 1, 80_000);
    }

    #[test]
    #[ignore = "a long simulation"]
    fn time_13_6960_119() {
        check_size::<13>(6960, 119, 2, 60_000);
    }

    #[test]
    #[ignore = "a long simulation"]
    fn area_13_8192_128() {
        check_size::<13>(8192, 128, 0, 900_000);
    }
}
