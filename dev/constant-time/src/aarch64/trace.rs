//! Different secrets must give the same instructions and addresses, on every AArch64 back end.

use crate::compare::{check_exchange, check_keygen, find_planted};
use crate::planted;
use crate::tracer::Watch;
use anyhow::Result;
use codekem_arch::{Backend, Lanes, Vector, dispatch};
use std::hint::black_box;

/// Each family, and Classic McEliece in each field. Rejections are public, so each has two seeds
/// whose keys are made without one.
const SCHEMES: &[(&str, [u8; 2])] = &[
    ("hqc-1", [3, 5]),
    ("bike-1", [1, 2]),
    ("mceliece348864pcf", [1, 2]),
    ("mceliece460896f", [1, 2]),
];

/// QEMU emulates vector loads apart from the others, so they get a leak of their own.
const VECTOR_ADDRESS: (&str, planted::Leak) = ("address of a vector", |secret| {
    static TABLE: [u8; 288] = [1; 288];
    let (table, start) = (black_box(&TABLE), usize::from(*secret));
    black_box(dispatch!(Backend::current(), |l| l.load_at(table, start).opaque().block()));
});

pub fn check() -> Result<()> {
    for leak in [planted::BRANCH, planted::ADDRESS, VECTOR_ADDRESS] {
        find_planted(Watch::Everything, leak)?;
    }
    for backend in Backend::available() {
        backend.choose();
        for &(name, seeds) in SCHEMES {
            check_keygen(name.parse()?, Watch::Everything, seeds)?;
            check_exchange(name.parse()?, Watch::Everything)?;
        }
    }
    Ok(())
}
