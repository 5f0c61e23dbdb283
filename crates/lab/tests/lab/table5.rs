//! Table 5 of Heyse, von Maurich and Güneysu. The paper's errors seem to have been drawn with
//! repeats, so the figures here are those of a separate simulation with errors of weight exactly t.

use codekem_lab::{Experiment, Params, Point, Tuning};

const TRIALS: u64 = 7000;
const REFERENCE_TRIALS: f64 = 20_000.0;

/// The failure rate and the mean iterations.
type Cell = (f64, f64);

/// Decoders that make the same flips, and their figures at t = 84, 87 and 90.
const REFERENCE: [(&[&str], [Cell; 3]); 4] = [
    (&["A", "C1"], [(0.0007, 5.36), (0.0059, 5.71), (0.0403, 6.20)]),
    (&["B"], [(0.0005, 3.12), (0.0281, 3.56), (0.2456, 4.07)]),
    (&["C2", "E"], [(0.0002, 3.40), (0.0049, 3.57), (0.0349, 3.80)]),
    (&["D", "F"], [(0.000008, 2.47), (0.0005, 2.77), (0.0073, 3.04)]),
];

fn measure(decoder: &str, t: usize, tuning: &Tuning) -> Point {
    let experiment = Experiment::new(decoder, Params::new(2, 4800, 90, t).unwrap(), tuning, 1);
    experiment.unwrap().run(0..TRIALS).unwrap()
}

/// Whether both figures are within 3.5 standard errors, and the reference's rounding.
fn agrees(point: &Point, (rate, mean): Cell) -> bool {
    let (trials, failures) = (point.trials() as f64, point.failures() as f64);
    let bound = |variance: f64| 3.5 * (variance / trials + variance / REFERENCE_TRIALS).sqrt();
    let pooled = (failures + rate * REFERENCE_TRIALS) / (trials + REFERENCE_TRIALS);

    let ours = point.mean_iterations().unwrap();
    let squares = point.histogram().iter().map(|(&i, &n)| (f64::from(i) - ours).powi(2) * n as f64);
    // A mean rests on the successes alone.
    let variance = squares.sum::<f64>() / (trials - failures) / (1.0 - pooled);
    (failures / trials - rate).abs() <= bound(pooled * (1.0 - pooled)) + 0.00005
        && (ours - mean).abs() <= bound(variance) + 0.005
}

#[test]
fn all_seven_decoders_agree_within_sampling_error() {
    for (decoders, cells) in REFERENCE {
        for decoder in decoders {
            for (t, cell) in [84, 87, 90].into_iter().zip(cells) {
                let point = measure(decoder, t, &Tuning::default());
                assert!(agrees(&point, cell), "{cell:?} against {}", point.to_json());
            }
        }
    }
}

#[test]
fn wrong_readings_do_not_agree() {
    let [_, _, (_, c2), (_, d)] = REFERENCE;
    // "Larger than the threshold", as the paper prints it.
    let (mut listed, mut below_largest) = (Tuning::default(), Tuning::default());
    listed.thresholds = Some(vec![29, 27, 25, 23, 21]);
    below_largest.delta = Some(4);
    assert!(!agrees(&measure("D", 84, &listed), d[0]));
    assert!(!agrees(&measure("C2", 84, &below_largest), c2[0]));
    // Even one error too few shows.
    assert!(!agrees(&measure("D", 86, &Tuning::default()), d[1]));
}
