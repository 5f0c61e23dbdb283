//! Encap (§8.5) in a batch. Encode becomes a product of matrices, which reads the public key once.

use super::{LANES, STACK};
use crate::mceliece::bits::ErrorVector;
use crate::mceliece::fixed_weight::fixed_weight;
use crate::mceliece::hash::{self, WAYS};
use crate::mceliece::keys::{Ciphertext, PublicKey};
use crate::mceliece::params::{HASH_LEN, MAX_ROWS};
use crate::mceliece::{Error, Params, SessionKey};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Lanes, Scratch, dispatch, scrubbed};
use codekem_math::matrix::{add_selected, selection_blocks};
use codekem_math::transpose::{Square, transpose_square};
use rand_core::TryCryptoRng;

/// The most random bytes in one request.
const POOL_LEN: usize = 8 << 10;

/// The blocks that hold any ciphertext.
const CIPHERTEXT_BLOCKS: usize = Scratch::blocks_for::<u8>(MAX_ROWS / 8 + HASH_LEN);

/// The errors and the pool of random bytes, and then what [`encode_all`] takes.
pub(super) const fn scratch_blocks(params: &Params) -> usize {
    let kept = Scratch::blocks_for::<ErrorVector>(LANES) + Scratch::blocks_for::<u8>(POOL_LEN);
    kept + params.n.next_multiple_of(LANES) + selection_blocks(params.rows())
}

/// Gives `emit` the ciphertexts and session keys of `count` encapsulations, which read the same
/// stream of random bytes as single ones would. The caller wipes `scratch`.
pub fn encapsulate_batch<R: TryCryptoRng + ?Sized>(
    backend: Backend,
    params: &Params,
    public_key: &[u8],
    (rng, count): (&mut R, usize),
    scratch: &mut [u8],
    emit: &mut dyn FnMut(&[u8], &SessionKey),
) -> Result<(), Error> {
    let public_key = PublicKey::new(params, public_key);
    scrubbed::<STACK, _>(|| {
        let mut scratch = Scratch::new(scratch);
        let (errors, pool) = (scratch.take::<ErrorVector>(LANES), scratch.take(POOL_LEN));
        for done in (0..count).step_by(LANES) {
            // 1. e = FixedWeight()
            let errors = &mut errors[..LANES.min(count - done)];
            draw_errors(backend, params, rng, pool, errors)?;

            // 2. C₀ = Encode(e, T)
            let step = scratch.lend();
            let syndromes = dispatch!(backend, |l| encode_all(l, params, errors, public_key, step));

            confirm_and_hash_all(params, errors, syndromes, emit);
        }
        Ok(())
    })
}

/// FixedWeight for each of `errors`, with few requests of `rng`. Every error takes at least one
/// attempt, so a request can cover one for each that is missing, and no byte is left over.
fn draw_errors<R: TryCryptoRng + ?Sized>(
    backend: Backend,
    params: &Params,
    rng: &mut R,
    pool: &mut [u8],
    errors: &mut [ErrorVector],
) -> Result<(), Error> {
    let (mut unread, count) = (0..0, errors.len());
    for (i, e) in errors.iter_mut().enumerate() {
        let mut bits_from_pool = |bits: &mut [u8]| {
            if unread.is_empty() {
                let attempts = (count - i).min(pool.len() / bits.len());
                unread = 0..attempts * bits.len();
                rng.try_fill_bytes(&mut pool[unread.clone()]).map_err(|_| Error::Randomness)?;
            }
            bits.copy_from_slice(&pool[unread.start..][..bits.len()]);
            unread.start += bits.len();
            Ok(())
        };
        fixed_weight(backend, params, &mut bits_from_pool, e)?;
    }
    Ok(())
}

/// Encode for up to 256 errors. Block j of the syndrome of error i is row i of square j, and its
/// bits from mt on are zero.
fn encode_all<'a, L: Lanes>(
    l: L,
    params: &Params,
    errors: &[ErrorVector],
    public_key: PublicKey,
    mut scratch: Scratch<'a>,
) -> &'a [Square] {
    // Transpose, so that block j holds bit j of every error.
    let bits: &mut [Block] = scratch.take(params.n.next_multiple_of(LANES));
    for (j, square) in bits.as_chunks_mut().0.iter_mut().enumerate() {
        square[errors.len()..].fill(Block::ZERO);
        square.iter_mut().zip(errors).for_each(|(row, e)| *row = e.blocks[j]);
        transpose_square(l, square);
    }

    // (I | T)·e = head + T·tail, where the head is the first mt bits of e.
    let (head, tail) = bits[..params.n].split_at_mut(params.rows());
    add_selected(l, (public_key.rows, params.row_len()), tail, head, scratch);

    // Transpose the sums back.
    let syndromes = &mut bits[..params.rows().next_multiple_of(LANES)];
    syndromes[params.rows()..].fill(Block::ZERO);
    let syndromes: &mut [Square] = syndromes.as_chunks_mut().0;
    syndromes.iter_mut().for_each(|square| transpose_square(l, square));
    syndromes
}

/// Steps 3 to 5, for [`WAYS`] errors at a time. A short last group is filled up with repeats of
/// its first error, whose results are dropped.
fn confirm_and_hash_all(
    params: &Params,
    errors: &[ErrorVector],
    syndromes: &[Square],
    emit: &mut dyn FnMut(&[u8], &SessionKey),
) {
    for (group, errors) in errors.chunks(WAYS).enumerate() {
        let e = |i: usize| errors.get(i).unwrap_or(&errors[0]).as_bytes(params);

        // Each ciphertext starts with its C₀.
        let mut buffers = [[Block::ZERO; CIPHERTEXT_BLOCKS]; WAYS];
        for (i, buffer) in buffers.iter_mut().enumerate() {
            let c0 = syndromes.iter().map(|square| square[WAYS * group + i]);
            buffer.iter_mut().zip(c0).for_each(|(block, row)| *block = row);
        }
        let mut ciphertexts = buffers
            .each_mut()
            .map(|buffer| &mut bytemuck::cast_slice_mut(buffer)[..params.ciphertext_len()]);

        // 3. C₁ = Hash(2, e)
        if params.confirmed {
            for (ciphertext, c1) in ciphertexts.iter_mut().zip(hash::confirmations(e)) {
                Ciphertext::place(params, ciphertext).c1.copy_from_slice(&c1);
            }
        }

        // 4 and 5. K = Hash(1, e, C)
        let keys = hash::session_keys([Mask::TRUE; WAYS], e, |i| ciphertexts[i]);
        for (ciphertext, key) in ciphertexts.into_iter().zip(&keys).take(errors.len()) {
            ct::declassify(ciphertext);
            emit(ciphertext, key);
        }
    }
}
