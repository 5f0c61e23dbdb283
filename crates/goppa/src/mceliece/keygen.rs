//! SeededKeyGen (§8.3). KeyGen is this with a random seed, which the caller draws.

use super::bits::write_elements;
use super::keys::{PublicKey, SecretKey};
use super::params::MAX_T;
use super::pke::{self, GoppaCode};
use super::{Params, Seed, specialise};
use crate::parity_check;
use crate::seeded::{self, Drawn};
use codekem_arch::{Backend, Lanes, Scratch, ct, scrubbed, wipe};
use codekem_math::permutation;

/// The stack that key generation uses, besides its scratch.
const STACK: usize = 16 << 10;

/// SeededKeyGen: writes the key pair of `seed`, and leaves `scratch` wiped.
pub fn generate(
    backend: Backend,
    params: &Params,
    seed: &Seed,
    public_key: &mut [u8],
    secret_key: &mut [u8],
    scratch: &mut [u8],
) {
    assert_eq!(public_key.len(), params.public_key_len());
    assert_eq!(secret_key.len(), params.secret_key_len());
    let scratch = &mut scratch[..params.scratch_len()];
    scrubbed::<STACK, _>(|| {
        let mut delta = *seed;
        // A pass that fails has set δ = δ′, and the algorithm restarts.
        loop {
            let scratch = Scratch::new(scratch);
            let outcome = specialise!(backend, params, |l, M| {
                one_pass::<_, M>(l, params, &mut delta, public_key, secret_key, scratch)
            });
            if outcome.is_some() {
                break;
            }
        }
    });
    wipe(scratch);
    ct::declassify(public_key);
}

/// Steps 1 to 9, once. They leave δ′ in `delta`, and give `None` where a subroutine returns ⊥.
///
/// Whether and where a pass fails is public. The next starts from a fresh output of SHAKE256,
/// so that says nothing about the key which is kept.
fn one_pass<L: Lanes, const M: usize>(
    l: L,
    params: &Params,
    delta: &mut Seed,
    public_key: &mut [u8],
    secret_key: &mut [u8],
    mut scratch: Scratch,
) -> Option<()> {
    let key = SecretKey::place(params, secret_key);
    key.delta.copy_from_slice(delta);

    // The field ordering is kept as the permutation π of §8.2: αᵢ is π(i) with its bits reversed.
    let pi: &mut [u16] = scratch.take(params.q());
    let support: &mut [u16] = scratch.take(params.n);
    let g = &mut [0; MAX_T + 1][..=params.t];

    // 1 to 5. E = PRG(δ) gives s, then α by FieldOrdering, g by Irreducible, and δ′.
    let drawn = Drawn { s: key.s, order: pi, support, g };
    seeded::draw::<L, M>(l, params.extension, delta, drawn, scratch.lend())?;

    // 6. Γ = (g, α₀, …, αₙ₋₁)
    let gamma = GoppaCode { g, support };

    // 7 and 8. (T, c, Γ′) = MatGen(Γ)
    let (h, c) = pke::mat_gen::<L, M>(l, params, gamma, pi, scratch.lend())?;

    // 9. The public key is T. The secret key is (δ, c, g, α, s), of which δ and s are in place.
    PublicKey::write(l, params, &h, public_key);
    key.c.copy_from_slice(&c.to_bytes());
    write_elements(&g[..params.t], key.g);
    permutation::control_bits(l, pi, key.alpha, scratch);
    Some(())
}

/// π and the support last for a whole pass. Its steps take turns with the rest.
pub(super) const fn scratch_blocks(params: &Params) -> usize {
    let kept = Scratch::blocks_for::<u16>(params.q()) + Scratch::blocks_for::<u16>(params.n);
    let drawing = seeded::scratch_blocks(params.m, params.t);
    let mat_gen = parity_check::scratch_blocks(params.rows(), params.n);
    kept + if drawing > mat_gen { drawing } else { mat_gen }
}
