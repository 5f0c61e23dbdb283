use crate::{elements, mul, on_every_backend, rng};
use codekem_math::field::{Field, Sliced};
use codekem_math::recurrence::{connection_polynomials, minimal_polynomial};

/// Massey's algorithm as textbooks give it. Returns the monic characteristic polynomial.
fn textbook<const M: usize>(s: &[u16]) -> Vec<u16> {
    let mut sigma = vec![0; s.len() + 1];
    sigma[0] = 1;
    let (mut beta, mut length, mut delta) = (sigma.clone(), 0, 1);
    for k in 0..s.len() {
        beta.rotate_right(1);
        let d = (0..=length).fold(0, |d, i| d ^ mul::<M>(sigma[i], s[k - i]));
        let (before, factor) = (sigma.clone(), mul::<M>(d, Field::<M>::vartime_invert(delta)));
        sigma.iter_mut().zip(&beta).for_each(|(sigma, &beta)| *sigma ^= mul::<M>(factor, beta));
        if d != 0 && 2 * length <= k {
            (beta, length, delta) = (before, k + 1 - length, d);
        }
    }
    sigma[..=length].iter().rev().copied().collect()
}

fn check<const M: usize>(sequence: &[u16]) {
    let (t, mut expected) = (sequence.len() / 2, textbook::<M>(sequence));
    let length = expected.len() - 1;
    expected.resize(t + 1, 0);
    on_every_backend!(|l| {
        let mut found = vec![0; t + 1];
        assert_eq!(
            minimal_polynomial::<_, M>(l, sequence, &mut found),
            length as u64,
            "{sequence:?}"
        );
        if length <= t {
            let scale = Field::<M>::vartime_invert(found[length]);
            assert!(
                found.iter().map(|&c| mul::<M>(c, scale)).eq(expected.iter().copied()),
                "{sequence:?}"
            );
        }
    });
}

/// Over GF(4), zero discrepancies and jumps in length are common.
#[test]
fn every_short_sequence_over_a_tiny_field() {
    for t in 1..=3 {
        for code in 0..1u16 << (4 * t) {
            check::<2>(&(0..2 * t).map(|i| code >> (2 * i) & 3).collect::<Vec<_>>());
        }
    }
}

#[test]
fn long_sequences_with_runs_of_zeros() {
    let rng = &mut rng();
    for t in [15, 16, 17, 64, 119, 128, 315, 320] {
        for zeros in [0, 1, t / 2, t - 1, t, 2 * t - 1, 2 * t] {
            let mut sequence = elements(rng, 13, 2 * t);
            sequence[..zeros].fill(0);
            check::<13>(&sequence);
            sequence.reverse();
            check::<13>(&sequence);
            sequence.iter_mut().for_each(|element| *element &= 3);
            check::<2>(&sequence);
        }
    }
}

/// Returns how many of the 256 sequences have a recurrence of length t.
fn check_lanes<const M: usize>(sequences: &[Vec<u16>]) -> usize {
    let t = sequences[0].len() / 2;
    let expected = Vec::from_iter(sequences.iter().map(|sequence| textbook::<M>(sequence)));
    on_every_backend!(|l| {
        let term = |k| Vec::from_iter(sequences.iter().map(|sequence: &Vec<u16>| sequence[k]));
        let terms = Vec::from_iter((0..2 * t).map(|k| Sliced::<M>::from_elements(l, &term(k))));
        let [mut sigma, mut spare] = [t + 1, 3 * t + 1].map(|len| vec![terms[0]; len]);
        let full = connection_polynomials(l, &terms, &mut sigma, &mut spare);
        for (i, coefficient) in sigma.iter().rev().enumerate() {
            let mut found = [0; 256];
            coefficient.write_elements(l, &mut found);
            for (lane, expected) in expected.iter().enumerate() {
                assert_eq!(full[lane / 8] >> (lane % 8) & 1 != 0, expected.len() == t + 1);
                assert!(expected.len() != t + 1 || found[lane] == expected[i]);
            }
        }
    });
    expected.iter().filter(|polynomial| polynomial.len() == t + 1).count()
}

#[test]
fn a_sequence_in_each_lane() {
    let rng = &mut rng();
    for t in [1, 2, 3, 8, 33] {
        // Some start or end with a run of zeros.
        let mut sequences = |m| {
            Vec::from_iter((0..256usize).map(|lane| {
                let mut sequence = elements(rng, m, 2 * t);
                sequence[..(lane / 2).saturating_sub(60).min(2 * t)].fill(0);
                if lane % 2 == 1 {
                    sequence.reverse();
                }
                sequence
            }))
        };
        assert!((50..256).contains(&check_lanes::<2>(&sequences(2))));
        assert!((50..256).contains(&check_lanes::<13>(&sequences(13))));
    }
}
