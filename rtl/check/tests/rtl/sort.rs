use codekem_rtl_check::{Bench, Log, refusal};
use rand::{RngExt, seq::SliceRandom};

const M: usize = 9;
const N: usize = 500;
const KEYS: usize = 1 << M;
const SORTING: u64 = 4 * (KEYS as u64 + 256) + 13;

fn bench() -> Bench {
    Bench::new("ckem_sort_bench", &[("M", M), ("N", N)])
}

fn check(bench: &mut Bench, keys: &[u32]) -> Log {
    let mut order: Vec<usize> = (0..KEYS).collect();
    order.sort_by_key(|&index| keys[index]);
    let distinct = order.windows(2).all(|pair| keys[pair[0]] != keys[pair[1]]);
    let expected = order[..N].iter().map(|&index| u128::from(distinct) << 16 | index as u128);
    let log = bench.exchange().send(0, keys.iter().copied()).receive(0, N).within(10_000);
    assert_eq!(log.received[0], expected.collect::<Vec<_>>());
    log
}

/// Distinct keys that differ only in the bits of `mask`, which must be enough.
fn distinct_keys(rng: &mut impl RngExt, mask: u32) -> Vec<u32> {
    let (mut keys, fixed) = (Vec::new(), rng.random::<u32>() & !mask);
    while keys.len() < KEYS {
        let key = rng.random::<u32>() & mask | fixed;
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    keys
}

#[test]
fn any_keys_are_sorted_in_the_same_cycles() {
    let mut rng = crate::rng();
    // Few digits make buckets repeat at every distance, and few low bits make long runs.
    let masks = [!0, 0x0303_0307, 0xff00_0001, 0x0000_01ff, 0x0101_ff00, 0x1f03_0003, 0x80ff_0000];
    let mut cases = vec![vec![0; KEYS], vec![!0; KEYS], (0..KEYS as u32).rev().collect()];
    for mask in masks.repeat(4) {
        let mut keys = distinct_keys(&mut rng, mask);
        cases.push(keys.clone());
        // One pair of equal keys: the smallest, any, or the largest, which is not given out.
        keys.sort();
        for rank in [0, rng.random_range(1..KEYS - 2), KEYS - 2] {
            let mut keys = keys.clone();
            keys[rank + 1] = keys[rank];
            keys.shuffle(&mut rng);
            cases.push(keys);
        }
    }
    let (mut steady, mut stalled) = (bench(), bench());
    stalled.stalls = 40;
    for keys in cases {
        check(&mut stalled, &keys);
        let timing = check(&mut steady, &keys).timing;
        let first = 256 + KEYS as u64 - 1 + SORTING;
        assert_eq!(timing.sent[0], (256..).take(KEYS).collect::<Vec<_>>());
        assert_eq!(timing.received[0], (first..).step_by(3).take(N).collect::<Vec<_>>());
    }
}

#[test]
fn a_reset_at_any_moment_leaves_nothing_behind() {
    let (mut fresh, mut used, mut rng) = (bench(), bench(), crate::rng());
    let [old, last] = [0; 2].map(|_| distinct_keys(&mut rng, !0));
    check(&mut fresh, &last);
    let state = fresh.state();
    for cycles in (0..12).chain((12..5400).step_by(37)) {
        used.exchange().send(0, old.iter().copied()).receive(0, N).for_at_most(cycles);
        used.reset();
        check(&mut used, &last);
        assert!(used.state() == state, "a reset after {cycles} cycles");
    }
}

#[test]
fn more_indices_than_keys_stop_elaboration() {
    assert!(refusal("ckem_sort", &[("M", 4), ("N", 17)]).contains("N must be from 1 to 2^M."));
}
