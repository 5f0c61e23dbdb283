//! X25519 of RFC 7748, from the faster of two libraries that runs here.
//!
//! Graviola has s2n-bignum's assembly, which takes half the time of `curve25519-dalek`. But it
//! links the standard library, and needs a processor with AVX2 and ADX.

use curve25519_dalek::MontgomeryPoint;

/// X25519 of `secret` and the base point.
pub fn public_key(secret: &[u8; 32]) -> [u8; 32] {
    #[cfg(all(feature = "std", target_arch = "x86_64", any(unix, windows)))]
    if assembly::runs() {
        return assembly::public_key(secret);
    }
    MontgomeryPoint::mul_base_clamped(*secret).0
}

/// X25519 of `secret` and any `point`. One of low order gives zero.
pub fn agree(secret: &[u8; 32], point: &[u8; 32]) -> [u8; 32] {
    #[cfg(all(feature = "std", target_arch = "x86_64", any(unix, windows)))]
    if assembly::runs() {
        return assembly::agree(secret, point);
    }
    MontgomeryPoint(*point).mul_clamped(*secret).0
}

#[cfg(all(feature = "std", target_arch = "x86_64", any(unix, windows)))]
mod assembly {
    use codekem_arch::Backend;
    use graviola::key_agreement::x25519::{PublicKey, StaticPrivateKey};

    /// Graviola uses BMI2 without asking for it, and our vector back ends do ask. This way the
    /// checks that choose each back end in turn also reach both libraries.
    pub fn runs() -> bool {
        !matches!(Backend::current(), Backend::Portable(_)) && graviola::util::is_cpu_supported()
    }

    pub fn public_key(secret: &[u8; 32]) -> [u8; 32] {
        StaticPrivateKey::from_array(secret).public_key().as_bytes()
    }

    /// Graviola's one error is a result of zero, which depends on the public `point` alone.
    pub fn agree(secret: &[u8; 32], point: &[u8; 32]) -> [u8; 32] {
        let point = PublicKey::from_array(point);
        StaticPrivateKey::from_array(secret).diffie_hellman(&point).map_or([0; 32], |it| it.0)
    }
}
