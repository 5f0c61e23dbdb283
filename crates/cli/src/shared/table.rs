//! Tables for a terminal.

/// Lines up the first column on the left and the others on the right.
pub fn table<const N: usize>(titles: [&str; N], mut rows: Vec<[String; N]>) -> String {
    rows.insert(0, titles.map(String::from));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; N]| {
        let rest = (1..N).map(|column| format!("  {:>1$}", row[column], widths[column]));
        format!("{:1$}{2}\n", row[0], widths[0], rest.collect::<String>())
    };
    rows.iter().map(line).collect()
}
