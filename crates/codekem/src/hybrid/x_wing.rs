//! X-Wing, the hybrid of ML-KEM-768 and X25519, with its keys kept expanded.
//!
//! See Barbosa et al., "X-Wing: The Hybrid KEM You've Been Looking For", and the Internet-Draft
//! draft-connolly-cfrg-xwing-kem, whose names these are. Callers clear the stack afterwards.
//! The operations are never inlined, or their frames would add to those of the code-based KEM.
//!
//! Graviola's ML-KEM is a little faster from bytes. But it is slower with a kept key, and only its
//! hidden functions take a seed.

use super::header::Kind;
use super::x25519;
use crate::Error;
use crate::degenerate::{has_low_order, is_lopsided};
use codekem_arch::wipe;
use ml_kem::ml_kem_768::{DecapsulationKey, EncapsulationKey};
use ml_kem::{Decapsulate, KeyExport, TryKeyInit};
use sha3::{Digest, Sha3_256};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// The vector t that starts an ML-KEM key. The seed of its matrix follows.
const T_LEN: usize = 1152;
const PK_M_LEN: usize = T_LEN + 32;
const CT_M_LEN: usize = 1088;

pub const PUBLIC_KEY_LEN: usize = PK_M_LEN + 32;
pub const CIPHERTEXT_LEN: usize = CT_M_LEN + 32;

/// A key that is ready to encapsulate to.
#[derive(Clone)]
pub struct PublicKey {
    pk_m: EncapsulationKey,
    pk_x: [u8; 32],
}

impl PublicKey {
    /// Reads [`PUBLIC_KEY_LEN`] bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let refuse = |why| Kind::Recipient.malformed(why);
        let (pk_m, pk_x) = bytes.split_at(PK_M_LEN);
        let pk_m = EncapsulationKey::new_from_slice(pk_m)
            .map_err(|_| refuse("its ML-KEM key is out of range"))?;
        if is_lopsided(&bytes[..T_LEN]) {
            return Err(refuse("its ML-KEM key is mostly zeros or mostly ones"));
        }
        let pk_x = pk_x.as_chunks().0[0];
        if has_low_order(&pk_x) {
            return Err(refuse("its X25519 key is a point of low order"));
        }
        Ok(Self { pk_m, pk_x })
    }

    /// EncapsulateDerand. It writes [`CIPHERTEXT_LEN`] bytes, and returns their secret.
    #[inline(never)]
    pub fn encapsulate(&self, eseed: &[[u8; 32]; 2], ciphertext: &mut [u8]) -> [u8; 32] {
        let [m, ek_x] = eseed;
        let (ct_m, ss_m) = self.pk_m.encapsulate_deterministic(m.into());
        let (ct_x, ss_x) = (x25519::public_key(ek_x), x25519::agree(ek_x, &self.pk_x));
        ciphertext[..CT_M_LEN].copy_from_slice(&ct_m);
        ciphertext[CT_M_LEN..].copy_from_slice(&ct_x);
        combine(&ss_m, [ss_x, ct_x, self.pk_x])
    }
}

/// A key that is ready to decapsulate with. Wiped on drop.
pub struct SecretKey {
    sk_m: DecapsulationKey,
    sk_x: [u8; 32],
    pk_x: [u8; 32],
}

/// expandDecapsulationKey. It also writes the [`PUBLIC_KEY_LEN`] bytes of the public key.
pub fn expand(seed: &[u8; 32], public_key: &mut [u8]) -> (PublicKey, SecretKey) {
    let mut expanded = Shake256::default().chain(seed).finalize_xof();
    let (mut seed_m, mut sk_x) = ([0; 64], [0; 32]);
    expanded.read(&mut seed_m);
    expanded.read(&mut sk_x);

    let sk_m = DecapsulationKey::from_seed(seed_m.into());
    let (pk_m, pk_x) = (sk_m.encapsulation_key().clone(), x25519::public_key(&sk_x));
    public_key[..PK_M_LEN].copy_from_slice(&pk_m.to_bytes());
    public_key[PK_M_LEN..].copy_from_slice(&pk_x);
    (PublicKey { pk_m, pk_x }, SecretKey { sk_m, sk_x, pk_x })
}

