//! Hybrid encryption over QC-MDPC Niederreiter, for messages of any length (§3.2 of its paper).
//!
//! ```text
//! k₁ ‖ k₂    = Hash(e)                    e is a random error, as n bits
//! T          = AES-CBC(k₁, IV, message)   with PKCS #7 padding
//! ciphertext = s′ ‖ IV ‖ T ‖ AES-CMAC(k₂, s′ ‖ IV ‖ T)
//! ```
//!
//! Two things differ from the paper. Its tag leaves the IV out, through which anyone could change
//! the first 16 bytes of a message. And after a decoding failure it takes Hash(s′) as the keys,
//! which anyone can compute, and so tell a failure from a wrong tag; here they are Hash(σ ‖ s′)
//! for a secret σ.

use super::decoding::Decoder;
use super::{Params, PublicKey, SecretKey, niederreiter};
use aes::cipher::block_padding::Pkcs7;
use aes::cipher::{BlockCipherDecrypt, BlockModeDecrypt, BlockModeEncrypt};
use aes::cipher::{KeyInit, KeyIvInit};
use aes::{Aes128, Aes256};
use alloc::vec::Vec;
use cmac::{Cmac, Mac};
use codekem_math::bits;
use codekem_math::constant_weight::{self, NoRandomness, Source};
use sha2::{Digest, Sha256, Sha512};
use zeroize::Zeroizing;

/// The bytes in σ.
pub const REJECTION_LEN: usize = 32;

/// The bytes in an AES block, the IV and the tag.
const BLOCK: usize = 16;

/// Whether the suite is SHA-512 and AES-256, not SHA-256 and AES-128. The bound is the least r
/// for which the papers claim 256 bits.
const fn is_wide(params: Params) -> bool {
    params.r() >= 20480
}

/// Draws the error, then the IV.
pub fn encrypt(key: &PublicKey, message: &[u8], source: Source) -> Result<Vec<u8>, NoRandomness> {
    let params = key.params();
    let error = Zeroizing::new(constant_weight::sample(params.n(), params.t(), source)?);
    let mut iv = [0; BLOCK];
    source(&mut iv)?;
    let keys = derive(params, &[&Zeroizing::new(bits::from_positions(params.n(), &error))]);
    let seal = if is_wide(params) { seal::<Aes256> } else { seal::<Aes128> };
    Ok(seal(&keys, &niederreiter::encrypt(key, &error), &iv, message))
}

/// The message, if the tag is right.
pub fn decrypt(
    key: &SecretKey,
    rejection: &[u8; REJECTION_LEN],
    decoder: &mut Decoder,
    ciphertext: &[u8],
) -> Option<Zeroizing<Vec<u8>>> {
    let params = key.public_key().params();
    let syndrome = ciphertext.get(..params.r().div_ceil(8))?;
    let keys = match niederreiter::decrypt(key, decoder, syndrome).map(Zeroizing::new) {
        Some(error) => derive(params, &[&Zeroizing::new(bits::from_positions(params.n(), &error))]),
        None => derive(params, &[rejection, syndrome]),
    };
    let open = if is_wide(params) { open::<Aes256> } else { open::<Aes128> };
    open(&keys, ciphertext, syndrome.len())
}

/// k₁ ‖ k₂.
fn derive(params: Params, parts: &[&[u8]]) -> Zeroizing<Vec<u8>> {
    fn hash<H: Digest>(parts: &[&[u8]]) -> Vec<u8> {
        parts.iter().fold(H::new(), H::chain_update).finalize().to_vec()
    }
    Zeroizing::new(if is_wide(params) { hash::<Sha512>(parts) } else { hash::<Sha256>(parts) })
}

trait Aes: cmac::block_api::CmacCipher + BlockCipherDecrypt + KeyInit {}
impl Aes for Aes128 {}
impl Aes for Aes256 {}

const FITS: &str = "the hash is two keys long, and the IV one block";

fn mac<C: Aes>(keys: &[u8], data: &[u8]) -> Cmac<C> {
    Cmac::new_from_slice(&keys[keys.len() / 2..]).expect(FITS).chain_update(data)
}

fn seal<C: Aes>(keys: &[u8], syndrome: &[u8], iv: &[u8], message: &[u8]) -> Vec<u8> {
    let (start, padded) = (syndrome.len() + BLOCK, (message.len() + 1).next_multiple_of(BLOCK));
    let mut out = Vec::with_capacity(start + padded + BLOCK);
    out.extend_from_slice(syndrome);
    out.extend_from_slice(iv);
    out.resize(start + padded, 0);
    let cipher = cbc::Encryptor::<C>::new_from_slices(&keys[..keys.len() / 2], iv).expect(FITS);
    cipher.encrypt_padded_b2b::<Pkcs7>(message, &mut out[start..]).expect("there is room to pad");
    out.extend(mac::<C>(keys, &out).finalize().into_bytes());
    out
}

fn open<C: Aes>(keys: &[u8], ciphertext: &[u8], iv_at: usize) -> Option<Zeroizing<Vec<u8>>> {
    let (covered, tag) = ciphertext.split_last_chunk::<BLOCK>()?;
    let (iv, body) = covered.get(iv_at..)?.split_at_checked(BLOCK)?;
    mac::<C>(keys, covered).verify_slice(tag).ok()?;
    let mut message = Zeroizing::new(body.to_vec());
    let cipher = cbc::Decryptor::<C>::new_from_slices(&keys[..keys.len() / 2], iv).expect(FITS);
    let len = cipher.decrypt_padded::<Pkcs7>(&mut message).ok()?.len();
    message.truncate(len);
    Some(message)
}
