//! HQC-KEM: the salted Fujisaki-Okamoto transform of [`pke`], with implicit rejection.
//!
//! The outline is that of §2.3.2 and Figure 3. What is hashed, and by which function, is 5.1's.
//!
//! Each operation runs inside [`Scratch::on_stack`], which wipes whatever it leaves there.

use crate::Params;
use crate::hash::{self, read_together, read_with_guests};
use crate::keys::{Ciphertext, DecapsulationKey, EncapsulationKey, EncryptionKey};
use crate::params::{SEED_LEN, Seed, SharedSecret};
use crate::pke::{self, Half};
use crate::reed_solomon::MAX_MESSAGE_LEN;
use crate::sample::Coins;
use codekem_arch::ct::{self, Mask};
use codekem_arch::{Backend, Scratch, dispatch, kernel};
use codekem_math::ring::Ring;
use codekem_math::sponge::Task;

/// HQC-KEM.Keygen (Figure 3, KeyGen): writes the public key ek of dk, a random seed.
pub fn generate(backend: Backend, params: &Params, dk: &[u8], ek: &mut [u8]) {
    Scratch::on_stack(params.scratch_blocks(), &mut |scratch| {
        let seed_pke = expand_secret_key(params, dk, &mut []);
        pke::keygen(Ring::new(backend, params.n), params, &seed_pke, ek, scratch);
    });
}

/// 5.1: XOF(dk ‖ k) gives seed_pke, and then σ if that is wanted. The byte k is the length of a
/// message.
fn expand_secret_key(params: &Params, dk: &[u8], sigma: &mut [u8]) -> Seed {
    assert_eq!(dk.len(), Params::SECRET_KEY_LEN);
    let k = [params.code.message_len() as u8];
    let (mut stream, mut seed_pke) = (hash::xof(dk, &k), [0; SEED_LEN]);
    stream.read(&mut seed_pke);
    stream.read(sigma);
    seed_pke
}

/// The steps of Encaps that depend on ek alone: H(ek), and h from its seed.
pub fn prepare_public_key(params: &Params, ek: &[u8], prepared: &mut [u8]) {
    let place = EncapsulationKey::place(params, prepared);
    let seed_ek = EncryptionKey::seed(params, ek);
    read_together([(&mut hash::h(ek), place.digest), (&mut hash::xof(seed_ek, &[]), place.h)]);
}

/// The steps of Decaps that depend on dk alone, which start with all of Keygen.
pub fn prepare_secret_key(backend: Backend, params: &Params, dk: &[u8], prepared: &mut [u8]) {
    let place = DecapsulationKey::place(params, prepared);
    Scratch::on_stack(params.scratch_blocks(), &mut |scratch| {
        let seed_pke = expand_secret_key(params, dk, place.sigma);
        let keys = pke::keygen(Ring::new(backend, params.n), params, &seed_pke, place.ek, scratch);
        hash::h(place.ek).read(place.public.digest);
        place.public.h.copy_from_slice(keys.h.as_bytes());
        place.y.copy_from_slice(keys.y.as_bytes());
    });
}

/// HQC-KEM.Encaps (Figure 3, Encapsulate). `randomness` is the message m, then the salt.
pub fn encapsulate(
    backend: Backend,
    params: &Params,
    ek: &[u8],
    prepared: &[u8],
    randomness: &[u8],
    ciphertext: &mut [u8],
    secret: &mut SharedSecret,
) {
    let (ring, ek) = (Ring::new(backend, params.n), EncapsulationKey::new(params, ek, prepared));
    let (m, salt) = randomness.split_at(params.code.message_len());
    let c = Ciphertext::place(params, ciphertext);
    Scratch::on_stack(params.scratch_blocks(), &mut |scratch| {
        // 5.1: (K, θ) = G(H(ek) ‖ m ‖ salt)
        let [shared, theta] = hash::g(ek.digest, m, salt).halves();

        // c = PKE.Encrypt(ek, m, θ) ‖ salt
        let mut coins = Coins::new(params);
        hash::xof(&theta, &[]).read(coins.as_bytes());
        pke::encrypt(
            ring,
            params,
            &ek.pke,
            m,
            &mut coins,
            scratch,
            &mut |half, bytes| match half {
                Half::U => c.u.copy_from_slice(bytes),
                Half::V => c.v.copy_from_slice(bytes),
            },
        );
        c.salt.copy_from_slice(salt);
        *secret = shared;
    });
    ct::declassify(ciphertext);
}

/// HQC-KEM.Decaps (Figure 3, Decapsulate).
///
/// A ciphertext that is not valid gets the rejection secret, in the same time.
///
/// `guests` are up to two hashes that the caller needs, which cost little beside those here.
pub fn decapsulate(
    backend: Backend,
    params: &Params,
    prepared: &[u8],
    ciphertext: &[u8],
    secret: &mut SharedSecret,
    guests: &mut [Task],
) {
    let DecapsulationKey { ek, y, sigma } = DecapsulationKey::new(params, prepared);
    let (ring, c) = (Ring::new(backend, params.n), Ciphertext::new(params, ciphertext));
    Scratch::on_stack(params.scratch_blocks(), &mut |mut scratch| {
        // m′ = PKE.Decrypt(y, c)
        let m = &mut [0; MAX_MESSAGE_LEN][..params.code.message_len()];
        pke::decrypt(ring, params, y, &c, m, scratch.lend());

        // 5.1: (K′, θ′) = G(H(ek) ‖ m′ ‖ salt)
        let [shared, theta] = hash::g(ek.digest, m, c.salt).halves();

        // 5.1: the rejection secret J(H(ek) ‖ σ ‖ c), and beside it XOF(θ′)
        let mut coins = Coins::new(params);
        read_with_guests(
            [
                (&mut hash::j(ek.digest, sigma, ciphertext), secret),
                (&mut hash::xof(&theta, &[]), coins.as_bytes()),
            ],
            guests,
        );

        // c is valid if it equals PKE.Encrypt(ek, m′, θ′), byte for byte: padding counts.
        let mut is_valid = Mask::TRUE;
        pke::encrypt(ring, params, &ek.pke, m, &mut coins, scratch, &mut |half, again| {
            let given = match half {
                Half::U => c.u,
                Half::V => c.v,
            };
            is_valid =
                is_valid & dispatch!(backend, |l| kernel!(l, Mask::equal_bytes(given, again)));
        });

        // K′ if so, and otherwise the rejection secret.
        is_valid.copy(secret, &shared);
    });
}
