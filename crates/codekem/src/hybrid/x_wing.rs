//! X-Wing, the hybrid of ML-KEM-768 and X25519, with its keys kept expanded.
//!
//! See Barbosa et al., "X-Wing: The Hybrid KEM You've Been Looking For", and the Internet-Draft
//! draft-connolly-cfrg-xwing-kem, whose names these are. Callers clear the stack afterwards.
//! The operations are never inlined, or their frames would add to those of the code-based KEM.

use super::header::Kind;
use crate::Error;
use crate::degenerate::{has_low_order, is_lopsided};
use codekem_arch::wipe;
use curve25519_dalek::{EdwardsPoint, MontgomeryPoint};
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
    pk_x: MontgomeryPoint,
    /// `pk_x` on the Edwards curve, where multiplication has vector code. A point of the twist
    /// has no such form. Its sign makes no difference to the u of a product.
    edwards: Option<EdwardsPoint>,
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
        let pk_x = MontgomeryPoint(pk_x.as_chunks().0[0]);
        let edwards = pk_x.to_edwards(0);
        if edwards.map_or_else(|| has_low_order(&pk_x.0), |point| point.is_small_order()) {
            return Err(refuse("its X25519 key is a point of low order"));
        }
        Ok(Self { pk_m, pk_x, edwards })
    }

    /// EncapsulateDerand. It writes [`CIPHERTEXT_LEN`] bytes, and returns their secret.
    #[inline(never)]
    pub fn encapsulate(&self, eseed: &[[u8; 32]; 2], ciphertext: &mut [u8]) -> [u8; 32] {
        let [m, ek_x] = eseed;
        let (ct_m, ss_m) = self.pk_m.encapsulate_deterministic(m.into());
        let ct_x = MontgomeryPoint::mul_base_clamped(*ek_x);
        let ss_x = match self.edwards {
            Some(point) => point.mul_clamped(*ek_x).to_montgomery(),
            None => self.pk_x.mul_clamped(*ek_x),
        };
        ciphertext[..CT_M_LEN].copy_from_slice(&ct_m);
        ciphertext[CT_M_LEN..].copy_from_slice(&ct_x.0);
        combine(&ss_m, [ss_x, ct_x, self.pk_x])
    }
}

/// A key that is ready to decapsulate with. Wiped on drop.
pub struct SecretKey {
    sk_m: DecapsulationKey,
    sk_x: [u8; 32],
    pk_x: MontgomeryPoint,
}

/// expandDecapsulationKey. It also writes the [`PUBLIC_KEY_LEN`] bytes of the public key.
pub fn expand(seed: &[u8; 32], public_key: &mut [u8]) -> (PublicKey, SecretKey) {
    let mut expanded = Shake256::default().chain(seed).finalize_xof();
    let (mut seed_m, mut sk_x) = ([0; 64], [0; 32]);
    expanded.read(&mut seed_m);
    expanded.read(&mut sk_x);

    let sk_m = DecapsulationKey::from_seed(seed_m.into());
    let (pk_m, pk_x) = (sk_m.encapsulation_key().clone(), MontgomeryPoint::mul_base_clamped(sk_x));
    public_key[..PK_M_LEN].copy_from_slice(&pk_m.to_bytes());
    public_key[PK_M_LEN..].copy_from_slice(&pk_x.0);
    // The product's own Edwards coordinates would tell of the steps that led to it.
    (PublicKey { pk_m, pk_x, edwards: pk_x.to_edwards(0) }, SecretKey { sk_m, sk_x, pk_x })
}

impl SecretKey {
    /// Decapsulate. Only a ciphertext of the wrong length gives nothing.
    #[inline(never)]
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Option<[u8; 32]> {
        let (ct_m, ct_x) = ciphertext.split_last_chunk()?;
        let (ss_m, ct_x) = (self.sk_m.decapsulate_slice(ct_m).ok()?, MontgomeryPoint(*ct_x));
        Some(combine(&ss_m, [ct_x.mul_clamped(self.sk_x), ct_x, self.pk_x]))
    }
}

/// ML-KEM's key wipes itself.
impl Drop for SecretKey {
    fn drop(&mut self) {
        wipe(&mut self.sk_x);
    }
}

/// Combiner, of `ss_m` and the points `ss_x`, `ct_x` and `pk_x`.
fn combine(ss_m: &[u8], points: [MontgomeryPoint; 3]) -> [u8; 32] {
    let hash = Sha3_256::new_with_prefix(ss_m);
    let hash = points.iter().fold(hash, |hash, point| hash.chain_update(point.0));
    hash.chain_update(br"\.//^\").finalize().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ::x_wing::Decapsulator;
    use curve25519_dalek::constants::EIGHT_TORSION;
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
            low_order[CT_M_LEN..].copy_from_slice(&EIGHT_TORSION[round % 8].to_montgomery().0);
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
            on_twist += usize::from(key.edwards.is_none());
            encapsulate(&key, &bytes, rng);
        }
        assert!((64..192).contains(&on_twist));
    }
}
