use codekem_math::field::Field;
use codekem_rtl_check::{Bench, Log, refusal};
use rand::{RngExt, rngs::StdRng};

/// Checks two random polynomials, sent back to back, against Horner's rule.
fn job<const M: usize>(bench: &mut Bench, t: usize, lanes: usize, rng: &mut StdRng) -> Log {
    let beats = (1 << M) / lanes;
    let both: Vec<u16> = (0..2 * (t + 1)).map(|_| rng.random_range(0..1 << M)).collect();
    let log = bench.exchange().send(0, both.clone()).receive(0, 2 * beats).within(1 << 20);
    for (polynomial, found) in both.chunks(t + 1).zip(log.received[0].chunks(beats)) {
        let mut wanted = vec![0; beats];
        wanted[beats - 1] = 1 << 127;
        for position in 0..1 << M {
            let point = (position as u16).reverse_bits() >> (16 - M);
            let value =
                polynomial.iter().rfold(0, |sum, c| Field::<M>::vartime_mul(sum, point) ^ c);
            wanted[position / lanes] |= u128::from(value) << (position % lanes * M);
        }
        assert_eq!(found, wanted);
    }
    log
}

fn check<const M: usize>(t: usize, lanes: usize) {
    let mut bench = Bench::new("ckem_fft_bench", &[("M", M), ("T", t), ("Lanes", lanes)]);
    let mut rng = crate::rng();
    let timing = job::<M>(&mut bench, t, lanes, &mut rng).timing;
    let (levels, beats) = (t.ilog2() as usize + 1, (1 << M) / lanes);
    let cycles = t + (3 << levels) / 2 + levels * (levels + 3) / 2 + beats + 3;
    assert_eq!(timing.received[0][beats - 1] + 1, cycles as u64);
    for cut in (0..cycles).step_by(cycles.div_ceil(128)) {
        bench.stalls = [30, 90][cut % 2];
        job::<M>(&mut bench, t, lanes, &mut rng);
        bench.stalls = 0;
        bench.exchange().send(0, vec![1_u8; t + 1]).receive(0, beats).for_at_most(cut as u64);
        bench.reset();
        assert_eq!(job::<M>(&mut bench, t, lanes, &mut rng).timing, timing);
    }
}

#[test]
fn values_are_horners_through_stalls_and_resets() {
    check::<7>(20, 4);
}

#[test]
fn lanes_that_do_not_fit_stop_elaboration() {
    for lanes in [1, 6, 16] {
        let refusal = refusal("ckem_fft", &[("M", 5), ("T", 4), ("Lanes", lanes)]);
        assert!(refusal.contains("Lanes must be a power of two from 2 to"), "{refusal}");
    }
    assert!(refusal("ckem_fft", &[("M", 3), ("T", 8)]).contains("below 2^M."));
}

mod long {
    #[test]
    #[ignore = "a long simulation"]
    fn the_smallest_field_and_the_most_lanes_and_coefficients() {
        super::check::<3>(2, 4);
        super::check::<4>(15, 2);
        super::check::<6>(7, 16);
    }
}
