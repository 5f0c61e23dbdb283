//! SeededKeyGen (§8.3).

use super::params::MAX_T;
use super::{Params, Seed, read_elements, shake, specialise};
use crate::irreducible;
use crate::parity_check::{self, Pivots};
use codekem_arch::{Backend, Lanes, Scratch, ct, scrubbed, wipe};
use codekem_math::{fft, permutation};
use shake::XofReader;

const STACK: usize = 16 << 10;

pub(super) const fn scratch_blocks(params: &Params) -> usize {
    const fn max(a: usize, b: usize) -> usize {
        if a > b { a } else { b }
    }
    let q = 1 << params.m;
    let ordering = Scratch::blocks_for::<u32>(q) + permutation::scratch_blocks(params.m);
    let matrix = parity_check::scratch_blocks(params.rows(), params.n);
    let steps = max(max(ordering, matrix), irreducible::scratch_blocks(params.t));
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
        while specialise!(backend, params, |l, M| {
            attempt::<_, M>(l, params, &mut delta, public_key, secret_key, Scratch::new(scratch))
        })
        .is_none()
        {}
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
    let [seed_at, selection_at, g_at, control_at, s_at] = params.secret_key_ranges();
    let order: &mut [u16] = scratch.take(1 << M);
    let support: &mut [u16] = scratch.take(params.n);

    // Steps 1 to 4: expand the seed, and order the field.
    secret_key[seed_at].copy_from_slice(delta);
    let mut stream = shake(64, &[delta]);
    let mut ordering = scratch.lend();
    let keys: &mut [[u8; 4]] = ordering.take(1 << M);
    let beta_bytes = &mut [0; 2 * MAX_T][..2 * params.t];
    for part in [&mut secret_key[s_at], keys.as_flattened_mut(), beta_bytes, delta] {
        stream.read(part);
    }
    permutation::sorting_order(l, keys, order, ordering).declassify().then_some(())?;

    // Step 5: the Goppa polynomial.
    let beta = &mut [0; MAX_T][..params.t];
    let g = &mut [0; MAX_T + 1][..=params.t];
    read_elements(M, beta_bytes, beta);
    irreducible::generate::<L, M>(l, params.extension, beta, g, scratch.lend())
        .declassify()
        .then_some(())?;

    // Steps 6 and 7: MatGen.
    for (alpha, &position) in support.iter_mut().zip(&*order) {
        *alpha = fft::element_at::<M>(position.into());
    }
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
    secret_key[selection_at].copy_from_slice(&selection.to_le_bytes());
    for (bytes, coefficient) in secret_key[g_at].as_chunks_mut().0.iter_mut().zip(g) {
        *bytes = coefficient.to_le_bytes();
    }
    permutation::control_bits(l, order, &mut secret_key[control_at], scratch);
    Some(())
}