impl SecretKey {
    /// Decapsulate. Only a ciphertext of the wrong length gives nothing.
    #[inline(never)]
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Option<[u8; 32]> {
        let (ct_m, ct_x) = ciphertext.split_last_chunk()?;
        let ss_m = self.sk_m.decapsulate_slice(ct_m).ok()?;
        let ss_x = x25519::agree(&self.sk_x, ct_x);
        Some(combine(&ss_m, [ss_x, *ct_x, self.pk_x]))
    }
}

/// ML-KEM's key wipes itself.
impl Drop for SecretKey {
    fn drop(&mut self) {
        wipe(&mut self.sk_x);
    }
}

/// Combiner, of `ss_m` and the points `ss_x`, `ct_x` and `pk_x`.
fn combine(ss_m: &[u8], points: [[u8; 32]; 3]) -> [u8; 32] {
    let hash = Sha3_256::new_with_prefix(ss_m);
    hash.chain_update(points.as_flattened()).chain_update(br"\.//^\").finalize().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ::x_wing::Decapsulator;
    use curve25519_dalek::{MontgomeryPoint, constants::X25519_LOW_ORDER_POINTS};
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    /// Encapsulates with both implementations, and gives the ciphertext.
    fn encapsulate(ours: &PublicKey, bytes: &[u8], rng: &mut StdRng) -> [u8; CIPHERTEXT_LEN] {
        let (eseed, mut ciphertext): ([[u8; 32]; 2], _) = (rng.random(), [0; CIPHERTEXT_LEN]);
        let secret = ours.encapsulate(&eseed, &mut ciphertext);
        let theirs = ::x_wing::EncapsulationKey::try_from(bytes).unwrap();
        let expected = theirs.encapsulate_deterministic(eseed.as_flattened().try_into().unwrap());
        assert_eq!((ciphertext, secret), (expected.0.0, expected.1.0));
        ciphertext
    }

    #[test]
    fn keys_and_secrets_are_those_of_the_x_wing_crate() {
        let (rng, mut bytes) = (&mut StdRng::seed_from_u64(1), [0; PUBLIC_KEY_LEN]);
        for round in 0..64 {
            let seed = rng.random();
            let (public, secret) = expand(&seed, &mut bytes);
            let theirs = ::x_wing::DecapsulationKey::from(seed);
            assert_eq!(bytes, theirs.encapsulation_key().to_bytes().0);

            let sound = encapsulate(&public, &bytes, rng);
            let (mut noise, mut low_order) = (sound, sound);
            rng.fill(&mut noise);
            low_order[CT_M_LEN..].copy_from_slice(&X25519_LOW_ORDER_POINTS[round % 7].0);
            low_order[CIPHERTEXT_LEN - 1] |= (round as u8 % 2) << 7;
            for ciphertext in [sound, noise, low_order] {
                let expected = theirs.decapsulate(&ciphertext.into());
                assert_eq!(secret.decapsulate(&ciphertext), Some(expected.0));
            }
        }
    }

    /// Random bytes are points of the twist, points outside the subgroup, and have the top bit set.
    #[test]
    fn any_x25519_key_gives_what_the_x_wing_crate_gives() {
        let (rng, mut bytes) = (&mut StdRng::seed_from_u64(2), [0; PUBLIC_KEY_LEN]);
        expand(&[1; 32], &mut bytes);
        let mut on_twist = 0;
        for round in 0..=255 {
            rng.fill(&mut bytes[PK_M_LEN..]);
            // p + 2 and above are not reduced.
            if round >= 0xef {
                bytes[PK_M_LEN..].fill(0xff);
                bytes[PK_M_LEN] = round;
            }
            let key = PublicKey::from_bytes(&bytes).unwrap();
            on_twist += usize::from(MontgomeryPoint(key.pk_x).to_edwards(0).is_none());
            encapsulate(&key, &bytes, rng);
        }
        assert!((64..192).contains(&on_twist));
    }
}
