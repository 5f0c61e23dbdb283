//! What sets one experiment apart from another.

use crate::Error;
use codekem_mdpc::research;
use std::fmt;

/// The parameters of a QC-MDPC code, and the weight of its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Params(pub(crate) research::Params);

impl Params {
    /// A code of `n0` blocks of `r` bits, whose checks have weight `w`, with `t` errors. The
    /// error says why there is no such code, or which limit it passes.
    pub fn new(n0: usize, r: usize, w: usize, t: usize) -> Result<Self, Error> {
        research::Params::new(n0, r, w, t).map(Self).map_err(Error::Parameters)
    }

    /// The number of circulant blocks.
    pub fn n0(self) -> usize {
        self.0.n0()
    }

    /// The bits in a block, and in a syndrome.
    pub fn r(self) -> usize {
        self.0.r()
    }

    /// The weight of a parity check.
    pub fn w(self) -> usize {
        self.0.w()
    }

    /// The weight of an error.
    pub fn t(self) -> usize {
        self.0.t()
    }
}

impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "n0={} r={} w={} t={}", self.n0(), self.r(), self.w(), self.t())
    }
}

/// A built-in decoder's parameters. Each that is absent takes the decoder's default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The threshold of each pass. The last one serves all later passes.
    pub thresholds: Option<Vec<u32>>,
    /// δ, how far the threshold is below the largest counter.
    pub delta: Option<u32>,
    /// The most passes in one attempt.
    pub passes: Option<u32>,
    /// The most attempts, each with its thresholds raised by one.
    pub attempts: Option<u32>,
    /// A threshold that follows the syndrome's weight.
    pub affine: Option<Affine>,
}

/// The threshold max(floor, ⌊slope·S + intercept⌋) for a syndrome of weight S. Slope and
/// intercept are rounded to eight decimal places; the rest is exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// The rise for each unsatisfied check.
    pub slope: f64,
    /// The line's value at a zero syndrome.
    pub intercept: f64,
    /// The least threshold.
    pub floor: u32,
}

/// Shows the values that are present, as `name=value`.
impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |list: &Vec<u32>| list.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        let values = [
            self.thresholds.as_ref().map(|thresholds| format!("thresholds={}", list(thresholds))),
            self.delta.map(|delta| format!("delta={delta}")),
            self.passes.map(|passes| format!("passes={passes}")),
            self.attempts.map(|attempts| format!("attempts={attempts}")),
            self.affine.map(|a| format!("affine={},{},{}", a.slope, a.intercept, a.floor)),
        ];
        f.write_str(&values.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// All that the outcome of a trial depends on, besides its number.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The decoder's name.
    pub decoder: String,
    /// The code, and the weight of the errors.
    pub params: Params,
    /// The values in force, defaults included.
    pub tuning: Tuning,
    /// The seed of the keys and errors.
    pub seed: u64,
}

impl Setup {
    pub(crate) fn check_same(&self, other: &Self) -> Result<(), Error> {
        let differ = |what, ours: &dyn fmt::Display, theirs: &dyn fmt::Display| {
            Err(Error::Mismatch(format!("{what}: {ours} against {theirs}")))
        };
        if self.decoder != other.decoder {
            differ("the decoder", &self.decoder, &other.decoder)
        } else if self.params != other.params {
            differ("the parameters", &self.params, &other.params)
        } else if self.tuning != other.tuning {
            differ("the tuning", &self.tuning, &other.tuning)
        } else if self.seed != other.seed {
            differ("the seed", &self.seed, &other.seed)
        } else {
            Ok(())
        }
    }
}

/// Names end up on terminals, so they hold no control characters.
pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    let is_sound = (1..=64).contains(&name.chars().count()) && !name.contains(char::is_control);
    is_sound.then_some(()).ok_or(Error::Parameters("a name takes 1 to 64 printable characters"))
}
