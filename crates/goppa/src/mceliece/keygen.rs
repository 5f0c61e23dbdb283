//! SeededKeyGen (§8.3).

use super::keys::SecretKey;
use super::params::MAX_T;
use super::{Params, Seed, specialise};
use crate::parity_check::{self, Pivots};
use crate::seeded::{self, Drawn};
use codekem_arch::{Backend, Lanes, Scratch, ct, scrubbed, wipe};
use codekem_math::permutation;

const STACK: usize = 16 << 10;

pub(super) const fn scratch_blocks(params: &Params) -> usize {
    const fn max(a: usize, b: usize) -> usize {
        if a > b { a } else { b }
    }
    let q = 1 << params.m;
    let matrix = parity_check::scratch_blocks(params.rows(), params.n);
    let steps = max(seeded::scratch_blocks(params.m, params.t), matrix);
    Scratch::blocks_for::<u16>(q) + Scratch::blocks_for::<u16>(params.n) + steps
}

/// Writes the key pair of `seed`, and leaves `scratch` wiped.
pub fn generate(
    backend: Backend,
    params: &Params,
    seed: &Seed,
    public_key: &mut [u8],
    secret_key: &mut [u8],
    scratch: &mut [u8],
) {
    assert_eq!(public_key.len(), params.public_key_len());
    assert_eq!(secret_key.len(), params.secret_key_len());
    let scratch = &mut scratch[..params.scratch_len()];
    scrubbed::<STACK, _>(|| {
        let mut delta = *seed;
        let mut try_once = || {
            specialise!(backend, params, |l, M| {
                attempt::<_, M>(
                    l,
                    params,
                    &mut delta,
                    public_key,
                    secret_key,
                    Scratch::new(scratch),
                )
            })
        };
        while try_once().is_none() {}
    });
    wipe(scratch);
    ct::declassify(public_key);
}

/// One pass through the algorithm, which leaves the next seed in `delta`.
///
/// Whether and where a pass fails is public. The next starts from a fresh output of SHAKE256,
/// so that says nothing about the key which is kept.
fn attempt<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    delta: &mut Seed,
    public_key: &mut [u8],
    secret_key: &mut [u8],
    mut scratch: Scratch,
) -> Option<()> {
    let key = SecretKey::place(params, secret_key);
    let order: &mut [u16] = scratch.take(1 << M);
    let support: &mut [u16] = scratch.take(params.n);

    // Steps 1 to 6: the code.
    key.delta.copy_from_slice(delta);
    let g = &mut [0; MAX_T + 1][..=params.t];
    let drawn = Drawn { s: key.s, order, support, g };
    seeded::draw::<L, M>(l, params.extension, delta, drawn, scratch.lend())?;

    // Step 7: MatGen.
    let (matrix, selection) = if params.semi_systematic {
        let (matrix, pivots) =
            parity_check::semi_systematic::<L, M>(l, g, support, scratch.lend())?;
        pivots.swap(order);
        (matrix, pivots.selection())
    } else {
        (parity_check::systematic::<L, M>(l, g, support, scratch.lend())?, Pivots::UNMOVED)
    };

    // Step 9: both keys as bytes.
    matrix.write_columns(l, params.rows(), params.columns(), public_key);
    key.selection.copy_from_slice(&selection.to_le_bytes());
    for (bytes, coefficient) in key.g.as_chunks_mut().0.iter_mut().zip(g) {
        *bytes = coefficient.to_le_bytes();
    }
    permutation::control_bits(l, order, key.control, scratch);
    Some(())
}
