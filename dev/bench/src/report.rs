//! From medians to speed-ups and tables.

use std::fmt::{self, Write};

/// The name of a time that is shown beside ours, but is of another scheme and so has no speed-up.
const YARDSTICK: &str = "ML-KEM-768";

/// The median time of one operation on one scheme, in seconds, for each implementation. Ours is first.
pub struct Row {
    pub scheme: &'static str,
    pub operation: &'static str,
    pub medians: Vec<(&'static str, f64)>,
}

impl Row {
    /// The time of the fastest of `names`, if any of them ran.
    pub fn fastest(&self, names: &[&str]) -> Option<f64> {
        let times = self.medians.iter().filter(|(name, _)| names.contains(name));
        times.map(|&(_, time)| time).reduce(f64::min)
    }

    /// Puts the fastest of `libraries` in place of them all, as the yardstick.
    pub fn with_yardstick(mut self, libraries: &[&str]) -> Self {
        let yardstick = self.fastest(libraries).map(|time| (YARDSTICK, time));
        self.medians.retain(|(name, _)| !libraries.contains(name));
        self.medians.extend(yardstick);
        self
    }

    /// The time of the fastest of `rivals` over ours.
    fn speedup(&self, rivals: &[&str]) -> f64 {
        self.fastest(rivals).unwrap_or(f64::INFINITY) / self.medians[0].1
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:17} {:15}", self.scheme, self.operation)?;
        self.medians.iter().try_for_each(|(name, time)| write!(f, " {name} {:.1} µs ", time * 1e6))
    }
}

pub struct Report {
    pub group: &'static str,
    pub peers: &'static [&'static str],
    pub rows: Vec<Row>,
}

impl Report {
    /// For each operation: the speed-up, the least of any scheme, and that over each other rival.
    pub fn figures(&self) -> String {
        let mut text = String::new();
        for operation in self.operations() {
            for (figure, value) in self.summary(operation) {
                let _ = writeln!(text, "{}.{operation}.{figure} {value:.2}", self.group);
            }
        }
        text
    }

    /// The same figures as a table, then every median.
    pub fn markdown(&self) -> String {
        let figures = self
            .summary(self.rows[0].operation)
            .into_iter()
            .map(|(figure, _)| format!("`{figure}`"));
        let summaries = self.operations().map(|operation| {
            let values =
                self.summary(operation).into_iter().map(|(_, value)| format!("{value:.2}"));
            (format!("`{}.{operation}`", self.group), values.collect())
        });
        let names = self.rows[0].medians.iter().map(|(name, _)| name.to_string());
        let medians = self.rows.iter().map(|row| {
            let times = row.medians.iter().map(|(_, time)| microseconds(*time));
            (format!("`{}` {}", row.scheme, row.operation), times.collect())
        });
        table("Operation", figures.collect(), summaries)
            + "\n"
            + &table("Median, µs", names.collect(), medians)
    }

    fn operations(&self) -> impl Iterator<Item = &'static str> {
        self.rows.iter().filter(|row| row.scheme == self.rows[0].scheme).map(|row| row.operation)
    }

    fn summary(&self, operation: &str) -> Vec<(String, f64)> {
        let rows: Vec<_> = self.rows.iter().filter(|row| row.operation == operation).collect();
        let mean = |rivals: &[&str]| geometric_mean(rows.iter().map(|row| row.speedup(rivals)));
        let least = rows.iter().map(|row| row.speedup(self.peers)).fold(f64::INFINITY, f64::min);
        let mut figures = Vec::new();
        if rows[0].medians.iter().any(|(name, _)| self.peers.contains(name)) {
            figures.extend([("speedup".into(), mean(self.peers)), ("least-speedup".into(), least)]);
        }
        let is_other = |name| name != YARDSTICK && !self.peers.contains(&name);
        let others = rows[0].medians[1..].iter().filter(|(name, _)| is_other(name));
        figures.extend(others.map(|&(name, _)| (format!("{name}-speedup"), mean(&[name]))));
        figures
    }
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

pub fn microseconds(seconds: f64) -> String {
    let time = seconds * 1e6;
    format!("{time:.*}", usize::from(time < 1000.0))
}

pub fn table(
    corner: &str,
    columns: Vec<String>,
    rows: impl Iterator<Item = (String, Vec<String>)>,
) -> String {
    let mut text =
        format!("| {corner} | {} |\n|---|{}\n", columns.join(" | "), "--:|".repeat(columns.len()));
    for (label, cells) in rows {
        let _ = writeln!(text, "| {label} | {} |", cells.join(" | "));
    }
    text
}

#[test]
fn a_speedup_is_the_geometric_mean_over_the_fastest_peer() {
    let row = |scheme, [ours, a, b, extra]: [f64; 4]| {
        let medians = vec![("codekem", ours), ("a", a), ("b", b), ("extra", extra)];
        Row { scheme, operation: "encap", medians }
    };
    let rows = vec![row("small", [1.0, 2.0, 5.0, 1.0]), row("large", [2.0, 90.0, 16.0, 18.0])];
    assert_eq!(
        Report { group: "g", peers: &["a", "b"], rows }.figures(),
        "g.encap.speedup 4.00\ng.encap.least-speedup 2.00\ng.encap.extra-speedup 3.00\n"
    );
}

#[test]
fn there_is_no_speedup_over_a_missing_peer() {
    let rows = vec![Row { scheme: "small", operation: "encap", medians: vec![("codekem", 1.0)] }];
    assert_eq!(Report { group: "g", peers: &["a"], rows }.figures(), "");
}

#[test]
fn the_yardstick_is_the_fastest_library_and_gives_no_figure() {
    let medians = vec![("codekem", 4e-6), ("a", 8e-6), ("x", 3e-6), ("y", 2e-6)];
    let rows =
        vec![Row { scheme: "small", operation: "encap", medians }.with_yardstick(&["x", "y"])];
    let report = Report { group: "g", peers: &["a"], rows };
    assert_eq!(report.figures(), "g.encap.speedup 2.00\ng.encap.least-speedup 2.00\n");
    let medians = "| a | ML-KEM-768 |\n|---|--:|--:|--:|\n| `small` encap | 4.0 | 8.0 | 2.0 |\n";
    assert!(report.markdown().ends_with(medians));
}
