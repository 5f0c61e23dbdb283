//! Vectors of a fixed weight, in a fixed time (§2.4).

use codekem_arch::{Backend, dispatch};
use codekem_math::sample::distinct_positions;
use codekem_math::sponge::Sponge;

/// SHAKE256-Stream: the pseudorandom bytes of a seed.
pub fn stream(seed: &[u8]) -> Sponge {
    let mut stream = Sponge::SHAKE256;
    stream.hash(&[seed], &mut []);
    stream
}

/// Algorithm 3, WSHAKE256-PRF: fills `positions` with distinct numbers below `len`. No branch or
/// address depends on the stream.
pub fn positions(backend: Backend, stream: &mut Sponge, len: usize, positions: &mut [u32]) {
    // Line 2: wt numbers of 32 bits, lowest byte first. The first is for i = wt − 1.
    stream.hash(&[], bytemuck::cast_slice_mut(positions));
    positions.reverse();
    positions.iter_mut().for_each(|number| *number = u32::from_le(*number));

    // Lines 3 to 5: position i is i + ⌊(len − i)·sᵢ / 2³²⌋, or i if that is taken.
    dispatch!(backend, |l| distinct_positions::<_, 1>(l, len, positions));
}
