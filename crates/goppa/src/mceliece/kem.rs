//! Encap (§8.5) and Decap (§8.6). Steps are numbered as for the `pc` sets. In the others C₁ is
//! empty, and its steps are left out.
//!
//! Each operation runs inside [`scrubbed`], which wipes whatever it leaves on the stack.

use super::bits::ErrorVector;
use super::fixed_weight::{bits_from, fixed_weight};
use super::keys::{Ciphertext, PublicKey, SecretKey};
use super::prepared::{PreparedKey, WEIGHTS_STACK, with_prepared_key};
use super::{Error, Params, SessionKey, hash, pke, specialise};
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Lanes, scrubbed};
use rand_core::TryCryptoRng;

/// The stack that each algorithm uses.
const ENCAP_STACK: usize = 13 << 10;
pub(super) const DECAP_STACK: usize = 26 << 10;

/// Encap, for a key that passed [`check_public_key`](super::check_public_key).
pub fn encapsulate<R: TryCryptoRng + ?Sized>(
    backend: Backend,
    params: &Params,
    public_key: &[u8],
    rng: &mut R,
    ciphertext: &mut [u8],
    session_key: &mut SessionKey,
) -> Result<(), Error> {
    let public_key = PublicKey::new(params, public_key);
    scrubbed::<ENCAP_STACK, _>(|| {
        // 1. e = FixedWeight()
        let mut e = ErrorVector::ZERO;
        fixed_weight(backend, params, &mut bits_from(rng), &mut e)?;

        // 2. C₀ = Encode(e, T)
        pke::encode(backend, params, &e, public_key, Ciphertext::place(params, ciphertext).c0);

        confirm_and_hash(params, &e, ciphertext, session_key);
        Ok(())
    })
}

/// The rest of Encap, for a ciphertext whose C₀ has been written.
pub(super) fn confirm_and_hash(
    params: &Params,
    e: &ErrorVector,
    ciphertext: &mut [u8],
    session_key: &mut SessionKey,
) {
    let e = e.as_bytes(params);

    // 3. C₁ = Hash(2, e), and C = (C₀, C₁)
    if params.confirmed {
        Ciphertext::place(params, ciphertext).c1.copy_from_slice(&hash::confirmation(e));
    }
    ct::declassify(ciphertext);

    // 4. K = Hash(1, e, C)
    *session_key = hash::session_key(Mask::TRUE, e, ciphertext);
}

/// Decap, for a ciphertext that passed [`check_ciphertext`](super::check_ciphertext). One that is
/// not valid gets the rejection key, in the same time.
pub fn decapsulate(
    backend: Backend,
    params: &Params,
    secret_key: &[u8],
    ciphertext: &[u8],
    session_key: &mut SessionKey,
) {
    let key = SecretKey::new(params, secret_key);
    scrubbed::<{ WEIGHTS_STACK + DECAP_STACK }, _>(|| {
        specialise!(backend, params, |l, M| with_prepared_key::<_, M>(l, params, &key, |key| {
            *session_key = decap::<_, M>(l, params, key, ciphertext)
        }))
    })
}

/// As [`decapsulate`], from what [`prepare`](super::prepare) wrote.
pub fn decapsulate_prepared(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertext: &[u8],
    session_key: &mut SessionKey,
) {
    let key = PreparedKey::new(params, prepared);
    scrubbed::<DECAP_STACK, _>(|| {
        *session_key =
            specialise!(backend, params, |l, M| decap::<_, M>(l, params, &key, ciphertext))
    })
}

#[inline(never)]
fn decap<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    key: &PreparedKey,
    ciphertext: &[u8],
) -> SessionKey {
    // 1 and 3. Split C as (C₀, C₁), and take Γ′ and s from the key.
    let Ciphertext { c0, c1 } = Ciphertext::new(params, ciphertext);
    let PreparedKey { gamma, s } = key;

    // 2 and 4. e = Decode(C₀, Γ′), and b = 0 if that is ⊥.
    let mut e = ErrorVector::ZERO;
    let mut b = pke::decode::<L, M>(l, params, c0, gamma, &mut e);
    let e = e.as_bytes_mut(params);

    // 5 and 6. b = 0 if Hash(2, e) ≠ C₁.
    if params.confirmed {
        b = b & Mask::equal_bytes(&hash::confirmation(e), c1);
    }

    // 4 and 6. e = s if b = 0. The specification does this after each of the two steps. Once is
    // the same, since where step 4 clears b, the hash of step 5 changes nothing.
    (!b).copy(e, s);

    // 7. K = Hash(b, e, C)
    hash::session_key(b, e, ciphertext)
}
