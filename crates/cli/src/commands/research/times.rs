//! `--times`: how long each step of an operation takes.

use crate::shared::streams::note;
use crate::shared::table::table;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

/// Each step's total, in the order in which the steps first ended.
pub struct Times {
    steps: RefCell<Vec<(&'static str, Duration)>>,
    start: Cell<Instant>,
}

impl Times {
    pub fn new() -> Self {
        Self { steps: RefCell::default(), start: Cell::new(Instant::now()) }
    }

    /// Leaves out the time since the last step, which went on files.
    pub fn resume(&self) {
        self.start.set(Instant::now());
    }

    /// Ends a step.
    pub fn lap(&self, step: &'static str) {
        let (time, mut steps) = (self.start.get().elapsed(), self.steps.borrow_mut());
        match steps.iter_mut().find(|(name, _)| *name == step) {
            Some((_, total)) => *total += time,
            None => steps.push((step, time)),
        }
        self.resume();
    }

    pub fn print_if(&self, wanted: bool) {
        if wanted {
            let steps = self.steps.borrow();
            let total = ("total", steps.iter().map(|(_, time)| time).sum());
            let row = |&(step, time): &(&str, Duration)| {
                [step.into(), format!("{:.3}", time.as_secs_f64() * 1e3)]
            };
            note(table(["step", "ms"], steps.iter().chain([&total]).map(row).collect()).trim_end());
        }
    }
}
