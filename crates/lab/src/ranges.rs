//! Sets of trials.

use crate::Error;
use std::ops::Range;

/// Trials are numbered below this, so that every reader of JSON keeps their numbers exact.
pub const MAX_TRIALS: u64 = 1_000_000_000_000_000;

pub fn check(trials: &Range<u64>) -> Result<(), Error> {
    (trials.start <= trials.end && trials.end <= MAX_TRIALS).then_some(()).ok_or(Error::Trials)
}

/// Ranges in rising order, of which none is empty and no two touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranges(Vec<Range<u64>>);

impl Ranges {
    /// Joins ranges that must not overlap.
    pub fn new(ranges: impl IntoIterator<Item = Range<u64>>) -> Result<Self, Error> {
        let mut ranges: Vec<_> = ranges.into_iter().collect();
        ranges.iter().try_for_each(check)?;
        ranges.sort_by_key(|range| range.start);
        let mut joined: Vec<Range<u64>> = Vec::new();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            match joined.last_mut() {
                Some(last) if range.start < last.end => return Err(Error::Overlap(range.start)),
                Some(last) if range.start == last.end => last.end = range.end,
                _ => joined.push(range),
            }
        }
        Ok(Self(joined))
    }

    pub fn as_slice(&self) -> &[Range<u64>] {
        &self.0
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    pub fn contains(&self, trial: u64) -> bool {
        self.0.iter().any(|range| range.contains(&trial))
    }

    /// The parts of `wanted` that are not here.
    pub fn gaps(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.0.iter().map(|range| range.end));
        let ends = self.0.iter().map(|range| range.start).chain([u64::MAX]);
        let gaps = starts.zip(ends).map(|(from, to)| from.max(wanted.start)..to.min(wanted.end));
        gaps.filter(|gap| !gap.is_empty()).collect()
    }
}
