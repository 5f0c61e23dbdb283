//! The rows of a page's tables.

use anyhow::{Context, Result, bail};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A row's cells as plain text, each with the heading of its column.
pub struct Row(Vec<(String, String)>);

impl Row {
    pub fn name(&self) -> &str {
        &self.0[0].1
    }

    /// The cell under `heading`, unless the table has no such column or the cell is empty.
    pub fn cell(&self, heading: &str) -> Option<&str> {
        let (_, cell) = self.0.iter().find(|(name, _)| name == heading)?;
        (!cell.is_empty()).then_some(cell)
    }

    /// The same as a number, which a logarithmic axis needs to be positive.
    pub fn number(&self, heading: &str) -> Result<f64> {
        let number = self.cell(heading).and_then(|cell| cell.replace(',', "").parse().ok());
        let number = number.filter(|number: &f64| number.is_finite() && *number > 0.0);
        number.with_context(|| format!("{} has no positive number under {heading}", self.name()))
    }
}

pub fn rows(page: &str) -> Vec<Row> {
    let (mut rows, mut headings, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let mut text = String::new();
    for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::TableCell) => text.clear(),
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::TableCell) => cells.push(text.clone()),
            Event::End(TagEnd::TableHead) => headings = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                rows.push(Row(headings.iter().cloned().zip(cells.drain(..)).collect()))
            }
            _ => (),
        }
    }
    rows
}

/// The number under `heading`, in the only row that has that column and a cell `name`.
pub fn find(rows: &[Row], name: &str, heading: &str) -> Result<f64> {
    let is_named = |row: &&Row| row.0.iter().any(|(_, cell)| cell == name);
    match Vec::from_iter(rows.iter().filter(is_named).filter(|row| row.cell(heading).is_some()))[..]
    {
        [row] => row.number(heading),
        ref found => bail!("{} rows named {name} have a figure under {heading}", found.len()),
    }
}

#[test]
fn a_figure_is_found_only_where_it_stands_once() {
    let rows = rows(
        "| Name | `ours` | Theirs |\n|-|-|-|\n| `a` | 1,234.5 | |\n| b | 1 | 4 KiB |\n| b | 2 | |",
    );
    assert_eq!(find(&rows, "a", "ours").unwrap(), 1234.5);
    for (name, heading) in [("a", "Theirs"), ("b", "Theirs"), ("b", "ours"), ("c", "ours")] {
        assert!(find(&rows, name, heading).is_err(), "{name}, {heading}");
    }
}
