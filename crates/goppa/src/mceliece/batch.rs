//! Many operations under one key, up to 256 at a time with one in each lane.

use super::keys::{Ciphertext, SecretKey};
use super::{Error, Params, SessionKey, domain, fixed_weight, specialise};
use crate::decode::{Decoder, Word, batch_blocks};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Block, Lanes, Scratch, dispatch, scrubbed};
use codekem_math::matrix::{add_selected, selection_blocks};
use codekem_math::sponge::Sponge;
use codekem_math::transpose::{Square, transpose_square};
use core::array::from_fn;
use rand_core::TryCryptoRng;

const LANES: usize = Block::BITS;
const WAYS: usize = Sponge::WAYS;
const STACK: usize = 16 << 10;

/// The most random bytes in one request.
const POOL: usize = 8 << 10;

/// How many of `count` operations to batch, if `least` pay for the empty lanes beside them.
const fn worth_batching(count: usize, least: usize) -> usize {
    if count % LANES < least { count - count % LANES } else { count }
}

impl Params {
    /// How many of `count` encapsulations are faster in a batch, and its bytes of scratch.
    pub const fn encapsulation_batch(&self, count: usize) -> (usize, usize) {
        let blocks = LANES * (Scratch::blocks_for::<Word>(1) + self.n.div_ceil(LANES));
        let more = selection_blocks(self.rows()) + Scratch::blocks_for::<u8>(POOL);
        (worth_batching(count, 64), Scratch::bytes_for(blocks + more))
    }

    /// The same for decapsulations.
    pub const fn decapsulation_batch(&self, count: usize) -> (usize, usize) {
        (worth_batching(count, 128), Scratch::bytes_for(batch_blocks(self.m, self.t)))
    }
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
    scrubbed::<STACK, _>(|| {
        let mut scratch = Scratch::new(scratch);
        let (errors, pool) = (scratch.take::<Word>(LANES), scratch.take(POOL));
        for done in (0..count).step_by(LANES) {
            let errors = &mut errors[..LANES.min(count - done)];
            draw_errors(backend, params, rng, errors, pool)?;
            let columns = scratch.lend();
            dispatch!(backend, |l| encode(l, params, public_key, errors, columns, emit));
        }
        Ok(())
    })
}

/// Every error takes at least one attempt, so a request can cover one for each that is missing.
fn draw_errors<R: TryCryptoRng + ?Sized>(
    backend: Backend,
    params: &Params,
    rng: &mut R,
    errors: &mut [Word],
    pool: &mut [u8],
) -> Result<(), Error> {
    let (mut unread, count) = (0..0, errors.len());
    for (i, error) in errors.iter_mut().enumerate() {
        fixed_weight::sample(backend, params, error, &mut |attempt| {
            if unread.is_empty() {
                unread = 0..(count - i).min(pool.len() / attempt.len()) * attempt.len();
                rng.try_fill_bytes(&mut pool[unread.clone()]).map_err(|_| Error::Randomness)?;
            }
            attempt.copy_from_slice(&pool[unread.start..][..attempt.len()]);
            unread.start += attempt.len();
            Ok(())
        })?;
    }
    Ok(())
}

