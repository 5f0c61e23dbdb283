//! The KEM (§2.2): the Fujisaki-Okamoto transform of [`pke`], with implicit rejection. Steps are
//! numbered as in Table 3.
//!
//! Each operation runs inside [`Scratch::on_stack`], which wipes whatever it leaves there.

use super::keys::{Ciphertext, PreparedKey, SecretKey};
use super::{Params, SECRET_LEN, Secret, hash, pke};
use crate::black_gray_flip;
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Scratch};
use codekem_math::ring::Ring;

/// KeyGen. `seed` is that of (h₀, h₁), then σ.
pub fn generate(
    backend: Backend,
    params: &Params,
    seed: &[u8],
    public_key: &mut [u8],
    secret_key: &mut [u8],
) {
    assert_eq!(seed.len(), Params::SEED_LEN);
    let (seed, sigma) = seed.split_at(SECRET_LEN);
    let place = SecretKey::place(params, secret_key);
    let ring = Ring::new(backend, params.r);

    // 1. (h₀, h₁) is drawn from H_w.
    Scratch::on_stack(params.sparse_blocks(1), &mut |scratch| {
        pke::sample_secret_key(ring, params, seed, place.h0, place.h1, scratch)
    });

    // 3. σ is random.
    place.sigma.copy_from_slice(sigma);

    // 2. h = h₁·h₀⁻¹
    self::public_key(backend, params, secret_key, public_key);
}

/// Step 2 of KeyGen, for a key that passed [`is_secret_key`](super::is_secret_key).
pub fn public_key(backend: Backend, params: &Params, secret_key: &[u8], public_key: &mut [u8]) {
    let (ring, key) = (Ring::new(backend, params.r), SecretKey::new(params, secret_key));
    // h₀ and its inverse. The later product fits where the inversion has worked.
    let blocks = 2 * ring.blocks() + Ring::inversion_blocks(params.r);
    Scratch::on_stack(blocks, &mut |scratch| {
        public_key.copy_from_slice(pke::public_key(ring, params, &key, scratch).as_bytes());
    });
    ct::declassify(public_key);
}

/// Encaps. `randomness` starts with the message m.
pub fn encapsulate(
    backend: Backend,
    params: &Params,
    public_key: &[u8],
    randomness: &[u8],
    ciphertext: &mut [u8],
    secret: &mut Secret,
) {
    assert_eq!(public_key.len(), params.public_key_len());
    let ring = Ring::new(backend, params.r);
    // e₀ and e₁, c₀, h, and a product.
    let blocks = params.sparse_blocks(2) + 2 * ring.blocks() + Ring::product_blocks(params.r);
    Scratch::on_stack(blocks, &mut |mut scratch| {
        // 1. m is random.
        let m = &randomness[..SECRET_LEN];

        // 2. (e₀, e₁) = H(m)
        let e = hash::h(ring, params, m, &mut scratch);

        // 3. c = (e₀ + e₁·h, m ⊕ L(e₀, e₁))
        let c = Ciphertext::place(params, ciphertext);
        c.c0.copy_from_slice(pke::encrypt(ring, public_key, &e, scratch).as_bytes());
        let (l, k) = hash::l_and_start_of_k(&e, m, c.c0);
        c.c1.copy_from_slice(&xor(m, &l));

        // 4. K = K(m, c)
        *secret = k.digest(&[c.c1]);
    });
    ct::declassify(ciphertext);
}

/// Decaps. A ciphertext that is not valid gets the rejection secret, in the same time.
pub fn decapsulate(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertext: &[u8],
    secret: &mut Secret,
) {
    let (key, c) = (PreparedKey::new(params, prepared), Ciphertext::new(params, ciphertext));
    let ring = Ring::new(backend, params.r);
    // The syndrome, e′₀ and e′₁. The decoder's memory also serves for c₀·h₀ and for H(m′).
    let blocks = 3 * ring.blocks() + black_gray_flip::scratch_blocks(params.r, params.d);
    Scratch::on_stack(blocks, &mut |mut scratch| {
        // 1. e′ = decoder(c₀·h₀, h₀, h₁). ⊥ is (0, 0), which H never gives.
        let e = pke::decrypt(ring, params, &key, c.c0, &mut scratch);

        // 2. m′ = c₁ ⊕ L(e′)
        let mut m = xor(c.c1, &hash::l(&e));

        // 3. c is valid if e′ = H(m′). The specification has no padding bits. No encapsulation
        // sets one, so a ciphertext that does is not valid.
        let has_stray_bits = Mask::nonzero(u64::from(!Ring::has_clear_padding(params.r, c.c0)));
        let is_valid = hash::h(ring, params, &m, &mut scratch).equals(&e) & !has_stray_bits;

        // K(m′, c) if so, and otherwise K(σ, c).
        (!is_valid).copy(&mut m, key.sigma);
        *secret = hash::k(&m, ciphertext);
    });
}

fn xor(a: &[u8], b: &Secret) -> Secret {
    core::array::from_fn(|i| a[i] ^ b[i])
}
