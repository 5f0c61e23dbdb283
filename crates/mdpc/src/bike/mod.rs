//! BIKE, revision 5.1 (§2 of its specification).
//!
//! Callers give buffers of the lengths in [`Params`]; any other length is a bug, and panics.

mod kem;
mod keys;
mod params;

pub use kem::{decapsulate, encapsulate};
pub use keys::{generate, has_clear_padding, is_secret_key, load_secret_key, public_key};
pub use params::Params;

use codekem_arch::{Backend, dispatch};
use codekem_math::sample;
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// The bytes in a seed, a message, σ and a shared secret: ℓ / 8.
const SECRET_LEN: usize = 32;

fn stream(seed: &[u8]) -> impl XofReader + use<> {
    Shake256::default().chain(seed).finalize_xof()
}

/// Algorithm 3. The stream's first number goes to the last position.
fn sample(backend: Backend, stream: &mut impl XofReader, n: usize, positions: &mut [u32]) {
    stream.read(bytemuck::cast_slice_mut(positions));
    positions.reverse();
    positions.iter_mut().for_each(|number| *number = u32::from_le(*number));
    dispatch!(backend, |l| sample::distinct_positions::<_, 1>(l, n, positions));
}