/// Encode (§7.3) as a product of matrices, which reads the public key once, and then the hashes.
fn encode<L: Lanes>(
    l: L,
    params: &Params,
    public_key: &[u8],
    errors: &[Word],
    mut scratch: Scratch,
    emit: &mut dyn FnMut(&[u8], &SessionKey),
) {
    let places: &mut [Block] = scratch.take(params.n.next_multiple_of(LANES));
    for (i, square) in places.as_chunks_mut().0.iter_mut().enumerate() {
        square[errors.len()..].fill(Block::ZERO);
        square.iter_mut().zip(errors).for_each(|(row, error)| *row = error[i]);
        transpose_square(l, square);
    }
    let (head, tail) = places[..params.n].split_at_mut(params.rows());
    add_selected(l, (public_key, params.row_len()), tail, head, scratch);

    let syndromes = &mut places[..params.rows().next_multiple_of(LANES)];
    syndromes[params.rows()..].fill(Block::ZERO);
    let syndromes: &mut [Square] = syndromes.as_chunks_mut().0;
    syndromes.iter_mut().for_each(|square| transpose_square(l, square));

    for (group, errors) in errors.chunks(WAYS).enumerate() {
        let error = |i: usize| bytes(params, errors.get(i).unwrap_or(&errors[0]));
        let mut ciphertexts = [[Block::ZERO; 8]; WAYS];
        for (i, ciphertext) in ciphertexts.iter_mut().enumerate() {
            let rows = syndromes.iter().map(|square| square[WAYS * group + i]);
            ciphertext.iter_mut().zip(rows).for_each(|(block, row)| *block = row);
        }
        let mut ciphertexts = ciphertexts
            .each_mut()
            .map(|blocks| &mut bytemuck::cast_slice_mut(blocks)[..params.ciphertext_len()]);
        if params.confirmed {
            for (ciphertext, digest) in
                ciphertexts.iter_mut().zip(hash(|i| [&[domain::CONFIRMATION], error(i)]))
            {
                ciphertext[params.syndrome_len()..].copy_from_slice(&digest);
            }
        }
        let keys = hash(|i| [&[domain::SESSION_KEY], error(i), ciphertexts[i]]);
        for (ciphertext, key) in ciphertexts.into_iter().zip(&keys).take(errors.len()) {
            ct::declassify(ciphertext);
            emit(ciphertext, key);
        }
    }
}

/// Gives `emit` the session key of each ciphertext, as
/// [`decapsulate_prepared`](super::decapsulate_prepared) would. They have all passed
/// [`check_ciphertext`](super::check_ciphertext). The caller wipes `scratch`.
pub fn decapsulate_batch(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertexts: &[&[u8]],
    scratch: &mut [u8],
    emit: &mut dyn FnMut(&SessionKey),
) {
    scrubbed::<STACK, _>(|| {
        for ciphertexts in ciphertexts.chunks(LANES) {
            let scratch = Scratch::new(scratch);
            specialise!(backend, params, |l, M| {
                decode::<_, M>(l, params, prepared, ciphertexts, scratch, emit)
            })
        }
    })
}

#[inline(never)]
fn decode<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    prepared: &[u8],
    ciphertexts: &[&[u8]],
    scratch: Scratch,
    emit: &mut dyn FnMut(&SessionKey),
) {
    let (SecretKey { control, s, .. }, weights) = SecretKey::with_weights(params, prepared);
    let decoder = Decoder::<M> { n: params.n, t: params.t, control, weights };
    let mut locators = decoder.locators(l, ciphertexts, scratch);

    let mut errors = [[Block::ZERO; _]; WAYS];
    for (group, ciphertexts) in ciphertexts.chunks(WAYS).enumerate() {
        let ciphertext = |i: usize| *ciphertexts.get(i).unwrap_or(&ciphertexts[0]);
        let mut valid = [Mask::TRUE; WAYS];
        for i in 0..ciphertexts.len() {
            valid[i] = decoder.error(l, &mut locators, WAYS * group + i, &mut errors[i]);
        }
        if params.confirmed {
            for (i, digest) in
                hash(|i| [&[domain::CONFIRMATION], bytes(params, &errors[i])]).iter().enumerate()
            {
                let Ciphertext { c1, .. } = Ciphertext::new(params, ciphertext(i));
                valid[i] = valid[i] & Mask::equal_bytes(digest, c1);
            }
        }
        for (error, valid) in errors.iter_mut().zip(valid) {
            (!valid).copy(&mut bytemuck::cast_slice_mut(error)[..s.len()], s);
        }
        let domains: [_; WAYS] = from_fn(|i| [domain::session_key(valid[i])]);
        let keys = hash(|i| [&domains[i], bytes(params, &errors[i]), ciphertext(i)]);
        keys[..ciphertexts.len()].iter().for_each(&mut *emit);
    }
}

fn bytes<'a>(params: &Params, error: &'a Word) -> &'a [u8] {
    &bytemuck::cast_slice(error)[..params.word_len()]
}

fn hash<'a, const PARTS: usize>(parts: impl Fn(usize) -> [&'a [u8]; PARTS]) -> [[u8; 32]; WAYS] {
    Sponge::SHAKE256.digests(parts)
}
