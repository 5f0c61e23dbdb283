//! The Clopper-Pearson interval.

use cdflib::special::beta_inc;

pub const CONFIDENCE: f64 = 0.95;

/// The rates under which neither this few failures nor this many are rarer than 2.5%.
pub fn clopper_pearson(failures: u64, trials: u64) -> (f64, f64) {
    let tail = (1.0 - CONFIDENCE) / 2.0;
    let (k, n) = (failures as f64, trials as f64);
    let low = if failures == 0 { 0.0 } else { beta_quantile(k, n - k + 1.0, tail) };
    let high = if failures == trials { 1.0 } else { beta_quantile(k + 1.0, n - k, 1.0 - tail) };
    (low, high)
}

/// Bisects on the bits of x, which are ordered as x is, so that tiny quantiles keep their digits.
/// Nine of them are kept, since the last ones depend on the system's logarithm.
fn beta_quantile(a: f64, b: f64, probability: f64) -> f64 {
    let (mut below, mut above) = (1e-30_f64.to_bits(), 1_f64.to_bits());
    while above - below > 1 {
        let middle = below.midpoint(above);
        let x = f64::from_bits(middle);
        match beta_inc(a, b, x, 1.0 - x).0 < probability {
            true => below = middle,
            false => above = middle,
        }
    }
    format!("{:.8e}", f64::from_bits(above)).parse().expect("a number was printed")
}
