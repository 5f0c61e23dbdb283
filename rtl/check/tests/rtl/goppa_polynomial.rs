use codekem_arch::{Backend, Scratch, dispatch};
use codekem_goppa::irreducible::{generate, scratch_blocks};
use codekem_goppa::research::{Params, extension};
use codekem_rtl_check::{Bench, Log, refusal};
use rand::{RngExt, rngs::StdRng};
use std::process::{Command, Output};

/// Its streams are the three presets.
fn presets(m: usize, t: usize) -> Bench {
    Bench::new("ckem_goppa_polynomial_bench", &[("M", m), ("T", t), ("Count", 3)])
}

fn random<const M: usize>(rng: &mut StdRng, t: usize) -> Vec<u16> {
    (0..t).map(|_| rng.random_range(0..1 << M)).collect()
}

/// Runs a job on every preset, compares it with the host, and tells whether g has full degree.
fn check<const M: usize>(bench: &mut Bench, beta: &[u16]) -> (Log, bool) {
    let t = beta.len();
    let f = extension(Params::new(M, 1 << M, t).unwrap());
    let (mut g, mut bytes) = (vec![0; t + 1], vec![0; Scratch::bytes_for(scratch_blocks(t))]);
    let scratch = Scratch::new(&mut bytes);
    let ok = dispatch!(Backend::current(), |l| generate::<_, M>(l, &f, beta, &mut g, scratch));
    let ok = ok.declassify();

    let exchange = (0..3).fold(bench.exchange(), |exchange, stream| {
        exchange.send(stream, beta.iter().copied()).receive(stream, t)
    });
    let log = exchange.within(1 << 20);
    for beats in &log.received[..3] {
        assert!(beats.iter().all(|beat| beat >> 16 == ok.into()), "{beta:?}");
        assert!(!ok || beats.iter().map(|&beat| beat as u16).eq(g[..t].iter().copied()));
    }
    (log, ok)
}

fn cycles(log: &Log) -> [u64; 3] {
    [0, 1, 2].map(|preset| log.timing.received[preset].last().unwrap() + 1)
}

#[test]
fn polynomials_are_the_hosts_and_take_the_same_cycles() {
    let (mut bench, mut rng) = (presets(8, 7), crate::rng());
    let (first, ok) = check::<8>(&mut bench, &[0; 7]);
    assert!(!ok);
    assert_eq!(cycles(&first), [932, 660, 386]);
    for i in 0..60 {
        bench.stalls = [0, 50, 90][i % 3];
        let mut beta = random::<8>(&mut rng, 7);
        beta[1 + i % 7..].fill(0);
        let (log, ok) = check::<8>(&mut bench, &beta);
        assert_eq!(ok, beta[1..] != [0; 6]);
        assert!(bench.stalls > 0 || log.timing == first.timing);
    }
}

#[test]
fn elements_of_a_middle_field_are_refused() {
    let (mut bench, mut refused) = (presets(6, 4), 0);
    let f = extension(Params::new(6, 64, 4).unwrap());
    let mul = codekem_math::field::Field::<6>::vartime_mul;
    let square = |a: [u16; 4]| {
        let mut wide = [0; 7];
        (0..4).for_each(|i| wide[2 * i] = mul(a[i], a[i]));
        for i in (4..7).rev() {
            f.iter().for_each(|&(exponent, c)| wide[i - 4 + exponent] ^= mul(wide[i], c));
        }
        [wide[0], wide[1], wide[2], wide[3]]
    };
    let mut rng = crate::rng();
    for _ in 0..20 {
        // The trace to GF(2^12), which has degree 2 over GF(2^6).
        let beta = [(); 4].map(|()| rng.random_range(0..64));
        let conjugate = (0..12).fold(beta, |a, _| square(a));
        let trace = [0, 1, 2, 3].map(|i| beta[i] ^ conjugate[i]);
        assert!(!check::<6>(&mut bench, &trace).1 && check::<6>(&mut bench, &beta).1);
        refused += usize::from(trace[1..] != [0; 3]);
    }
    assert!(refused > 10);
}

#[test]
fn a_job_after_a_reset_at_any_moment_is_right_and_leaves_no_past() {
    let mut rng = crate::rng();
    let mut state_after = |cut, last: &[u16]| {
        let mut bench = presets(8, 7);
        let exchange = (0..3).fold(bench.exchange(), |exchange, stream| {
            exchange.send(stream, random::<8>(&mut rng, 7)).receive(stream, 7)
        });
        exchange.for_at_most(cut);
        bench.reset();
        check::<8>(&mut bench, last);
        bench.state()
    };
    for last in [[0; 7], [1, 2, 3, 4, 5, 6, 7]] {
        let clean = state_after(2000, &last);
        for cut in (3..950).step_by(43) {
            assert!(state_after(cut, &last) == clean, "{cut}");
        }
    }
}

#[test]
fn an_unknown_size_or_no_lanes_stop_elaboration() {
    let refusal = |parameters| refusal("ckem_goppa_polynomial", parameters);
    assert!(refusal(&[("M", 9), ("T", 11)]).contains("No F(y) is known for this M and T"));
    assert!(refusal(&[("M", 8), ("T", 7), ("Lanes", 0)]).contains("and Lanes at least 1."));
}

fn constants(sizes: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_codekem-rtl-check"));
    command.arg("constants").args(sizes).output().unwrap()
}

#[test]
fn the_committed_constants_are_those_of_the_command_that_they_name() {
    let committed = include_str!("../../../niederreiter/goppa_polynomial/ckem_extension_pkg.sv");
    let sizes = committed.split_once("-- constants").unwrap().1.lines().next().unwrap();
    let output = constants(&sizes.split_whitespace().collect::<Vec<_>>());
    assert!(output.stdout == committed.as_bytes(), "ckem_extension_pkg.sv is stale");
}

#[test]
fn the_generator_adds_a_size_or_says_why_not() {
    assert!(String::from_utf8_lossy(&constants(&["9,11"]).stdout).contains("m == 9 && t == 11"));
    for (size, why) in [("9", "not a size"), ("99,5", "m must be"), ("8,1", "t must be")] {
        let Output { status, stdout, stderr } = constants(&[size]);
        assert!(!status.success() && stdout.is_empty());
        assert!(String::from_utf8_lossy(&stderr).contains(why));
    }
}

mod long {
    use super::*;

    #[test]
    #[ignore = "a long simulation"]
    fn the_full_size_is_the_hosts() {
        let (log, ok) = check::<13>(&mut presets(13, 119), &random::<13>(&mut crate::rng(), 119));
        assert!(ok);
        assert_eq!(cycles(&log), [622_743, 133_893, 35_955]);
    }

    #[test]
    #[ignore = "a long simulation"]
    fn other_sizes_are_the_hosts() {
        let mut rng = crate::rng();
        // The least T, and an F whose constant term is not 1.
        assert!(check::<6>(&mut presets(6, 2), &[5, 9]).1);
        assert!(check::<11>(&mut presets(11, 50), &random::<11>(&mut rng, 50)).1);
    }
}
