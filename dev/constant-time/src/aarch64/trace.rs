//! Different secrets must give the same instructions and addresses, on every AArch64 back end.

use crate::compare::{check_exchange, check_keygen, find_planted, first_draw_seeds};
use crate::planted;
use crate::tracer::Watch;
use anyhow::Result;
use codekem::Scheme;
use codekem::family::Sample;
use codekem_arch::{Backend, Lanes, Vector, dispatch};
use std::hint::black_box;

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
        for scheme in Scheme::sample(Sample::Path) {
            check_keygen(scheme, Watch::Everything, first_draw_seeds(scheme))?;
            check_exchange(scheme, Watch::Everything)?;
        }
    }
    Ok(())
}
