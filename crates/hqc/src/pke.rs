//! HQC-PKE (§2.3.1, Figure 2): encryption of a short message, secure only against a passive
//! attacker.
//!
//! At most three elements are held during a product, as [`Params::scratch_blocks`] expects.

use crate::hash::{self, read_together};
use crate::keys::{Ciphertext, EncryptionKey};
use crate::params::Seed;
use crate::sample::{self, Coins, Draws, MAX_WEIGHT, Supports};
use crate::{Params, code};
use codekem_arch::{Scratch, ct};
use codekem_math::ring::{Element, Ring};

/// What key generation has computed that later operations need. x is not among it.
pub struct Generated<'a> {
    pub h: Element<'a>,
    pub y: Element<'a>,
}

/// HQC-PKE.Keygen (Figure 2, KeyGen): writes ek = seed_ek ‖ s (§2.6.1).
pub fn keygen<'a>(
    ring: Ring,
    params: &Params,
    seed_pke: &Seed,
    ek: &mut [u8],
    mut scratch: Scratch<'a>,
) -> Generated<'a> {
    // 5.1: (seed_dk, seed_ek) = I(seed_pke)
    let [seed_dk, seed_ek] = hash::i(seed_pke).halves();

    // h from XOF(seed_ek) (§2.6.2), and beside it the start of XOF(seed_dk). The place of s holds
    // the bytes of h for a moment.
    let (place, mut draws) = (EncryptionKey::place(params, ek), Draws::new(params, &seed_dk));
    read_together([(&mut hash::xof(&seed_ek, &[]), place.s), draws.ahead()]);
    let h = Element::from_bytes(ring, place.s, &mut scratch);

    // y, then x, each of weight w, from XOF(seed_dk) (§2.6.3)
    let mut sample_secret = || {
        let positions = &mut [0; MAX_WEIGHT][..params.w];
        sample::uniform(ring, &mut draws, positions);
        Element::from_support(ring, positions, &mut scratch)
    };
    let y = sample_secret();
    let x = sample_secret();

    // s = x + h·y
    let mut s = x;
    s.add_product(&h, &y, scratch);
    place.seed_ek.copy_from_slice(&seed_ek);
    place.s.copy_from_slice(s.as_bytes());
    ct::declassify(ek);
    Generated { h, y }
}

/// The two parts of an encryption.
pub enum Half {
    U,
    V,
}

/// HQC-PKE.Encrypt (Figure 2, Encrypt): gives `emit` u and then v, which share their memory.
/// `coins` has been read from XOF(θ).
pub fn encrypt(
    ring: Ring,
    params: &Params,
    ek: &EncryptionKey,
    m: &[u8],
    coins: &mut Coins,
    mut scratch: Scratch,
    emit: &mut dyn FnMut(Half, &[u8]),
) {
    // r₂, e and r₁, each of weight w_r, from XOF(θ) (§2.6.3)
    let Supports { r2, e, r1 } = sample::fixed_time(ring, coins);
    let r2 = Element::from_support(ring, r2, &mut scratch);

    // u = r₁ + h·r₂
    let mut step = scratch.lend();
    let mut u = Element::from_support(ring, r1, &mut step);
    let h = Element::from_bytes(ring, ek.h, &mut step);
    u.add_product(&h, &r2, step);
    emit(Half::U, u.as_bytes());

    // v = Encode(m) + Truncate(e + s·r₂)
    let mut noise = Element::from_support(ring, e, &mut scratch);
    let s = Element::from_bytes(ring, ek.s, &mut scratch);
    noise.add_product(&s, &r2, scratch);
    emit(Half::V, code::add_codeword(ring, params, m, noise.blocks_mut()));
}

/// HQC-PKE.Decrypt (Figure 2, Decrypt): writes m = Decode(Truncate(v + u·y)).
pub fn decrypt(
    ring: Ring,
    params: &Params,
    y: &[u8],
    c: &Ciphertext,
    m: &mut [u8],
    mut scratch: Scratch,
) {
    let y = Element::from_bytes(ring, y, &mut scratch);
    let u = Element::from_bytes(ring, c.u, &mut scratch);
    let mut noisy_codeword = Element::from_bytes(ring, c.v, &mut scratch);
    noisy_codeword.add_product(&u, &y, scratch);
    code::decode(ring, params, noisy_codeword.blocks(), m);
}
