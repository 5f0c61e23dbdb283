//! Kobara and Imai's γ conversion (PKC 2001), over either McEliece scheme.
//!
//! ```text
//! y₁ = Gen(ρ) + (message ‖ 0x01 ‖ zeros)     the zeros, 256 or more, are the public constant
//! y₂ = ρ + Hash(y₁)
//! y₅ ‖ y₄ ‖ y₃ = y₂ ‖ y₁                     y₄ has ⌊log₂ C(n, t)⌋ bits, and y₃ has k
//! ciphertext = y₅ ‖ (y₃·G + the error that encodes y₄)
//! ```
//!
//! y₅ is the fewest whole bytes that make room, so y₁ may end inside a byte. Every bit of y₃ and
//! y₄ is hashed: a spare one could be flipped unnoticed.

use super::trapdoor::{Inverse, Shape};
use super::{Options, PublicKey};
use alloc::{vec, vec::Vec};
use codekem_math::bits;
use codekem_math::constant_weight::{Encoding, NoRandomness, Source};
use sha3::{Digest, Sha3_256};
use shake::{ExtendableOutput, Shake256, Update, XofReader};
use zeroize::Zeroizing;

/// The bytes in ρ, and the least in the constant.
const LEN: usize = 32;

const END_OF_MESSAGE: u8 = 1;

pub(super) fn encrypt(
    key: &PublicKey,
    message: &[u8],
    options: &mut Options,
    source: Source,
) -> Result<Vec<u8>, NoRandomness> {
    let Shape { k, n, t, .. } = Shape::of(key.scheme());
    let encoding = Encoding::new(n, t);
    let hidden = encoding.bits() + k;
    let open = (LEN + message.len() + 1 + LEN).saturating_sub(hidden / 8);

    let mut y = Zeroizing::new(vec![0; open + hidden.div_ceil(8)]);
    let (y2, y1) = y.split_at_mut(LEN);
    source(y2)?;
    y1[..message.len()].copy_from_slice(message);
    y1[message.len()] = END_OF_MESSAGE;
    add_gen(y1, hidden % 8, y2);
    add_hash(y2, y1);
    options.lap("conversion");

    let (y5, rest) = y.split_at(open);
    let error = encoding.encode(&bits::slice(rest, 0, encoding.bits()));
    options.lap("constant-weight encoding");
    let word = key.trapdoor.apply(&bits::slice(rest, encoding.bits(), k), &error, options);
    Ok([y5, &word].concat())
}

pub(super) fn decrypt(
    inverse: &mut Inverse,
    ciphertext: &[u8],
    options: &mut Options,
) -> Option<Zeroizing<Vec<u8>>> {
    let Shape { k, n, t, word } = inverse.shape;
    let (y5, word) = ciphertext.split_at(ciphertext.len().checked_sub(word.div_ceil(8))?);
    let (y3, error) = inverse.apply(word, options)?;
    let encoding = Encoding::new(n, t);
    let y4 = encoding.decode(&error)?;
    options.lap("constant-weight decoding");

    let hidden = encoding.bits() + k;
    let mut y = Zeroizing::new(vec![0; y5.len() + hidden.div_ceil(8)]);
    y[..y5.len()].copy_from_slice(y5);
    bits::add(&mut y[y5.len()..], 0, &y4, 0, encoding.bits());
    bits::add(&mut y[y5.len()..], encoding.bits(), &y3, 0, k);
    let (y2, y1) = y.split_at_mut_checked(LEN)?;
    add_hash(y2, y1);
    add_gen(y1, hidden % 8, y2);

    let end = y1.iter().rposition(|&byte| byte != 0)?;
    let whole_zeros = (y1.len() - end - 1).checked_sub(hidden.div_ceil(8) - hidden / 8)?;
    options.lap("conversion");
    (y1[end] == END_OF_MESSAGE && whole_zeros >= LEN).then(|| y1[..end].to_vec().into())
}

/// Adds Gen(ρ) to `y1`, whose last byte has only `last_bits` bits unless that is zero.
fn add_gen(y1: &mut [u8], last_bits: usize, rho: &[u8]) {
    let mut stream = Shake256::default().chain(b"codekem gamma gen\0").chain(rho).finalize_xof();
    let mut mask = Zeroizing::new([0; 1024]);
    for chunk in y1.chunks_mut(mask.len()) {
        stream.read(&mut mask[..chunk.len()]);
        bits::add(chunk, 0, &*mask, 0, 8 * chunk.len());
    }
    if let Some(last) = y1.last_mut().filter(|_| last_bits != 0) {
        *last &= (1 << last_bits) - 1;
    }
}

fn add_hash(y2: &mut [u8], y1: &[u8]) {
    let hash = Sha3_256::new_with_prefix(b"codekem gamma hash\0").chain_update(y1).finalize();
    bits::add(y2, 0, &hash, 0, 8 * LEN);
}
