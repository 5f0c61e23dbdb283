//! Finds where a short key was mistyped, from its checksum. It never corrects one.
//!
//! Each search tries every place and every digit, and only its outcome steers a branch.

use super::bech32::Checksum;

/// Secret keys are shorter than this. Nobody types a longer one.
pub const MAX_DIGITS: usize = 200;

/// Positions count digits from 0.
#[derive(Debug, PartialEq)]
pub enum Typo {
    Wrong(usize),
    TwoWrong(usize, usize),
    Extra(usize),
    MissingBefore(usize),
}

/// `start` is the checksum of the key's prefix.
pub fn locate(start: Checksum, digits: &[u8]) -> Option<Typo> {
    let (len, syndrome) = (digits.len(), start.after(digits).syndrome());
    let errors = single_errors(len);
    let wrong = || errors.iter().find(|error| error.1 == syndrome).map(|it| Typo::Wrong(it.0));
    let is_valid = |before: usize, between: &[u8], after: usize| {
        start.after(&digits[..before]).after(between).after(&digits[after..]).syndrome() == 0
    };
    let extra = || (0..len).find(|&at| is_valid(at, &[], at + 1)).map(Typo::Extra);
    let missing = || {
        let lacks_one = |&at: &usize| (0..32).any(|digit| is_valid(at, &[digit], at));
        (0..=len).find(lacks_one).map(Typo::MissingBefore)
    };
    // The checksum is linear, so the syndromes of two errors add up.
    let two_wrong = || {
        errors.iter().enumerate().find_map(|(index, &(first, one))| {
            let other = errors[index..].iter().find(|other| one ^ other.1 == syndrome)?;
            Some(Typo::TwoWrong(first, other.0))
        })
    };
    wrong().or_else(extra).or_else(missing).or_else(two_wrong)
}

/// The position and the syndrome of each way to get one of `len` digits wrong.
fn single_errors(len: usize) -> Vec<(usize, u32)> {
    let syndrome = |at: usize, error: u32| Checksum(error).after(&[0; MAX_DIGITS][at + 1..len]).0;
    (0..len).flat_map(|at| (1..32).map(move |error| (at, syndrome(at, error)))).collect()
}

#[test]
fn every_slip_is_found_where_it_was_made() {
    use super::bech32::{digits, encode};
    let bytes: Vec<u8> = (0..44_u8).map(|i| i.wrapping_mul(167) ^ 90).collect();
    let good = digits(&encode("a1", &bytes)[2..]).unwrap().to_vec();
    let locate = |digits: &[u8]| locate(Checksum::of_prefix("a1"), digits).unwrap();
    for at in (1..good.len() - 1).filter(|&at| good[at - 1] != good[at]) {
        let mut typed = good.clone();
        typed[at] ^= 1 + at as u8 % 31;
        assert_eq!(locate(&typed), Typo::Wrong(at));
        let mut typed = good.clone();
        typed.swap(at - 1, at);
        assert_eq!(locate(&typed), Typo::TwoWrong(at - 1, at));
        assert_eq!(locate(&[&good[..at], &good[at + 1..]].concat()), Typo::MissingBefore(at));
        assert_eq!(locate(&[&good[..=at], &good[at..]].concat()), Typo::Extra(at));
    }
}
