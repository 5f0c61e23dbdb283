//! Vectors of a fixed weight, in a fixed time.

use codekem_arch::{Backend, dispatch};
use codekem_math::sample::distinct_positions;
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// The pseudorandom bytes of a seed.
pub fn stream(seed: &[u8]) -> impl XofReader + use<> {
    Shake256::default().chain(seed).finalize_xof()
}

/// Algorithm 3: distinct positions below `n`. The stream's first number goes to the last.
pub fn positions(backend: Backend, stream: &mut impl XofReader, n: usize, positions: &mut [u32]) {
    stream.read(bytemuck::cast_slice_mut(positions));
    positions.reverse();
    positions.iter_mut().for_each(|number| *number = u32::from_le(*number));
    dispatch!(backend, |l| distinct_positions::<_, 1>(l, n, positions));
}
