use codekem_math::field::Field;
use codekem_rtl_check::{Bench, Log, refusal};
use rand::{RngExt, rngs::StdRng};

/// Loads random columns, and checks two random words, sent back to back, against the definition.
fn job<const M: usize>(bench: &mut Bench, t: usize, rng: &mut StdRng) -> Log {
    let mul = Field::<M>::vartime_mul;
    let columns: Vec<[u16; 2]> =
        (0..M * t).map(|_| [(); 2].map(|()| rng.random_range(0..1 << M))).collect();
    let beat = |(j, &[alpha, weight]): (usize, &[u16; 2])| {
        (j as u64) << 32 | u64::from(weight) << 16 | u64::from(alpha)
    };
    bench.exchange().send(0, columns.iter().enumerate().map(beat)).within(10_000);

    let len = (M * t).div_ceil(8);
    let mut bytes: Vec<u8> = (0..2 * len).map(|_| rng.random()).collect();
    bytes[len - 1] &= 0xff >> (8 * len - M * t);
    let log = bench.exchange().send(1, bytes.clone()).receive(0, 4 * t).within(100_000);
    for (word, found) in bytes.chunks(len).zip(log.received[0].chunks(2 * t)) {
        let bit = |j: usize| word[j / 8] >> (j % 8) & 1 == 1;
        let mut sums = vec![u128::from(!(M * t..8 * len).any(bit)) << 16; 2 * t];
        for (_, &[alpha, weight]) in columns.iter().enumerate().filter(|&(j, _)| bit(j)) {
            let mut term = mul(weight, weight);
            for sum in &mut sums {
                *sum ^= u128::from(term);
                term = mul(term, alpha);
            }
        }
        assert_eq!(found, sums);
    }
    log
}

fn check<const M: usize>(t: usize, lanes: usize) {
    let mut bench = Bench::new("ckem_syndrome_bench", &[("M", M), ("T", t), ("Lanes", lanes)]);
    let mut rng = crate::rng();
    let timing = job::<M>(&mut bench, t, &mut rng).timing;
    let cycles = 2 * t * (M * t).div_ceil(lanes) + lanes + 7;
    assert_eq!(timing.received[0][2 * t - 1] + 1, cycles as u64);
    for cut in 0..cycles as u64 {
        bench.stalls = [30, 90][cut as usize % 2];
        job::<M>(&mut bench, t, &mut rng);
        bench.stalls = 0;
        bench.exchange().send(1, vec![0xff_u8; M * t]).receive(0, 2 * t).for_at_most(cut);
        bench.reset();
        assert_eq!(job::<M>(&mut bench, t, &mut rng).timing, timing);
    }
}

#[test]
fn sums_follow_the_definition_through_stalls_and_resets() {
    check::<7>(5, 10);
}

#[test]
fn impossible_sizes_stop_elaboration() {
    for lanes in [0, 15] {
        assert!(refusal("ckem_syndrome", &[("T", 7), ("Lanes", lanes)]).contains("from 1 to 2T."));
    }
    assert!(refusal("ckem_syndrome", &[("T", 1), ("Lanes", 1)]).contains("at least 2."));
}

mod long {
    #[test]
    #[ignore = "a long simulation"]
    fn the_smallest_code_and_odd_widths() {
        super::check::<3>(2, 1);
        super::check::<3>(2, 4);
        super::check::<8>(8, 15);
    }
}
