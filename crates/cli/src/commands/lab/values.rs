//! The values that the lab's flags take.

use codekem_lab::Affine;
use codekem_lab::internal::MAX_TRIALS;
use std::str::FromStr;

/// The most points in one job.
pub const MAX_POINTS: usize = 10_000;

/// Distinct values of r or t, in the order given.
#[derive(Clone)]
pub struct Sweep(pub Vec<usize>);

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for part in text.split(',') {
            let (first, last, step): (usize, usize, usize) = match part.split_once("..") {
                Some((first, rest)) => {
                    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
                    (number(first)?, number(last)?, number(step)?)
                }
                None => (number(part)?, number(part)?, 1),
            };
            if first > last || step == 0 {
                return Err("a range runs upwards, in steps of at least 1".into());
            }
            values.extend((first..=last).step_by(step).take(MAX_POINTS + 1));
            if values.len() > MAX_POINTS {
                return Err(format!("a sweep has at most {MAX_POINTS} values"));
            }
        }
        match (1..values.len()).find(|&i| values[..i].contains(&values[i])) {
            Some(i) => Err(format!("{} occurs twice", values[i])),
            None => Ok(Self(values)),
        }
    }
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| format!("{text:?} is not a number that fits here"))
}

/// A trial's number, which may have an exponent. Floating point is exact up to the limit.
pub fn trial(text: &str) -> Result<u64, String> {
    let value: f64 = number(text)?;
    let fits = value.fract() == 0.0 && (0.0..=MAX_TRIALS as f64).contains(&value);
    fits.then_some(value as u64).ok_or(format!("it must be a whole number up to {MAX_TRIALS:e}"))
}

pub fn trials(text: &str) -> Result<u64, String> {
    Some(trial(text)?).filter(|&count| count > 0).ok_or("it must be at least 1".into())
}

pub fn affine(text: &str) -> Result<Affine, String> {
    let [slope, intercept, floor] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("it takes three numbers, such as 0.006,17,24".into());
    };
    Ok(Affine { slope: number(slope)?, intercept: number(intercept)?, floor: number(floor)? })
}
