//! Sorting points into the curves of a plot, and naming those.

use super::args::Axis;
use codekem_lab::Point;
use std::collections::{HashMap, HashSet};

impl Axis {
    /// The one that takes more values.
    pub fn of(points: &[Point]) -> Self {
        let values =
            |axis: Self| points.iter().map(|p| axis.value(p)).collect::<HashSet<_>>().len();
        if values(Self::R) > values(Self::T) { Self::R } else { Self::T }
    }

    pub fn value(self, point: &Point) -> usize {
        if self == Self::T { point.setup().params.t() } else { point.setup().params.r() }
    }
}

pub struct Curve<'a> {
    /// The decoder, and whatever else sets this curve apart.
    pub label: String,
    /// From left to right.
    pub points: Vec<&'a Point>,
}

/// The curves, and a title that says what they share.
pub fn sort(points: &[Point], axis: Axis) -> (Vec<Curve<'_>>, String) {
    let facts = |point: &Point| {
        let (p, seed) = (point.setup().params, point.setup().seed);
        let fixed = if axis == Axis::T { format!("r={}", p.r()) } else { format!("t={}", p.t()) };
        [format!("n0={}", p.n0()), fixed, format!("w={}", p.w()), format!("seed={seed}")]
    };
    let mut shared = facts(&points[0]).to_vec();
    points.iter().map(facts).for_each(|own| shared.retain(|fact| own.contains(fact)));
    let label = |point: &Point| {
        let own = facts(point).into_iter().filter(|fact| !shared.contains(fact));
        own.fold(point.setup().decoder.clone(), |label, fact| format!("{label} {fact}"))
    };

    // Default thresholds move along a sweep, so the tuning parts only points that share a place.
    let mut curves = Vec::new();
    for mut curve in group(points, label) {
        curve.points.sort_by_key(|point| axis.value(point));
        if curve.points.is_sorted_by(|a, b| axis.value(a) < axis.value(b)) {
            curves.push(curve);
        } else {
            curves.extend(by_tuning(curve));
        }
    }
    (curves, shared.join(", "))
}

fn by_tuning(curve: Curve) -> Vec<Curve> {
    let values = |point: &Point| -> Vec<String> {
        point.setup().tuning.to_string().split(' ').map(String::from).collect()
    };
    let mut shared = values(curve.points[0]);
    curve.points.iter().map(|p| values(p)).for_each(|own| shared.retain(|v| own.contains(v)));
    group(curve.points, |point| {
        let own = values(point).into_iter().filter(|value| !shared.contains(value));
        own.fold(curve.label.clone(), |label, value| format!("{label} {value}"))
    })
}

/// A curve for each label, in the order in which they first appear.
fn group<'a>(
    points: impl IntoIterator<Item = &'a Point>,
    label: impl Fn(&Point) -> String,
) -> Vec<Curve<'a>> {
    let (mut curves, mut places) = (Vec::new(), HashMap::new());
    for point in points {
        let place = *places.entry(label(point)).or_insert_with_key(|label| {
            curves.push(Curve { label: label.clone(), points: Vec::new() });
            curves.len() - 1
        });
        curves[place].points.push(point);
    }
    curves
}
