use codekem_rtl_check::{Bench, Log, refusal};
use rand::{Rng, RngExt, rngs::StdRng};

const M: usize = 8;
const N: usize = 203;
const T: usize = 7;
const ATTEMPT_CYCLES: u64 = (N.div_ceil(32) + 4 * T + 5) as u64;

/// FixedWeight as the standard gives it: the random bytes that it reads, and the positions.
pub fn sample([m, n, t]: [usize; 3], rng: &mut impl Rng) -> (Vec<u8>, Vec<u32>) {
    let mut random = vec![];
    loop {
        let mut attempt = vec![0; if n == 1 << m { 2 * t } else { 4 * t }];
        rng.fill_bytes(&mut attempt);
        random.extend(&attempt);
        let draws = attempt.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair) % (1 << m));
        let mut positions: Vec<_> =
            draws.map(u32::from).filter(|&draw| draw < n as u32).take(t).collect();
        positions.sort();
        positions.dedup();
        if positions.len() == t {
            return (random, positions);
        }
    }
}

/// The string of n bits that has ones at these positions.
pub fn error_bytes(n: usize, positions: &[u32]) -> Vec<u8> {
    let mut error = vec![0; n.div_ceil(8)];
    positions.iter().for_each(|&position| error[position as usize / 8] |= 1 << (position % 8));
    error
}

fn bench() -> Bench {
    Bench::new("ckem_fixed_weight_bench", &[("M", M), ("N", N), ("T", T)])
}

fn check(bench: &mut Bench, (random, positions): (Vec<u8>, Vec<u32>)) -> Log {
    let mut expected: Vec<u16> = error_bytes(N, &positions).into_iter().map(u16::from).collect();
    *expected.last_mut().unwrap() |= 1 << 8;
    let exchange = bench.exchange().send(0, [0u8]).send(1, random);
    let log = exchange.receive(0, expected.len()).within(1 << 16);
    assert_eq!(Vec::from_iter(log.received[0].iter().map(|&beat| beat as u16 & 511)), expected);
    log
}

fn check_random(bench: &mut Bench, rng: &mut StdRng) -> Log {
    check(bench, sample([M, N, T], rng))
}

fn attempt(draws: [u16; 2 * T]) -> Vec<u8> {
    draws.into_iter().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn errors_are_the_standards_and_only_attempts_cost_cycles() {
    let (mut bench, mut rng) = (bench(), crate::rng());
    for _ in 0..300 {
        let log = check_random(&mut bench, &mut rng);
        let attempts = (log.timing.sent[1].len() / (4 * T)) as u64;
        assert_eq!(log.cycles(), attempts * ATTEMPT_CYCLES + N.div_ceil(8) as u64 + 4);
    }
    bench.stalls = 40;
    for _ in 0..300 {
        check_random(&mut bench, &mut rng);
    }
}

#[test]
fn only_the_first_t_draws_in_range_count() {
    let too_few = attempt([0, 1, 2, 3, 4, 5, 203, 203, 204, 255, 255, 255, 255, 255]);
    let last_repeats = attempt([0, 1, 2, 3, 4, 5, 203, 203, 204, 255, 255, 255, 255, 5]);
    let later_repeats = attempt([202, 203, 0xff00, 1, 2, 203, 3, 32, 4, 4, 202, 9, 9, 9]);
    let random = [too_few, last_repeats, later_repeats].concat();
    check(&mut bench(), (random, vec![0, 1, 2, 3, 4, 32, 202]));
}

#[test]
fn a_stuck_source_fails_after_512_attempts() {
    let mut bench = bench();
    for byte in [0u8, 255] {
        let exchange = bench.exchange().send(0, [0u8]).send(1, vec![byte; 512 * 4 * T]);
        assert_eq!(exchange.receive(1, 1).within(1 << 16).cycles(), 512 * ATTEMPT_CYCLES + 3);
    }
    let (random, positions) = sample([M, N, T], &mut crate::rng());
    check(&mut bench, ([vec![0; 512 * 4 * T - random.len()], random].concat(), positions));
}

#[test]
fn a_job_after_a_reset_is_right_and_leaves_nothing_of_the_last() {
    let mut rng = crate::rng();
    let last = sample([M, N, T], &mut rng);
    let mut states = (0..80).map(|cycles| {
        let mut bench = bench();
        let random: [u8; 4 * T] = rng.random();
        bench.exchange().send(0, [0u8]).send(1, random).receive(0, N).for_at_most(cycles);
        bench.reset();
        check(&mut bench, last.clone());
        bench.state()
    });
    let first = states.next().unwrap();
    assert!(states.all(|state| state == first));
}

#[test]
fn a_code_longer_than_its_field_stops_elaboration() {
    assert!(refusal("ckem_fixed_weight", &[("M", 8), ("N", 257)]).contains("N <= 2^M."));
}
