//! The Clopper-Pearson interval.

use cdflib::{ContinuousCdf, FisherSnedecor};

pub const CONFIDENCE: f64 = 0.95;

/// The rates under which neither this few failures nor this many are rarer than 2.5%.
pub fn clopper_pearson(failures: u64, trials: u64) -> (f64, f64) {
    let tail = (1.0 - CONFIDENCE) / 2.0;
    let (k, n) = (failures as f64, trials as f64);
    let low = if failures == 0 { 0.0 } else { beta_quantile(k, n - k + 1.0, tail) };
    let high = if failures == trials { 1.0 } else { beta_quantile(k + 1.0, n - k, 1.0 - tail) };
    (low, high)
}

/// By way of the F distribution, whose quantiles cdflib finds to one part in 10⁸. Those of its beta
/// distribution have an absolute error, which would swamp a small rate.
fn beta_quantile(a: f64, b: f64, probability: f64) -> f64 {
    let f = FisherSnedecor::new(2.0 * a, 2.0 * b).inverse_cdf(probability);
    let f = f.expect("each tail has a finite quantile");
    let quantile = a * f / (a * f + b);
    // Digits beyond the ninth are noise, and depend on the system's logarithm.
    format!("{quantile:.8e}").parse().expect("a number was printed")
}

/// The expected ends are from SciPy's `beta.ppf`.
#[test]
fn intervals_are_exact_at_every_size() {
    for (failures, trials, low, high) in [
        (0, 1, 0.000000000e+00, 9.750000000e-01),
        (1, 1, 2.500000000e-02, 1.000000000e+00),
        (0, 100_000, 0.000000000e+00, 3.688811416e-05),
        (5, 20, 8.657146910e-02, 4.910458717e-01),
        (20, 20, 8.315665290e-01, 1.000000000e+00),
        (730, 100_000, 6.781713575e-03, 7.847163293e-03),
        (1, 1_000_000_000, 2.531780798e-11, 5.571643429e-09),
        (12, 1_000_000_000_000, 6.200575109e-12, 2.096158505e-11),
        (250_000_000, 1_000_000_000, 2.499731623e-01, 2.500268391e-01),
        (3, 1_000_000_000_000_000, 6.186721229e-16, 8.767273070e-15),
        (500_000_000_000_000, 1_000_000_000_000_000, 4.999999690e-01, 5.000000310e-01),
    ] {
        let ours = clopper_pearson(failures, trials);
        let is_near = |ours: f64, theirs: f64| (ours - theirs).abs() <= 1e-8 * theirs;
        assert!(is_near(ours.0, low) && is_near(ours.1, high), "{failures} of {trials}: {ours:?}");
    }
}
