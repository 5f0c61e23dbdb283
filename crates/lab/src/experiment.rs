//! A decoder, a code and a seed.

use crate::ranges::MAX_TRIALS;
use crate::trial::Trial;
use crate::{Error, Setup};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// Decodes a trial. It gives the number of iterations, unless the decoder failed.
pub type Judge = Box<dyn FnMut(&Trial) -> Option<u32>>;

/// A numbered series of trials, each with a fresh key and an error of weight exactly t.
#[derive(Clone)]
pub struct Experiment {
    setup: Setup,
    new_judge: Arc<dyn Fn() -> Judge + Send + Sync>,
}

/// One trial in full.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The positions in the first column of each block, in rising order.
    pub key: Vec<Vec<u32>>,
    /// The positions of the errors, in rising order. Bit j of block i is position i·r + j.
    pub error: Vec<u32>,
    /// The number of iterations, unless the decoder failed.
    pub iterations: Option<u32>,
}

impl Experiment {
    pub(crate) fn with(setup: Setup, new: impl Fn() -> Judge + Send + Sync + 'static) -> Self {
        Self { setup, new_judge: Arc::new(new) }
    }

    /// What the experiment is, with the tuning in force.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Runs one trial, and shows it.
    pub fn replay(&self, trial: u64) -> Result<Replay, Error> {
        if trial >= MAX_TRIALS {
            return Err(Error::Trials);
        }
        let mut bench = self.bench();
        let iterations = bench.outcome(trial)?;
        let Trial { key, mut error, .. } = bench.trial;
        let mut key: Vec<_> = key.chunks(self.setup.params.0.d()).map(<[u32]>::to_vec).collect();
        key.iter_mut().chain([&mut error]).for_each(|list| list.sort_unstable());
        Ok(Replay { key, error, iterations })
    }

    pub(crate) fn bench(&self) -> Bench<'_> {
        let trial = Trial::new(self.setup.params.0, self.setup.seed);
        Bench { experiment: self, trial, judge: None }
    }
}

impl fmt::Debug for Experiment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Experiment").field(&self.setup).finish()
    }
}

/// What one thread needs to run trials.
pub struct Bench<'a> {
    experiment: &'a Experiment,
    trial: Trial,
    /// Made in the first trial, where a panic in a user's `clone` is caught like any other.
    judge: Option<Judge>,
}

impl Bench<'_> {
    pub fn outcome(&mut self, number: u64) -> Result<Option<u32>, Error> {
        self.trial.draw(number);
        let decode = || self.judge.get_or_insert_with(&*self.experiment.new_judge)(&self.trial);
        catch_unwind(AssertUnwindSafe(decode)).map_err(|_| Error::Panic(number))
    }
}
