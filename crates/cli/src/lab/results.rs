//! Files of results, which hold a line of JSON for each point.

use super::args::{Keep, Results};
use crate::args::Usage;
use crate::streams::{self, Input, cannot_write, is_standard};
use anyhow::{Context, Result, ensure};
use codekem_files::Output;
use codekem_lab::Point;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

/// Room for a point with 400,000 separate ranges.
const MAX_LINE_MIB: u64 = 16;

/// Reads the files, and merges their points into one for each experiment.
pub fn read(from: &Results) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    for path in &from.files {
        let Input { name, file } = Input::open(path)?;
        ensure!(!file.is_terminal(), Usage("name the files of results, or pipe them in"));
        let before = points.len();
        // Windows' editors and shells add a byte-order mark, or write UTF-16.
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
        let mut reader = BufReader::new(text);
        for number in 1_u64.. {
            let mut line = Vec::new();
            let read = reader.by_ref().take(MAX_LINE_MIB << 20).read_until(b'\n', &mut line);
            if read.with_context(|| format!("cannot read {name}"))? == 0 {
                break;
            }
            points.extend(parse(&line).with_context(|| format!("{name}, line {number}"))?);
        }
        // A run that died before its first point leaves such a file.
        ensure!(points.len() > before, "{name} holds no results");
    }
    Ok(codekem_lab::merge(points)?)
}

fn parse(line: &[u8]) -> Result<Option<Point>> {
    ensure!((line.len() as u64) < MAX_LINE_MIB << 20, "it is longer than {MAX_LINE_MIB} MiB");
    let line = str::from_utf8(line).context("it is not text")?;
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Ok(None);
    }
    ensure!(line.starts_with('{'), "it is not JSON; results come from `lab dfr --json` or `-o`");
    Ok(Some(Point::from_json(line)?))
}

/// The file of `-o`. It is opened before the work, so that a bad path costs none.
pub struct Kept<'a>(Option<(&'a Path, Output)>);

impl<'a> Kept<'a> {
    pub fn create(keep: &'a Keep) -> Result<Self> {
        let Some(path) = &keep.output else { return Ok(Self(None)) };
        ensure!(!is_standard(path), Usage("-o takes a file's name here"));
        Ok(Self(Some((path, streams::create(path)?))))
    }

    pub fn write(self, points: &[Point]) -> Result<()> {
        let Some((path, mut output)) = self.0 else { return Ok(()) };
        let text: String = points.iter().map(|point| point.to_json() + "\n").collect();
        output.write_all(text.as_bytes()).with_context(|| cannot_write(path))?;
        streams::commit(output, path)
    }
}
