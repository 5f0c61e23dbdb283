//! Decap (§8.6) in a batch. Decode finds the error locators of all the ciphertexts at once.

use super::{LANES, STACK};
use crate::mceliece::bits::ErrorVector;
use crate::mceliece::hash::{self, WAYS};
use crate::mceliece::keys::Ciphertext;
use crate::mceliece::prepared::PreparedKey;
use crate::mceliece::{Params, SessionKey, specialise};
use codekem_arch::ct::Mask;
use codekem_arch::{Backend, Lanes, Scratch, scrubbed};

/// Gives `emit` the session key of each ciphertext, as
/// [`decapsulate_prepared`](crate::mceliece::decapsulate_prepared) would. They have all passed
/// [`check_ciphertext`](crate::mceliece::check_ciphertext). The caller wipes `scratch`.
pub fn decapsulate_batch(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertexts: &[&[u8]],
    scratch: &mut [u8],
    emit: &mut dyn FnMut(&SessionKey),
) {
    let key = PreparedKey::new(params, prepared);
    scrubbed::<STACK, _>(|| {
        for ciphertexts in ciphertexts.chunks(LANES) {
            let scratch = Scratch::new(scratch);
            specialise!(backend, params, |l, M| {
                decap_all::<_, M>(l, params, &key, ciphertexts, scratch, emit)
            })
        }
    })
}

/// Decap for up to 256 ciphertexts.
#[inline(never)]
fn decap_all<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    PreparedKey { gamma, s }: &PreparedKey,
    ciphertexts: &[&[u8]],
    scratch: Scratch,
    emit: &mut dyn FnMut(&SessionKey),
) {
    // The first half of Decode, in all lanes. It reads the C₀ at the start of each ciphertext.
    let decoder = gamma.decoder::<M>(params);
    let mut locators = decoder.locators(l, ciphertexts, scratch);

    // The rest goes by groups that are hashed side by side. A short last group is filled up with
    // repeats of its first ciphertext, whose results are dropped.
    let mut e = [ErrorVector::ZERO; WAYS];
    for (group, ciphertexts) in ciphertexts.chunks(WAYS).enumerate() {
        let ciphertext = |i: usize| *ciphertexts.get(i).unwrap_or(&ciphertexts[0]);

        // 2 and 4. e = Decode(C₀, Γ′), and b = 0 if that is ⊥.
        let mut b = [Mask::TRUE; WAYS];
        for i in 0..ciphertexts.len() {
            b[i] = decoder.error(l, &mut locators, WAYS * group + i, &mut e[i].blocks);
        }

        // 5 and 6. b = 0 if Hash(2, e) ≠ C₁.
        if params.confirmed {
            let expected = hash::confirmations(|i| e[i].as_bytes(params));
            for i in 0..WAYS {
                let Ciphertext { c1, .. } = Ciphertext::new(params, ciphertext(i));
                b[i] = b[i] & Mask::equal_bytes(&expected[i], c1);
            }
        }

        // 4 and 6. e = s if b = 0.
        for (e, b) in e.iter_mut().zip(b) {
            (!b).copy(e.as_bytes_mut(params), s);
        }

        // 7. K = Hash(b, e, C)
        let keys = hash::session_keys(b, |i| e[i].as_bytes(params), ciphertext);
        keys[..ciphertexts.len()].iter().for_each(&mut *emit);
    }
}
