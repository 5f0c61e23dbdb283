//! The command line of `lab`.

use super::values::{self, Sweep};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use clap::{Args, Subcommand, ValueEnum};
use codekem_lab::Affine;
use codekem_lab::internal::MAX_THREADS;
use std::path::PathBuf;

const DFR_EXAMPLE: &str = "\
A SWEEP is a number, a range with both ends (84..90), a range with a step (4000..5000:250), or
several of those with commas between.

Example:
  codekem lab dfr --n0 2 --r 4800 --w 90 --t 84..90 --decoder D --trials 100000 --seed 1 --json";

#[derive(Subcommand)]
pub enum Lab {
    /// Measure decoders' failure rates and iterations
    #[command(after_help = DFR_EXAMPLE)]
    Dfr(Dfr),
    /// Show one trial: its key, its error and its outcome
    Replay(Replay),
    /// Add up results of ranges of trials that ran apart
    Merge {
        #[command(flatten)]
        from: Results,
        #[command(flatten)]
        report: Report,
    },
    /// Draw failure rates against t or r, as SVG
    Plot(Plot),
    /// Measure Table 5 of Heyse, von Maurich and Güneysu, beside the published figures
    Table(Table),
}

#[derive(Args)]
pub struct Dfr {
    #[command(flatten)]
    pub experiments: Experiments,
    /// How many trials at each point, such as 100000 or 1e5
    #[arg(long, value_name = "N", value_parser = values::trials, default_value_t = 10_000)]
    pub trials: u64,
    /// The number of the first trial, for a range that runs apart from others
    #[arg(long, value_name = "I", value_parser = values::trial, default_value_t = 0)]
    pub first_trial: u64,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    pub experiments: Experiments,
    /// The trial's number
    #[arg(long, value_name = "I", value_parser = values::trial)]
    pub trial: u64,
    /// Print JSON lines
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Plot {
    #[command(flatten)]
    pub from: Results,
    /// What runs along the bottom [default: whichever takes more values]
    #[arg(long, value_name = "AXIS")]
    pub against: Option<Axis>,
    /// Write to OUT, which is replaced only on success [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Axis {
    T,
    R,
}

#[derive(Args)]
pub struct Table {
    /// How many trials in each cell, such as 100000 or 1e5
    #[arg(long, value_name = "N", value_parser = values::trials, default_value_t = 20_000)]
    pub trials: u64,
    /// The seed of the keys and errors
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub running: Running,
    /// Print Markdown
    #[arg(long)]
    pub markdown: bool,
    #[command(flatten)]
    pub keep: Keep,
}

#[derive(Args)]
pub struct Experiments {
    /// The number of circulant blocks
    #[arg(long, default_value_t = 2)]
    pub n0: usize,
    /// The bits in a block
    #[arg(long, value_name = "SWEEP")]
    pub r: Sweep,
    /// The weight of a parity check
    #[arg(long)]
    pub w: usize,
    /// The weight of the errors
    #[arg(long, value_name = "SWEEP")]
    pub t: Sweep,
    /// The decoders, with commas between
    #[arg(long, value_name = "NAME", required = true, value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(codekem_lab::decoders()))]
    pub decoder: Vec<String>,
    /// The seed of the keys and errors
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// The threshold of each pass, such as 28,26,24; the last repeats (B, D, F, Dec_A, Dec_B)
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = TUNING)]
    pub thresholds: Option<Vec<u32>>,
    /// How far the threshold is below the largest counter (A, C1, C2, E)
    #[arg(long, value_name = "N", help_heading = TUNING)]
    pub delta: Option<u32>,
    /// The most passes in one attempt
    #[arg(long, value_name = "N", help_heading = TUNING)]
    pub passes: Option<u32>,
    /// The most attempts, each with its thresholds raised by one (Dec_A, Dec_B)
    #[arg(long, value_name = "N", help_heading = TUNING)]
    pub attempts: Option<u32>,
    /// The threshold max(FLOOR, SLOPE * S + INTERCEPT) for a syndrome of weight S (BGF, CT)
    #[arg(long, value_name = "SLOPE,INTERCEPT,FLOOR", value_parser = values::affine)]
    #[arg(help_heading = TUNING)]
    pub affine: Option<Affine>,
}

const TUNING: &str = "Tuning, for those of the decoders that have the value";

#[derive(Args)]
pub struct Running {
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS as u64))]
    pub threads: Option<usize>,
    /// Save progress in FILE every second, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

#[derive(Args)]
pub struct Results {
    /// Files of JSON lines, or - for standard input
    #[arg(value_name = "RESULTS", default_value = "-")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Report {
    /// Print JSON lines instead of a table
    #[arg(long)]
    pub json: bool,
    /// Print CSV instead of a table
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    #[command(flatten)]
    pub keep: Keep,
}

#[derive(Args)]
pub struct Keep {
    /// Also write the results to OUT as JSON lines; it is replaced only on success
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}
