//! Sealed messages: a header, both KEMs' ciphertexts, then ChaCha20-Poly1305.

use super::header::{self, Kind};
use super::{KeyPair, Recipient, STACK, x_wing};
use crate::kem::SharedSecret;
use crate::{Error, Scheme};
#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit, Nonce};
use codekem_arch::{scrubbed, wipe};
use codekem_math::sponge::{Task, side_by_side};
use rand_core::TryCryptoRng;
use sha3::{Digest, Sha3_256};
#[cfg(feature = "alloc")]
use zeroize::Zeroizing;

const TAG_LEN: usize = 16;

impl Scheme {
    /// How much longer a sealed message is than its contents.
    pub const fn seal_overhead(self) -> usize {
        header::len(self) + self.ciphertext_len() + x_wing::CIPHERTEXT_LEN + TAG_LEN
    }

    /// The scheme that a sealed message names, once its length has been checked.
    #[doc(hidden)]
    pub fn of_sealed(sealed: &[u8]) -> Result<Self, Error> {
        let (scheme, _) = header::read(Kind::Sealed, sealed)?;
        if sealed.len() < scheme.seal_overhead() {
            return Err(Kind::Sealed.malformed("it is cut short"));
        }
        Ok(scheme)
    }
}

/// Encrypts `message` so that only the owner of `recipient` can read it.
///
/// `context` is authenticated but not stored: [`open`] needs the same one. It may be empty.
/// Anyone who has the recipient can seal, so a message does not prove who sent it.
#[cfg(feature = "alloc")]
pub fn seal<R: TryCryptoRng + ?Sized>(
    recipient: &Recipient,
    message: &[u8],
    context: &[u8],
    rng: &mut R,
) -> Result<Vec<u8>, Error> {
    let mut sealed = vec![0; recipient.scheme().seal_overhead() + message.len()];
    seal_into(recipient, message, context, rng, &mut sealed)?;
    Ok(sealed)
}

/// Decrypts a sealed message. The result is wiped on drop.
#[cfg(feature = "alloc")]
pub fn open(keys: &KeyPair, sealed: &[u8], context: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut message =
        Zeroizing::new(vec![0; sealed.len().saturating_sub(keys.scheme().seal_overhead())]);
    open_into(keys, sealed, context, &mut message)?;
    Ok(message)
}

/// Seals `message` into `buffer`, and returns the part that it filled:
/// [`Scheme::seal_overhead`] bytes more than the message.
pub fn seal_into<'a, R: TryCryptoRng + ?Sized>(
    recipient: &Recipient,
    message: &[u8],
    context: &[u8],
    rng: &mut R,
    buffer: &'a mut [u8],
) -> Result<&'a mut [u8], Error> {
    let scheme = recipient.scheme();
    let sealed =
        Error::fit("sealed message's buffer", buffer, scheme.seal_overhead() + message.len())?;
    let (front, rest) = sealed.split_at_mut(scheme.seal_overhead() - TAG_LEN);
    let (body, tag) = rest.split_at_mut(message.len());
    scrubbed::<STACK, _>(|| {
        let (code, x_wing) =
            header::write(Kind::Sealed, scheme, front).split_at_mut(scheme.ciphertext_len());
        let code_secret = recipient.encapsulate_code(rng, code)?;
        let mut randomness = [[0; _]; _];
        rng.try_fill_bytes(randomness.as_flattened_mut()).map_err(|_| Error::Randomness)?;
        let x_wing_secret = recipient.x_wing.encapsulate(&randomness, x_wing);

        let (header, ciphertexts) = front.split_at(header::len(scheme));
        let ((), hashes) = recipient.hashes(ciphertexts, |hashes| {
            side_by_side(hashes);
            Ok(())
        })?;

        body.copy_from_slice(message);
        let cipher = cipher(header, hashes, &code_secret, &x_wing_secret);
        let Ok(computed) = cipher.encrypt_inout_detached(&Nonce::default(), context, body.into())
        else {
            wipe(body);
            return Err(Error::Malformed { what: "message", why: "it is longer than 256 GiB" });
        };
        tag.copy_from_slice(&computed);
        Ok(())
    })?;
    Ok(sealed)
}

/// Opens a sealed message into `buffer`, and returns the part that it filled:
/// [`Scheme::seal_overhead`] bytes less than `sealed`. A failure releases none of the message.
pub fn open_into<'a>(
    keys: &KeyPair,
    sealed: &[u8],
    context: &[u8],
    buffer: &'a mut [u8],
) -> Result<&'a mut [u8], Error> {
    let scheme = Scheme::of_sealed(sealed)?;
    if scheme != keys.scheme() {
        return Err(Error::WrongScheme { expected: keys.scheme(), found: scheme });
    }
    let message = Error::fit("message's buffer", buffer, sealed.len() - scheme.seal_overhead())?;
    let (front, rest) = sealed.split_at(scheme.seal_overhead() - TAG_LEN);
    let (body, tag) = rest.split_at(message.len());
    let (header, ciphertexts) = front.split_at(header::len(scheme));
    let (code, x_wing) = ciphertexts.split_at(scheme.ciphertext_len());
    let opened = scrubbed::<STACK, _>(|| {
        let decapsulate = |hashes: &mut [Task]| keys.decapsulate_code(code, hashes);
        let (code_secret, hashes) = keys.recipient().hashes(ciphertexts, decapsulate).ok()?;
        let x_wing_secret = keys.x_wing.decapsulate(x_wing)?;
        message.copy_from_slice(body);
        let cipher = cipher(header, hashes, &code_secret, &x_wing_secret);
        cipher
            .decrypt_inout_detached(
                &Nonce::default(),
                context,
                message.into(),
                tag.try_into().ok()?,
            )
            .ok()
    });
    opened.map(|()| message).ok_or(Error::Unopenable)
}

/// The combiner. Each key is used once.
fn cipher(
    header: &[u8],
    [fingerprint, ciphertexts_hash]: [[u8; 32]; 2],
    code: &SharedSecret,
    x_wing: &[u8],
) -> ChaCha20Poly1305 {
    let key = Sha3_256::new()
        .chain_update(code.as_bytes())
        .chain_update(x_wing)
        .chain_update(ciphertexts_hash)
        .chain_update(fingerprint)
        .chain_update(b"codekem key\0")
        .chain_update(header)
        .finalize();
    ChaCha20Poly1305::new(&key)
}
